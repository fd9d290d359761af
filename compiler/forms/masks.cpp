// Operands inside tests of bits, which each ray sets once by the boxes that it crosses.
#include "compiler/plan/cost.hpp"
#include "compiler/plan/guards.hpp"
#include "compiler/plan/planner.hpp"
#include "compiler/shader/fold.hpp"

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

struct MasksLayout final : Layout {
  explicit MasksLayout(std::vector<Guard> nested) : guards(std::move(nested)) {}

  void write(Fold& fold) const override {
    // A material is worked out once a ray, where tests in a blend would cost the driver more than they save.
    if (fold.scope.base && isBlend(*fold.node.shape)) return fold.addAll();
    fold.addGuarded(guards);
  }
  void describe(const PlanNode& node, PlanPrinter& printer) const override {
    describeGuards(node, guards, printer);
  }
  bool addRayTests(Planner& planner, const PlanNode& node, double level,
                   std::vector<RayTest>& tests) override {
    addTests(planner, node, guards, planner.bounds.operandLevel(node.id, level), tests);
    return true;
  }

  std::vector<Guard> guards;
};

std::optional<Bid> bid(const Group& group) {
  if (!group.request.byRays) return std::nullopt;
  Planner& planner = group.planner;
  // Drivers' compile time grows with branches times code, so a long shader must get more out of each test.
  const double copies = planner.plan.instances ? 3 : 1;
  const double crowding =
      std::clamp(copies * planner.flatCost(planner.scene.root) / (3 * cost::comfortableCode), 1.0, 2.0);
  std::optional<Guarded> guarded =
      guardOperands(group, crowding * (cost::bitTest + cost::rayBox / cost::evaluationsPerRay));
  if (!guarded) return std::nullopt;
  return Bid{std::make_shared<MasksLayout>(std::move(guarded->guards)), guarded->cost,
             guarded->tests * cost::guard, guarded->boundingVolumes > 0};
}

} // namespace

GroupForm masksForm() { return {.name = "masks", .fallback = "guards", .tabulates = false, .bid = bid}; }

} // namespace sdfc
