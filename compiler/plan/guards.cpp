#include "compiler/plan/guards.hpp"

#include "compiler/plan/cost.hpp"
#include "compiler/plan/rounding.hpp"
#include "compiler/plan/tree.hpp"

namespace sdfc {
namespace {

/// A test must save this share of what it guards, since neighbouring pixels that disagree about it all pay.
constexpr double worthwhile = 0.8;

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
    std::ranges::move(more.steps, std::back_inserter(to.steps));
    to.cost += more.cost;
    to.tests += more.tests;
  }

  Guarded guard(std::span<std::size_t> members, const Box& around) {
    Box box;
    for (const std::size_t i : members) box = hull(box, boxes[i]);
    const double chance = cost::chanceOfNeed(box, around);
    Guarded inside;
    if (members.size() == 1) {
      inside = {{{.operand = operands[members[0]].place}}, operands[members[0]].cost};
    } else {
      // A box that is nearly its parent's will get no test, so its halves are weighed against the parent.
      const Box& frame = chance < worthwhile ? box : around;
      const std::size_t half = members.size() / 2;
      if (rules.anyOrder) splitByPlace(members, boxes, half);
      append(inside, guard(members.first(half), frame));
      append(inside, guard(members.subspan(half), frame));
    }
    const double guardedCost = rules.testCost + chance * inside.cost;
    const bool canSkip = !box.empty() && minOf(box.high - box.low) < infinity;
    if (!canSkip || (!rules.forced && guardedCost > worthwhile * inside.cost)) return inside;
    return {{{.box = roundedOutward(box), .inner = std::move(inside.steps)}}, guardedCost, inside.tests + 1};
  }

  const std::vector<Operand>& operands;
  GuardRules rules;
  std::vector<Box> boxes;
};

} // namespace

Guarded guardOperands(const std::vector<Operand>& operands, const GuardRules& rules) {
  return GuardBuilder(operands, rules).build();
}

} // namespace sdfc
