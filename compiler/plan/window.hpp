#pragma once

#include "compiler/plan/plan.hpp"

namespace sdfc {

std::optional<double> constantComponent(const Graph& graph, ExprId vector, int axis);

/// Whether a repeat has copies side by side along an axis.
bool repeatsAlong(const Graph& graph, const Shape& repeat, int axis);

/// The copies to visit so that the repeat is right within `level` of zero.
Window planWindow(Bounds& bounds, ShapeId repeat, double level);

/// How many copies an evaluation visits, on average.
double copiesVisited(Bounds& bounds, const Shape& repeat, const Window& window);

} // namespace sdfc
