// Operands inside nested tests of the distance to a box.
#include "compiler/plan/guards.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/shader/fold.hpp"

namespace sdfc {
namespace {

struct GuardsLayout final : Layout {
  explicit GuardsLayout(std::vector<Guard> nested) : guards(std::move(nested)) {}

  void write(Fold& fold) const override { fold.addGuarded(guards); }
  void describe(const PlanNode& node, PlanPrinter& printer) const override {
    describeGuards(node, guards, printer);
  }

  std::vector<Guard> guards;
};

std::optional<Bid> bid(const Group& group) {
  // Where rays can cull, a bit is always the cheaper test.
  if (group.request.byRays && !group.forced) return std::nullopt;
  std::optional<Guarded> guarded = guardOperands(group, std::nullopt);
  if (!guarded) return std::nullopt;
  return Bid{std::make_shared<GuardsLayout>(std::move(guarded->guards)), guarded->cost,
             guarded->tests * cost::guard, group.request.band && !isCut(group.shape)};
}

} // namespace

GroupForm guardsForm() { return {.name = "guards", .tabulates = false, .bid = bid}; }

} // namespace sdfc
