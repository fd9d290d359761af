#include "compiler/plan/guards.hpp"

#include "compiler/plan/cost.hpp"
#include "compiler/plan/rounding.hpp"
#include "compiler/plan/tree.hpp"

namespace sdfc {
namespace {

/// A test must save this share of what it guards, since neighbouring pixels that disagree about it all pay.
constexpr double worthwhile = 0.8;
constexpr std::size_t plannedBothWays = 32;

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
    return {{{.box = roundedOutward(box), .inner = std::move(inside.steps)}}, testedCost, inside.tests + 1};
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
