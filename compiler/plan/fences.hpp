#pragma once
// What one step of a ray needs of a field, and the boxes that stand in for the field beyond that.

#include "compiler/plan/plan.hpp"

namespace sdfc {

/// What a shape with this need has of its operands, unless they matter everywhere.
std::optional<Need> operandNeed(Bounds& bounds, ShapeId id, const Need& need);

/// The level that an average step needs, where the widest needs `level`.
inline double usualLevel(const Need& need, double level) {
  return need.base + 0.25 * std::max(level - need.base, 0.0);
}

/// Holds up to `level`. It starts from the solid, unless the boxes grow too fast for that to be of use.
Envelope envelopeOf(const std::function<Box(double)>& boxAt, double level);
Envelope hull(const Envelope& a, const Envelope& b);

/// Rounds the envelope, and gives the need its margin.
Fence fenceOf(Envelope envelope, const std::optional<Need>& need, double level);
/// Only if the envelope starts from the solid.
std::optional<Fence> fenceAround(const std::function<Box(double)>& boxAt, const Need& need, double level);
std::optional<Fence> fenceAround(Bounds& bounds, ShapeId id, const Need& need, double level);

} // namespace sdfc
