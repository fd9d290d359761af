#include "compiler/accel/hierarchy/guards.hpp"

#include "compiler/accel/hierarchy/box_tree.hpp"
#include "compiler/accel/hierarchy/lattice.hpp"
#include "compiler/analysis/rounding.hpp"
#include "compiler/plan/bounding_volumes.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/plan/planner.hpp"
#include "compiler/plan/print.hpp"

#include <fmt/format.h>

#include <bit>
#include <set>

namespace sdfc {
namespace {

/// A test must save this share of what it guards, since neighbouring pixels that disagree about it all pay.
constexpr double worthwhile = 0.8;
constexpr std::size_t plannedBothWays = 32;
/// Groups between these sizes are laid out so that an edit changes few lines. Others have the best tree.
constexpr std::size_t fewOperands = 12, manyOperands = 80;

struct Operand {
  /// Its place among the node's children.
  std::size_t place;
  ShapeId id;
  /// Outside the first it never matters, and outside the second it does not for an average step.
  Box box, usual;
  double cost;
};

class GuardBuilder {
public:
  GuardBuilder(const Group& guarded, std::vector<Operand> all, std::optional<double> perBit)
      : group(guarded), operands(std::move(all)), bitCost(perBit), levelSets(operands.size()) {
    for (const Operand& operand : operands) boxes.push_back(bitCost ? operand.box : operand.usual);
  }

  /// `whole` is where the group is evaluated, apart from near its operands.
  Guarded build(Box whole) {
    std::vector<std::size_t> members;
    Guarded all;
    for (const Operand& operand : operands) usualWhole = hull(usualWhole, operand.usual);
    for (const Box& box : boxes) whole = hull(whole, box);
    // Endless operands go first, where they give the tests a distance to compare with.
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (group.takesAnyOrder() && !boxes[i].finite())
        append(all, guard({&i, 1}, whole));
      else
        members.push_back(i);
    }
    if (!members.empty()) append(all, layOut(members, whole));
    return all;
  }

private:
  static void append(Guarded& to, Guarded more) {
    std::ranges::move(more.guards, std::back_inserter(to.guards));
    to.cost += more.cost;
    to.tests += more.tests;
  }

  const LevelSetBox& levelSetAt(std::size_t i) {
    const auto boxAt = [&](double level) { return group.planner.bounds.of(operands[i].id, level); };
    if (!levelSets[i]) levelSets[i] = levelSetBoxOf(boxAt, group.request.level);
    return *levelSets[i];
  }

  Guarded bounded(std::span<const std::size_t> members, Guarded inside, double chance) {
    LevelSetBox all;
    for (const std::size_t i : members) all = hull(all, levelSetAt(i));
    // A cutter matters only where it is deeper than the solid, whatever the ray needs.
    const BoundingVolume boundingVolume =
        boundingVolumeOf(all, isCut(group.shape) ? std::nullopt : group.request.band, group.request.level);
    return {{{.inner = std::move(inside.guards), .boundingVolume = boundingVolume}},
            cost::guard + chance * inside.cost,
            inside.tests + 1};
  }

  Guarded layOut(std::vector<std::size_t>& members, const Box& whole) {
    std::vector<std::size_t> sorted = members;
    Guarded best = guard(sorted, whole);
    const bool isBesideTable = std::ranges::any_of(
        group.planner.plan.traversals, [](const auto& own) { return own->table && own->table->plain; });
    const bool byPlaces = bitCost && group.takesAnyOrder(), isFew = members.size() <= fewOperands;
    if ((isFew && !(byPlaces && isBesideTable)) || members.size() > manyOperands) return best;
    isSteady = true;
    Guarded steady = !byPlaces ? guard(members, whole)
                     : isFew   ? oneByOne(members, whole, whole, 0, 32)
                               : byRegions(members, whole);
    // Shapes may be huddled in one region.
    return steady.cost < 1.8 * best.cost + cost::guard ? steady : best;
  }

  /// Each may have a bit of its own, among `count` from `first` on. Where it lies in a `cell` suggests which.
  Guarded oneByOne(std::span<std::size_t> members, const Box& frame, const Box& cell, int first, int count) {
    Guarded all;
    std::set<int> taken;
    for (std::size_t& i : members) {
      Guarded own = std::ssize(taken) < count ? guard({&i, 1}, frame) : contents({&i, 1}, frame);
      if (!own.guards[0].inner.empty() && !own.guards[0].boundingVolume) {
        int place = placeOn(count, boxes[i].centre(), cell);
        while (!taken.insert(place).second) place = (place + 1) % count;
        own.guards[0].place = first + place;
      }
      append(all, std::move(own));
    }
    return all;
  }

