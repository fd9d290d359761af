#pragma once

#include "compiler/outline/pen.hpp"
#include "compiler/source/span.hpp"

namespace sdfc {

enum class FillRule { NonZero, EvenOdd };

/// The edge of what closed contours fill, without the parts where they overlap or abut. The contours span
/// about two million units. The result has whole coordinates, turns gently and never back along X, and has an
/// even number of curves at each joint, so that a count of crossings tells inside from outside.
std::vector<Curve> boundaryOf(const std::vector<Curve>& contours, FillRule rule, Span request);

} // namespace sdfc
