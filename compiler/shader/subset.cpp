#include "compiler/shader/subset.hpp"

#include "compiler/glsl/print.hpp"
#include "compiler/plan/accelerator.hpp"

namespace sdfc {
namespace {

Term maskOf(const Term& holder, int bit) { return holder.member("uint", "mask" + std::to_string(bit / 32)); }
Term valueOf(int bit) { return bitMask(1U << (bit % 32)); }

class CullWriter {
public:
  explicit CullWriter(ShapeWriter& shapes) : writer(shapes) {}

  void define(const std::vector<RayTest>& tests) {
    segment = call("segmentOf", {query, writer.plan.testGrowth});
    if (tests.empty()) {
      body.give(call("vec2", {nothing(), 0.0}));
    } else if (writer.plan.bits == 0 && tests.size() == 1) {
      body.give(spanIn(tests[0]));
    } else {
      segment = body.hold("segment", segment);
      span = body.hold("span", call("vec2", {nothing(), 0.0}));
      for (int bit = 0; bit < writer.plan.bits; bit += 32) body.assign(mask(bit), unsignedInteger(0));
      // Many rays pass the whole scene by.
      constexpr std::size_t fewTests = 2;
      const RayTest all = RayTest::around(tests);
      const bool testsAll = tests.size() > fewTests && all.box.finite();
      if (testsAll) body.openIf(call("isStretch", {spanIn(all)}));
      write(tests);
      if (testsAll) body.close();
      body.give(span);
    }
    writer.module.add(
        Section::Marching,
        {"vec2",
         "cull",
         {{query, "inout"}},
         writer.plan.bits > 0
             ? "Marks the shapes that a ray comes near, and returns the stretch of it that needs marching."
             : ""},
        std::move(body));
  }

private:
  Term mask(int bit) const { return maskOf(query.member("Subset", "subset"), bit); }

  Term spanIn(const RayTest& test) const {
    if (!test.centre && test.growth != Vec3(0))
      return call("throughGrowingBox", {segment, test.box.low, test.box.high, glm::max(test.growth, 1.0)});
    if (!test.centre) return call("throughBox", {segment, test.box.low, test.box.high});
    return call("throughBall", {segment, writer.exprs.perFrame(*test.centre, "centre"), test.radius});
  }

  void write(const std::vector<RayTest>& tests) {
    for (const RayTest& test : tests) {
      if (test.box.empty()) continue;
      const auto mark = [&](const Term& value) {
        body.assign(mask(*test.bit), infix(mask(*test.bit), "|", value));
      };
      if (!test.inner.empty()) {
        body.openIf(call("isStretch", {spanIn(test)}));
        if (test.bit) mark(valueOf(*test.bit));
        write(test.inner);
        body.close();
      } else if (const Term meets = call("widen", {span, spanIn(test)}); test.bit) {
        mark(choose(meets, valueOf(*test.bit), unsignedInteger(0)));
      } else {
        body.run(meets);
      }
    }
  }

  ShapeWriter& writer;
  Body body;
  Term query = variable("Query", "query"), segment, span;
};

} // namespace

Term isBitSet(int bit) {
  return infix(infix(maskOf(subset(), bit), "&", valueOf(bit)), "!=", unsignedInteger(0));
}

bool hasSubsets(const Plan& plan) {
  return plan.bits > 0 || marchesParts(plan) || plan.startsInside || plan.readsReach;
}

void defineSubsets(ShapeWriter& writer) {
  const Plan& plan = writer.plan;
  if (plan.rayTests) CullWriter(writer).define(*plan.rayTests);
  if (!hasSubsets(plan)) return;
  std::vector<Term> fields, values;
  const auto add = [&](const std::string& name, const Term& value) {
    fields.push_back(variable(value->type, name));
    values.push_back(value);
  };
  for (int bit = 0; bit < plan.bits; bit += 32) add(maskOf(subset(), bit)->text, bitMask(~0U));
  add("reach", nothing());
  add("near", 0.0);
  if (plan.matter.hasLayers()) add("medium", integer(0));
  if (plan.buffers.marchesCones) add("girth", 0.0);
  if (plan.readsHeading) {
    add("heading", Vec3(0));
    add("isOneWay", boolean(false));
  }
  if (plan.startsInside) add("isInside", boolean(false));
  for (const auto& traversal : plan.traversals)
    for (const auto& [name, value] : traversal->subsetFields()) add(name, value);

  writer.module.add(Section::Scene, printStruct("Subset", fields,
                                                "The shapes that a ray marches through. Beyond `reach`, a "
                                                "step needs no more than a safe distance."));
  Body body;
  body.give(call("Subset", "Subset", values));
  writer.module.add(Section::Scene, {"Subset", "allShapes"}, std::move(body));
}

} // namespace sdfc
