// Operands inside nested tests, in the code. Guards test the gap to a box at each step. Masks test bits,
// which each ray sets once by the boxes that it crosses.
#include "compiler/accel/accelerators.hpp"
#include "compiler/accel/hierarchy/guards.hpp"
#include "compiler/analysis/rounding.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/plan/planner.hpp"
#include "compiler/shader/bounding_volumes.hpp"
#include "compiler/shader/fold.hpp"
#include "compiler/shader/subset.hpp"

namespace sdfc {
namespace {

/// Puts many tests inside tests of their common boxes, which set no bits of their own.
void addNested(std::span<const RayTest> inner, std::vector<RayTest>& tests) {
  constexpr std::size_t fewest = 5, most = 10;
  RayTest all = RayTest::around(inner);
  if (inner.size() < fewest || !all.box.finite()) {
    tests.insert(tests.end(), inner.begin(), inner.end());
    return;
  }
  if (inner.size() <= most) {
    all.inner.assign(inner.begin(), inner.end());
  } else {
    const std::size_t parts = std::min((inner.size() + most - 1) / most, fewest);
    for (std::size_t i = 0; i < parts; ++i) {
      const std::size_t first = i * inner.size() / parts, end = (i + 1) * inner.size() / parts;
      addNested(inner.subspan(first, end - first), all.inner);
    }
  }
  tests.push_back(std::move(all));
}

void addTests(Planner& planner, const PlanNode& node, std::vector<Guard>& guards, double level,
              std::vector<RayTest>& tests) {
  std::vector<RayTest> found;
  for (Guard& guard : guards) {
    if (guard.inner.empty()) {
      const PlanNode& operand = *node.children[guard.operand];
      if (node.shape->is(ops::unite))
        planner.addRayTests(operand, level, found);
      else
        planner.addRayTest(operand.id, level, node.level, found);
      continue;
    }
    if (guard.boundingVolume) {
      std::vector<RayTest> bounded;
      addTests(planner, node, guard.inner, level, bounded);
      addNested(bounded, found);
      continue;
    }
    // A node that stands twice at the top keeps its bits.
    if (!guard.bit) guard.bit = planner.plan.bits++;
    std::vector<RayTest> inner;
    addTests(planner, node, guard.inner, level, inner);
    RayTest test = RayTest::around(inner);
    test.inner = std::move(inner);
    if (test.inner.size() == 1 && !test.inner[0].bit) test = RayTest(test.inner[0]);
    test.bit = guard.bit;
    if (std::ranges::none_of(test.inner, &RayTest::setsBits)) test.inner.clear();
    found.push_back(std::move(test));
  }
  if (found.size() == 1) return tests.push_back(found[0]);
  RayTest unguarded;
  for (RayTest& test : found) {
    if (test.setsBits())
      tests.push_back(std::move(test));
    else
      unguarded.cover(test);
  }
  if (!unguarded.box.empty()) tests.push_back(unguarded);
}

/// Gives their bits to the guards that have places, and moves `next` past the words of those.
void takePlaces(std::vector<Guard>& guards, int first, int& next) {
  for (Guard& guard : guards) {
    if (guard.place) guard.bit = first + *guard.place;
    if (guard.place) next = std::max(next, (*guard.bit / 32 + 1) * 32);
    takePlaces(guard.inner, first, next);
  }
}

bool hasBands(const std::vector<Guard>& guards) {
  return std::ranges::any_of(guards, [](const Guard& guard) {
    return (guard.boundingVolume && guard.boundingVolume->band) || hasBands(guard.inner);
  });
}

class GuardWriter {
public:
  explicit GuardWriter(Fold& folded) : fold(folded), body(*folded.scope.body) {}

  void write(const std::vector<Guard>& guards) {
    if (isCut(*fold.node.shape)) fold.addOperands(0, 1);
    if (isBlend(*fold.node.shape) && !fold.scope.base && hasBands(guards))
      skipped = body.hold("skipped", nothing());
    add(guards);
    if (skipped) fold.addBound(skipped - roundedUp(fold.node.blendWidth));
  }

private:
  void add(const std::vector<Guard>& guards) {
    for (const Guard& guard : guards) {
      if (guard.inner.empty()) {
        fold.addOperands(guard.operand, guard.operand + 1);
      } else if (guard.boundingVolume) {
        addBounded(*guard.boundingVolume, guard.inner);
      } else {
        fold.start();
        body.openIf(isBitSet(guard.bit.value()));
        // A material is read where the bit was set by a test of that very point.
        const bool isTested = fold.scope.paints && guard.inner.size() == 1 && guard.inner[0].boundingVolume;
        add(isTested ? guard.inner[0].inner : guard.inner);
        body.close();
      }
    }
  }

