#include "compiler/shader/subset.hpp"

#include "compiler/glsl/print.hpp"
#include "compiler/plan/accelerator.hpp"
#include "compiler/scene/rotation.hpp"

#include <bit>

namespace sdfc {
namespace {

Term mask(int bit) { return subset().member("uint", "mask" + std::to_string(bit / 32)); }

/// Where the questions take turns in one loop, up to this many boxes are all tested. With branches between
/// them, Direct3D's compiler now and then refuses that loop (error X3511).
constexpr std::size_t mostUnbranched = 48;

std::size_t leavesIn(const std::vector<RayTest>& tests) {
  std::size_t count = 0;
  for (const RayTest& test : tests) count += test.inner.empty() ? 1 : leavesIn(test.inner);
  return count;
}

class CullWriter {
public:
  explicit CullWriter(ShapeWriter& shapes) : writer(shapes) {}

  void define(const std::vector<RayTest>& tests) {
    const Term whole = call("vec2", {0.0, segment.member("float", "end")});
    body.giveIf(logicalNot(variable("bool", "CULLING")), whole);
    if (writer.plan.bits == 0 && tests.size() == 1) {
      span = body.hold("span", spanIn(tests[0]));
    } else {
      span = body.hold("span", call("vec2", {nothing(), 0.0}));
      for (int bit = 0; bit < writer.plan.bits; bit += 32) body.assign(mask(bit), unsignedInteger(0));
      // Many rays pass the whole scene by.
      constexpr std::size_t fewTests = 2;
      const RayTest all = RayTest::around(tests);
      const bool testsAll = tests.size() > fewTests && all.box.finite();
      if (testsAll) body.openIf(call("isStretch", {spanIn(all)}));
      writer.plan.oneCall&& leavesIn(tests) <= mostUnbranched ? writeFlat(tests, {}) : write(tests);
      if (testsAll) body.close();
    }
    body.give(choose(infix(call("extra", {segment.member("vec3", "origin")}), "<", nothing()), whole, span));
    body.remark("`extra` has no box");
    writer.module.add(
        Section::Marching,
        {"vec2",
         "cull",
         {segment, {subset(), "inout"}},
         writer.plan.bits > 0
             ? "Marks the shapes whose boxes a ray crosses, and gives the stretch of it that needs marching."
             : "The stretch of a ray that is inside the shapes' boxes. Only that needs marching."},
        std::move(body));
  }

private:
  Term spanIn(const RayTest& test) const {
    const Box& box = test.box;
    Term inBox = test.growth == Vec3(0)
                     ? call("throughBox", {segment, box.low, box.high})
                     : call("throughGrowingBox", {segment, box.low, box.high, glm::max(test.growth, 1.0)});
    if (!test.round) return inBox;
    const auto& [place, radius, axis] = *test.round;
    const Term centre = writer.exprs.perFrame(place, "centre");
    if (axis == noAxis) return call("throughBall", {segment, centre, radius});
    return call("overlapOf", {inBox, call("throughPipe", {segment, centre, radius, 1.0 - unitAxis(axis)})});
  }

  /// Each box also sets the bits of those `around` it, which are given by their masks.
  void writeFlat(const std::vector<RayTest>& tests, const std::map<int, std::uint32_t>& around) {
    for (const RayTest& test : tests) {
      std::map<int, std::uint32_t> bits = around;
      if (test.bit) bits[*test.bit / 32] |= 1U << *test.bit % 32;
      writeFlat(test.inner, bits);
      if (!test.inner.empty() || test.box.empty()) continue;
      const std::size_t mark = body.mark();
      Term meets = call("widen", {span, spanIn(test)});
      if (bits.empty()) body.run(meets);
      if (bits.size() > 1) meets = body.hold("meets", meets);
      for (const auto& [word, set] : bits) {
        const Term own = mask(32 * word), first = integer(std::countr_zero(set)),
                   last = integer(31 - std::countl_zero(set));
        body.assign(own, infix(own, "|",
                               std::popcount(set) == 1   ? call("bitIf", {first, meets})
                               : std::popcount(set) == 2 ? call("bitsIf", {first, last, meets})
                                                         : choose(meets, bitMask(set), unsignedInteger(0))));
      }
      body.release(mark);
    }
  }

  void write(const std::vector<RayTest>& tests) {
    for (const RayTest& test : tests) {
      if (test.box.empty()) continue;
      const auto mark = [&](const Term& value) {
        body.assign(mask(*test.bit), infix(mask(*test.bit), "|", value));
      };
      if (!test.inner.empty()) {
        body.openIf(call("isStretch", {spanIn(test)}));
        if (test.bit) mark(infix(unsignedInteger(1), "<<", integer(*test.bit % 32)));
        write(test.inner);
        body.close();
      } else if (const Term meets = call("widen", {span, spanIn(test)}); test.bit) {
        mark(call("bitIf", {integer(*test.bit % 32), meets}));
      } else {
        body.run(meets);
      }
    }
  }

  ShapeWriter& writer;
  Body body;
  Term segment = variable("Segment", "segment"), span;
};

} // namespace

Term isBitSet(int bit) { return call("has", {mask(bit), integer(bit % 32)}); }

void holdWholeScene(Body& body) {
  body.hold("subset", call("allShapes", {}));
  body.hold("limit", nothing());
}

void defineSubsets(ShapeWriter& writer) {
  const Plan& plan = writer.plan;
  if (plan.rayTests) CullWriter(writer).define(*plan.rayTests);
  std::vector<Term> fields, values;
  const auto add = [&](const std::string& name, const Term& value) {
    fields.push_back(variable(value->type, name));
    values.push_back(value);
  };
  for (int bit = 0; bit < plan.bits; bit += 32) add(mask(bit)->text, bitMask(~0U));
  add("reach", nothing());
  add("near", 0.0);
  add("last", 0.0);
  add("flare", 0.0);
  add("isOnPart", boolean(true));
  if (plan.matter.hasLayers()) add("medium", integer(0));
  if (plan.buffers.marchesCones) add("girth", 0.0);
  if (plan.readsHeading) {
    add("heading", Vec3(0));
    add("isOneWay", boolean(false));
  }
  if (plan.startsInside) add("isInside", boolean(false));
  for (const auto& traversal : plan.traversals)
    for (const auto& [name, value] : traversal->subsetFields()) add(name, value);

  writer.module.add(Section::Declarations,
                    printStruct("Subset", fields,
                                "The shapes that a ray marches through. Beyond `reach`, a "
                                "step needs no more than a safe distance."));
  Body body;
  body.give(call("Subset", "Subset", values));
  writer.module.add(Section::Declarations, {"Subset", "allShapes"}, std::move(body));
}

} // namespace sdfc
