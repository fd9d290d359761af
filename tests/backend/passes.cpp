#include "compiler/scene/print.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/probing.hpp"

using namespace sdfc;

namespace {

std::string printed(const Scene& scene) { return printShape(scene, scene.root); }

/// Each pair is a scene, and one that is written as the pass should leave it.
void checkPass(void (*pass)(Scene&), const std::vector<std::pair<std::string, std::string>>& cases) {
  const std::string names = "let a = box(1); let b = torus(1, 0.25); let c = cone(1, 2)\n";
  for (const auto& [before, after] : cases) {
    Scene scene = sceneOf(names + before);
    pass(scene);
    CAPTURE(before);
    CHECK(printed(scene) == printed(sceneOf(names + (after.empty() ? before : after))));
  }
}

constexpr const char* unchanged = "";

std::string manyOf(int count, const std::string& shape) {
  return fmt::format("[{}.translate(20 * random(i, 1), random(i, 2), 20 * random(i, 3)) for i in range({})]",
                     shape, count);
}

} // namespace

TEST_CASE("constants are folded and equal work is shared as the graph is built") {
  CHECK(printed(sceneOf("sphere(2^-1).translate(3 - 2, 0, sin(0))")) == "translate([1, 0, 0], sphere(0.5))");
  const Scene scene = sceneOf("smin(sphere(1 + sin(time)), sphere(1 + sin(time)), k=1)");
  CHECK(scene.graph[scene.root].children.at(0) == scene.graph[scene.root].children.at(1));
}

TEST_CASE("simplify drops what does nothing") {
  checkPass(simplify, {{"a.translate(0, 0, 0).twist(0).bend(0).elongate(0).offset(0).displace(p => 0)", "a"},
                       {"smin(a, b, k=0)", "a | b"},
                       {"smax(a, b, k=0)", "a & b"},
                       {"ssub(a, b, k=0)", "a - b"},
                       {"morph(a, b, 0) | morph(a, c, 1)", "a | c"},
                       {"a.offset(0.25).offset(0.5)", "a.offset(0.75)"},
                       {"a.scale(2, 2, 2)", "a.scale(2)"},
                       {"a.paint(#f00).paint(#00f)", "a.paint(#f00)"},
                       {"a.paint(#f00).repaint(#00f)", "a.repaint(#00f)"},
                       {"smin(a, b, k=time)", unchanged},
                       {"a.scale(2, 2, 3)", unchanged}});
}

TEST_CASE("mergeTransforms leaves one placement") {
  checkPass(mergeTransforms,
            {{"a.translate(1, 0, 0).translate(0, 2, 0)", "a.translate(1, 2, 0)"},
             {"a.translate(1, 0, 0).scale(2)", "box(2).translate(2, 0, 0)"},
             {"c.translate(1, 0, 0).scale(2).scale(3)", "c.scale(6).translate(6, 0, 0)"},
             {"a.rotate_y(1).rotate_y(-1)", "a"},
             {"sphere(1).translate(1, 0, 0).rotate_z(90deg)", "sphere(1).translate(0, 1, 0)"},
             {"a.translate(1, 0, 0).paint(#f00).translate(1, 0, 0)", "a.translate(2, 0, 0).paint(#f00)"},
             {"a.translate(1, 0, 0).paint((p, n) => abs(p)).translate(1, 0, 0)", unchanged},
             {"a.translate(1, 0, 0).rotate_y(time).translate(1, 0, 0)", unchanged}});
}

TEST_CASE("flattenGroups joins lists, and keeps the order of blends") {
  checkPass(flattenGroups, {{"union(a, union(b, union(c, a)))", "union(a, b, c)"},
                            {"a - (b | c)", "subtract(a, b, c)"},
                            {"smin(smin(a, b, k=1), c, k=1)", "smin(a, b, c, k=1)"},
                            {"smin(a, smin(b, c, k=1), k=1)", unchanged},
                            {"smin(smin(a, b, k=1), c, k=2)", unchanged},
                            {"(a | b).translate(1, 0, 0)", unchanged},
                            {"union([a.translate(i, 1, 0) for i in range(40)]).translate(0, 1, 0)",
                             "[a.translate(i, 2, 0) for i in range(40)]"}});
}

TEST_CASE("hoistOffsets moves a repeat's copies as one") {
  checkPass(hoistOffsets,
            {{"a.translate(time, 0, 0).repeat([3, 0, 0])", "a.repeat([3, 0, 0]).translate(time, 0, 0)"},
             {"repeat(i => a.translate(0, i.x, 0), [3, 0, 0])", unchanged}});
}

TEST_CASE("large groups go into tables, and small or unoptimized ones do not") {
  const std::string balls = manyOf(600, "sphere(0.1 + 0.1 * random(i))");
  for (const std::string& scene :
       {balls, "smin(" + balls + ", k=0.2)", "subtract(box(20, 1, 20), " + balls + ")",
        manyOf(300, "(box(0.2) - sphere(0.25)).paint(hsv(random(i), 1, 1))")}) {
    CAPTURE(scene);
    const Planned planned = plannedOf(scene);
    CHECK((planned.takes("tree") || planned.takes("grid")));
    CHECK(plannedOf(scene, {.optimize = false}).plan.tableWords == 0);
  }
  CHECK(plannedOf(manyOf(3, "sphere(1)")).plan.tableWords == 0);
}

TEST_CASE("a formula with no provable slope gets a warning, until it is given one") {
  for (const std::string formula : {"0.1 * floor(4 * p.x)", "0.01 / p.x", "0.1 * sqrt(abs(p.y))"}) {
    CAPTURE(formula);
    const Result warned = compile({"s.sdf", "\nsphere(1).displace(p => " + formula + ")"});
    REQUIRE((warned.ok && warned.diagnostics.size() == 1));
    CHECK(warned.diagnostics[0].line == 2);
    CHECK(warned.diagnostics[0].text.find("slope=") != std::string::npos);
    CHECK(compile({"s.sdf", "sphere(1).displace(p => " + formula + ", slope=3)"}).diagnostics.empty());
  }
  CHECK(compile({"s.sdf", "sphere(1).displace(p => 0.1 * sin(30 * p.x) * floor(time % 2))"})
            .diagnostics.empty());
}