  void addBounded(const BoundingVolume& volume, const std::vector<Guard>& guards) {
    const bool isFirst = !fold.isStarted(), standsIn = volume.band && !fold.scope.base;
    fold.start();
    // Operands matter while they can change the total, and only as far as the step needs the field.
    Term bar = call("max", {fold.threshold(), volume.levelSet.level});
    if (volume.band)
      bar = isFirst ? edgeOf(*volume.band) : call("clamp", {fold.threshold(), 0.0, edgeOf(*volume.band)});

    const std::size_t mark = body.mark();
    Term least = leastWithin(volume.levelSet, fold.scope.point, fold.node.shape->dimensions);
    if (standsIn) least = body.hold("bound", least);
    if (standsIn && fold.node.shape->is(ops::unite) && guards.size() == 1 && guards[0].inner.empty()) {
      body.openIf(infix(least, "<=", bar));
      body.assign(least, fold.writer.value(*fold.node.children[guards[0].operand], fold.scope));
      body.close();
      fold.add(least);
      return body.release(mark);
    }
    body.release(mark);
    body.openIf(infix(least, "<=", bar));
    add(guards);
    if (standsIn) {
      body.otherwise();
      const Term lowest = skipped ? skipped : fold.distance();
      body.assign(lowest, call("min", {lowest, least}));
    }
    body.close();
  }

  Fold& fold;
  Body& body;
  /// The least that a blend's skipped operands can be. It joins last, since it must not be blended.
  Term skipped;
};

struct NestedLayout final : GroupLayout {
  NestedLayout(std::vector<Guard> nested, bool byRays) : guards(std::move(nested)), isMasked(byRays) {}

  void fold(Fold& fold) const override {
    // A material is worked out once a ray, where tests in a blend would cost the driver more than they save.
    if (isMasked && fold.scope.base && isBlend(*fold.node.shape)) return fold.addAll();
    GuardWriter(fold).write(guards);
  }
  void describe(const PlanNode& node, PlanPrinter& printer) const override {
    describeGuards(node, guards, printer);
  }
  bool addRayTests(Planner& planner, const PlanNode& node, double level,
                   std::vector<RayTest>& tests) override {
    if (!isMasked) return false;
    int& bits = planner.plan.bits;
    if (!std::exchange(hasBits, true)) takePlaces(guards, (bits + 31) / 32 * 32, bits);
    addTests(planner, node, guards, planner.bounds.operandLevel(node.id, level), tests);
    return true;
  }

  std::vector<Guard> guards;
  bool isMasked, hasBits = false;
};

std::optional<Bid> nestedBid(const Group& group, std::optional<double> bitCost) {
  std::optional<Guarded> guarded = guardOperands(group, bitCost);
  if (!guarded) return std::nullopt;
  return Bid{std::make_shared<NestedLayout>(std::move(guarded->guards), bitCost.has_value()), guarded->cost,
             guarded->tests * cost::guard};
}

} // namespace

std::optional<Bid> bidGuards(const Group& group) {
  // Where rays can cull, a bit is always the cheaper test.
  return group.request.byRays && !group.forced ? std::nullopt : nestedBid(group, std::nullopt);
}

std::optional<Bid> bidMasks(const Group& group) {
  if (!group.request.byRays) return std::nullopt;
  Planner& planner = group.planner;
  // Drivers' compile time grows with branches times code, so a long shader must get more out of each test.
  const bool hasInstances =
      std::ranges::any_of(planner.plan.traversals, [](const auto& own) { return own->table; });
  const double copies = hasInstances ? 3 : 1;
  const double crowding =
      std::clamp(copies * planner.flatCost(planner.scene.root) / (3 * cost::comfortableCode), 1.0, 2.0);
  return nestedBid(group, crowding * (cost::bitTest + cost::rayBox / cost::evaluationsPerRay));
}

} // namespace sdfc
