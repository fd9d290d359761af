#pragma once
// Nested tests around a group's operands, kept only where they pay.

#include "compiler/plan/plan.hpp"

namespace sdfc {

struct Operand {
  /// Its place among the node's children.
  int place;
  /// Outside it the operand does not matter.
  Box box;
  double cost;
};

struct GuardRules {
  /// Whether the operands may be regrouped by place.
  bool anyOrder;
  /// What a test costs in each evaluation.
  double testCost;
  /// Keeps every test, whatever it costs.
  bool forced;
};

struct Guarded {
  std::vector<Step> steps;
  /// Expected for one evaluation.
  double cost = 0;
  int tests = 0;
};

Guarded guardOperands(const std::vector<Operand>& operands, const GuardRules& rules);

} // namespace sdfc
