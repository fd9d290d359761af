#pragma once
// What a plan comes to, for `sdfc stats`.

#include "compiler/plan/plan.hpp"

namespace sdfc {

struct GroupStats {
  Span span;
  std::string operation;
  std::size_t operands = 0;
  std::string form;
  /// For tables.
  std::size_t rows = 0, kinds = 0, tableBytes = 0;
};

struct SlowPart {
  Span span;
  std::string operation;
  /// Steps near it are this many times shorter.
  double slope = 1;
  bool proven = true;
};

struct UnboundedPart {
  Span span;
  std::string operation;
};

struct Stats {
  /// Primitives with the graph written out; a repeat's count once.
  double shapes = 0;
  /// Estimated instructions for one evaluation of the field: as planned, and with no culling.
  double cost = 0, flatCost = 0;
  /// Estimated instructions in one copy of the field's code.
  double codeSize = 0;
  std::size_t tableBytes = 0;
  /// Each group with a form, and flat ones of more than a few operands.
  std::vector<GroupStats> groups;
  std::vector<SlowPart> slowParts;
  std::vector<UnboundedPart> unbounded;
};

Stats statsOf(const Scene& scene, const Plan& plan);

void warnIfTooBig(const Scene& scene, Plan& plan);

} // namespace sdfc