  Guarded byRegions(std::span<std::size_t> members, const Box& whole) {
    LatticeRegions regions = regionsOf(members, boxes);
    Guarded all = oneByOne(regions.large, whole, regions.cell, latticeRegions * bitsOfRegion, 32);
    // A region's shapes seldom fill it. Each test costs compile time too.
    const Box usual = Box::around(0.75 * regions.cell.half()).grown(group.request.level);
    for (auto& [number, own] : regions.members) {
      const int first = number * bitsOfRegion;
      Box box;
      for (const std::size_t i : own) box = hull(box, boxes[i]);
      Guarded inside = own.size() == 1 ? contents(own, box)
                                       : oneByOne(own, usual, regions.cell, first + 1, bitsOfRegion - 1);
      append(all, {{{.inner = std::move(inside.guards), .box = roundedOutward(box), .place = first}},
                   bitCost.value() + cost::chanceOfNeed(box, whole) * inside.cost,
                   inside.tests + 1});
    }
    return all;
  }

  Guarded contents(std::span<std::size_t> members, const Box& frame) {
    if (members.size() == 1) {
      const Operand& only = operands[members[0]];
      Guarded bare{{{.operand = only.place}}, only.cost};
      const double chance =
          std::max(cost::chanceOfNeed(only.usual, frame), cost::chanceOfNeed(only.usual, usualWhole));
      return bitCost && !only.usual.empty() && cost::testPays(chance, only.cost)
                 ? bounded(members, bare, chance)
                 : bare;
    }
    std::size_t half = members.size() / 2;
    if (isSteady)
      half = group.takesAnyOrder() ? splitByLattice(members, boxes) : std::bit_floor(members.size() - 1);
    else if (group.takesAnyOrder())
      splitByPlace(members, boxes, half);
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
    if (!canSkip || (!group.forced && chance >= worthwhile)) return contents(members, around);

    Guarded inside = contents(members, box);
    const double testedCost = bitCost.value_or(cost::guard) + chance * inside.cost;
    // Leaving the test out changes what the tests inside it are worth, so small groups are planned both ways.
    if (!group.forced && members.size() <= plannedBothWays) {
      Guarded untested = contents(members, around);
      const double margin = (1 - worthwhile) * untested.cost;
      if (untested.cost - testedCost < (bitCost ? margin : std::max(margin / 2, 0.75 * cost::guard)))
        return untested;
    }
    if (!bitCost) return bounded(members, std::move(inside), chance);
    return {{{.inner = std::move(inside.guards), .box = roundedOutward(box)}}, testedCost, inside.tests + 1};
  }

  const Group& group;
  std::vector<Operand> operands;
  std::optional<double> bitCost;
  std::vector<Box> boxes;
  Box usualWhole;
  bool isSteady = false;
  std::vector<std::optional<LevelSetBox>> levelSets;
};

void describeEach(const PlanNode& node, const std::vector<Guard>& guards, PlanPrinter& printer) {
  for (const Guard& guard : guards) {
    if (guard.inner.empty())
      printer.node(*node.children[guard.operand]);
    else
      printer.under(guard.boundingVolume ? "if near " + boxText(guard.boundingVolume->levelSet.box)
                                         : "if the ray crosses " + boxText(guard.box),
                    [&] { describeEach(node, guard.inner, printer); });
  }
}

} // namespace

std::optional<Guarded> guardOperands(const Group& group, std::optional<double> bitCost) {
  Bounds& bounds = group.planner.bounds;
  const Request& request = group.request;
  const double usual = usualLevel(request.band.value_or(NarrowBand{request.level / 2}), request.level);
  const PlanNode* head = isCut(group.shape) ? group.operands[0] : nullptr;
  const Box solid = head ? bounds.of(head->id, usual) : Box{};
  std::vector<Operand> operands;
  for (std::size_t i = head ? 1 : 0; i < group.operands.size(); ++i) {
    const PlanNode& child = *group.operands[i];
    const Box box = bounds.of(child.id, request.level);
    const Box near = head ? overlap(bounds.of(child.id, usual / 4), solid) : bounds.of(child.id, usual);
    operands.push_back({i, child.id, box, near.empty() ? box : near, child.cost + group.joinCost});
  }
  Guarded guarded = GuardBuilder(group, std::move(operands), bitCost).build(solid);
  guarded.cost += head ? head->cost : 0;
  // Small groups are so quick that a test's branch costs more than it saves.
  const bool pays =
      group.operandsCost() > 5 * cost::guard && guarded.cost < group.operandsCost() - cost::guard;
  return guarded.tests > 0 && (pays || group.forced) ? std::optional(std::move(guarded)) : std::nullopt;
}

void describeGuards(const PlanNode& node, const std::vector<Guard>& guards, PlanPrinter& printer) {
  if (isCut(*node.shape)) printer.node(*node.children[0]);
  describeEach(node, guards, printer);
}

} // namespace sdfc
