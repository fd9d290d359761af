#include "compiler/shader/subset.hpp"

#include "compiler/glsl/print.hpp"

namespace sdfc {
namespace {

Term maskOf(const Term& holder, int bit) { return holder.member("uint", "mask" + std::to_string(bit / 32)); }
Term valueOf(int bit) { return bitMask(1U << (bit % 32)); }

class CullWriter {
public:
  explicit CullWriter(ShapeWriter& shapes) : writer(shapes) {}

  void define(const std::vector<RayTest>& tests) {
    segment = call("segmentOf", {query, writer.plan.testGrowth});
    if (writer.plan.bits == 0 && tests.size() == 1) {
      body.give(spanIn(tests[0]));
    } else {
      segment = body.hold("segment", segment);
      span = body.hold("span", call("vec2", {nothing(), 0.0}));
      for (int bit = 0; bit < writer.plan.bits; bit += 32) body.assign(mask(bit), unsignedInteger(0));
      write(tests);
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
        body.openIf(call("crosses", {segment, test.box.low, test.box.high}));
        mark(valueOf(*test.bit));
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

bool hasSubsets(const Plan& plan) { return plan.bits > 0 || plan.instances || plan.startsInside; }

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
  if (plan.startsInside) add("isInside", boolean(false));
  if (plan.instances) {
    add("isInstance", boolean(false));
    add("row", call("Instance", "instanceRow", {integer(0)}));
  }
  writer.module.add(Section::Scene, printStruct("Subset", fields, "The shapes that a ray marches through."));
  Body body;
  body.give(call("Subset", "Subset", values));
  writer.module.add(Section::Scene, {"Subset", "allShapes"}, std::move(body));
}

} // namespace sdfc
