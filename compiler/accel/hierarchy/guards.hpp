#pragma once
// Nested tests around a group's operands, kept only where they pay.

#include "compiler/plan/accelerator.hpp"

namespace sdfc {

/// One operand, or further guards that are skipped together.
struct Guard {
  std::size_t operand = 0;
  std::vector<Guard> inner;
  /// They are skipped by a step that is outside the bounding volume, or else by a ray that misses the box.
  std::optional<BoundingVolume> boundingVolume;
  Box box;
  std::optional<int> bit;
  /// Where a group has regions: its place among the group's bits, which no edit elsewhere changes.
  std::optional<int> place;
};

/// A region has this many bits.
constexpr int bitsOfRegion = 8;

/// A bid's layout is made from `guards`.
struct Guarded {
  std::vector<Guard> guards;
  /// Expected for one evaluation.
  double cost = 0;
  int tests = 0;
};

/// Covers every operand but the first of a cut, if tests pay. With `bitCost`, which is for each evaluation,
/// operands are grouped by rays' bits, and only single ones are bounded.
std::optional<Guarded> guardOperands(const Group& group, std::optional<double> bitCost);

void describeGuards(const PlanNode& node, const std::vector<Guard>& guards, PlanPrinter& printer);

} // namespace sdfc
