// Every operand at every step.
#include "compiler/plan/form.hpp"
#include "compiler/plan/print.hpp"
#include "compiler/shader/fold.hpp"

namespace sdfc {
namespace {

struct FlatLayout final : Layout {
  void write(Fold& fold) const override { fold.addAll(); }
  void describe(const PlanNode& node, PlanPrinter& printer) const override { printer.operands(node); }
};

std::optional<Bid> bid(const Group& group) {
  return Bid{std::make_shared<FlatLayout>(), group.operandsCost()};
}

} // namespace

GroupForm flatForm() { return {.name = plainForm, .tabulates = false, .bid = bid}; }

} // namespace sdfc
