#pragma once
// Nested tests around a group's operands, kept only where they pay.

#include "compiler/plan/form.hpp"

namespace sdfc {

/// One operand, or further guards that are skipped together away from `box`.
struct Guard {
  std::size_t operand = 0;
  Box box;
  std::vector<Guard> inner;
  /// For a form that tests a bit in place of the box.
  std::optional<int> bit;
};

struct Guarded {
  std::vector<Guard> guards;
  /// Expected for one evaluation.
  double cost = 0;
  int tests = 0;
};

/// Covers every operand but the first of a cut, if tests pay. `testCost` is for each evaluation.
std::optional<Guarded> guardOperands(const Group& group, double testCost);

/// A layout of guards. `test` says what lets a guard's operands in.
void describeGuards(const PlanNode& node, const std::vector<Guard>& guards, std::string_view test,
                    PlanPrinter& printer);

} // namespace sdfc
