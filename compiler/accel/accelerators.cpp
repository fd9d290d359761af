#include "compiler/accel/accelerators.hpp"

#include "compiler/glsl/term.hpp"
#include "compiler/plan/print.hpp"

namespace sdfc {

std::span<const Accelerator> accelerators() {
  static constexpr std::array<Accelerator, 13> all{{
      {.take = takePlanes},
      {.take = takeSolids},
      {.take = takeInstances},
      {.take = takeCellWalk},
      {.plan = planCall},
      {.plan = planBakedField},
      {.plan = planCopies},
      {.plan = planLevelOfDetail},
      {.bid = bidGrid, .form = "grid", .tabulates = true},
      {.bid = bidGuards, .form = "guards"},
      {.bid = bidMasks, .form = "masks", .fallback = "guards"},
      {.bid = bidPruned, .form = "pruned", .fallback = "grid", .tabulates = true},
      {.bid = bidTree, .form = "tree", .fallback = "grid", .tabulates = true},
  }};
  return all;
}

std::string Acceleration::summary(const PlanNode& node) const { return " as " + std::string(node.form); }
void Acceleration::describe(const PlanNode& node, PlanPrinter& printer) const { printer.operands(node); }

std::vector<std::pair<std::string, Term>> Traversal::subsetFields() const { return {}; }
Term Traversal::fieldOfPart(ShapeWriter&, const Term&, const Term&) const { return {}; }
Term Traversal::surfaceOfPart(ShapeWriter&, const Term&, const Scope&) const { return {}; }

} // namespace sdfc
