#pragma once
// From a 2D field back to curves.

#include "compiler/outline/pen.hpp"

#include <functional>

namespace sdfc {

/// Closed.
using Polyline = std::vector<Vec2>;

/// Where a field that is no steeper than `slope` changes its sign, with its sharp corners. The box holds all
/// that is negative.
std::vector<Polyline> traced(const std::function<double(Vec2)>& field, const Box& box, double slope);

/// Few curves that follow them, to a small share of their size.
std::vector<Curve> fitted(const std::vector<Polyline>& lines);

} // namespace sdfc
