#pragma once

#include "compiler/plan/nearest_copies.hpp"
#include "compiler/plan/plan.hpp"

namespace sdfc {

std::optional<double> constantComponent(const Graph& graph, ExprId vector, int axis);

/// Whether a repeat has copies side by side along an axis.
bool repeatsAlong(const Graph& graph, const Shape& repeat, int axis);

/// How far the walls of a grid's cell are from the copy's box along an axis, or 0.
double clearanceAlong(const Graph& graph, const Shape& repeat, const Box& copy, int axis);

/// The copies to visit so that the repeat is right within `level` of zero. Without `nearestCopies`, it goes
/// by proof alone.
Neighbourhood planNeighbourhood(Bounds& bounds, NearestCopies* nearestCopies, ShapeId repeat, double level,
                                const std::optional<NarrowBand>& band);

/// How many copies an evaluation visits, on average.
double copiesVisited(Bounds& bounds, const Shape& repeat, const Neighbourhood& neighbourhood);

/// Where a visited copy is evaluated, in its own space. It is empty where the neighbourhood is a close test
/// itself.
Box cellOf(Bounds& bounds, const Shape& repeat, const Neighbourhood& neighbourhood);

} // namespace sdfc
