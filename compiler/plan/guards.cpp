#include "compiler/plan/guards.hpp"

#include "compiler/plan/cost.hpp"
#include "compiler/plan/planner.hpp"
#include "compiler/plan/print.hpp"
#include "compiler/plan/rounding.hpp"
#include "compiler/plan/tree.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

/// A test must save this share of what it guards, since neighbouring pixels that disagree about it all pay.
constexpr double worthwhile = 0.8;
constexpr std::size_t plannedBothWays = 32;

struct Operand {
  /// Its place among the node's children.
  std::size_t place;
  /// Outside it the operand does not matter.
  Box box;
  double cost;
};

struct GuardRules {
  /// Whether the operands may be regrouped by place.
  bool anyOrder;
  double testCost;
  /// Keeps every test, whatever it costs.
  bool forced;
};

class GuardBuilder {
public:
  GuardBuilder(const std::vector<Operand>& group, const GuardRules& groupRules)
      : operands(group), rules(groupRules) {
    for (const Operand& operand : operands) boxes.push_back(operand.box);
  }

  Guarded build() {
    std::vector<std::size_t> members;
    Guarded all;
    Box whole;
    for (std::size_t i = 0; i < operands.size(); ++i) whole = hull(whole, boxes[i]);
    // Endless operands go first, where they give the tests a distance to compare with.
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (rules.anyOrder && !boxes[i].finite())
        append(all, guard({&i, 1}, whole));
      else
        members.push_back(i);
    }
    if (!members.empty()) append(all, guard(members, whole));
    return all;
  }

private:
  static void append(Guarded& to, Guarded more) {
    std::ranges::move(more.guards, std::back_inserter(to.guards));
    to.cost += more.cost;
    to.tests += more.tests;
  }

  Guarded contents(std::span<std::size_t> members, const Box& frame) {
    if (members.size() == 1) return {{{.operand = operands[members[0]].place}}, operands[members[0]].cost};
    const std::size_t half = members.size() / 2;
    if (rules.anyOrder) splitByPlace(members, boxes, half);
    Guarded inside = guard(members.first(half), frame);
    append(inside, guard(members.subspan(half), frame));
    return inside;
  }

  /// `around` is the box of the innermost test that has passed.
  Guarded guard(std::span<std::size_t> members, const Box& around) {
    Box box;
    for (const std::size_t i : members) box = hull(box, boxes[i]);
    const double chance = cost::chanceOfNeed(box, around);
    const bool canSkip = !box.empty() && minOf(box.high - box.low) < infinity;
    if (!canSkip || (!rules.forced && chance >= worthwhile)) return contents(members, around);

    Guarded inside = contents(members, box);
    const double testedCost = rules.testCost + chance * inside.cost;
    // Leaving the test out changes what the tests inside it are worth, so small groups are planned both ways.
    if (!rules.forced && members.size() <= plannedBothWays) {
      Guarded untested = contents(members, around);
      if (testedCost > worthwhile * untested.cost) return untested;
    }
    return {{{.box = roundedOutward(box), .inner = std::move(inside.guards)}}, testedCost, inside.tests + 1};
  }

  const std::vector<Operand>& operands;
  GuardRules rules;
  std::vector<Box> boxes;
};

void describeEach(const PlanNode& node, const std::vector<Guard>& guards, std::string_view test,
                  PlanPrinter& printer) {
  for (const Guard& guard : guards) {
    if (guard.inner.empty())
      printer.node(*node.children[guard.operand]);
    else
      printer.under(fmt::format("if {} {}", test, boxText(guard.box)),
                    [&] { describeEach(node, guard.inner, test, printer); });
  }
}

} // namespace

std::optional<Guarded> guardOperands(const Group& group, double testCost) {
  std::vector<Operand> operands;
  double headCost = 0;
  for (std::size_t i = 0; i < group.operands.size(); ++i) {
    const PlanNode& child = *group.operands[i];
    if (i == 0 && isCut(group.shape))
      headCost = child.cost;
    else
      operands.push_back(
          {i, group.planner.bounds.of(child.id, group.demand.level), child.cost + group.joinCost});
  }
  Guarded guarded = GuardBuilder(operands, {group.takesAnyOrder(), testCost, group.forced}).build();
  guarded.cost += headCost;
  // Small groups are so quick that a test's branch costs more than it saves.
  const bool pays =
      group.operandsCost() > 8 * cost::guard && guarded.cost < worthwhile * group.operandsCost();
  return guarded.tests > 0 && (pays || group.forced) ? std::optional(std::move(guarded)) : std::nullopt;
}

void describeGuards(const PlanNode& node, const std::vector<Guard>& guards, std::string_view test,
                    PlanPrinter& printer) {
  if (isCut(*node.shape)) printer.node(*node.children[0]);
  describeEach(node, guards, test, printer);
}

} // namespace sdfc
