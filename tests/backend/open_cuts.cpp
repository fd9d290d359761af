// A cutter that ends flush with a face gives the field of a long one, and the solid stays what was written.

#include "tests/support/catch.hpp"
#include "tests/support/probing.hpp"
#include "tests/support/random_scene.hpp"

using namespace sdfc;

namespace {

/// Where the two differ in sign, by more than rounding.
int disagreements(const Scene& a, const Scene& b, const Instant& instant, double reach) {
  FieldEvaluator first(a, instant), second(b, instant);
  oracle::Dice dice;
  int count = 0;
  for (int i = 0; i < 3000; ++i) {
    const Vec3 p = dice.point(reach, 3);
    const double x = first.field(p), y = second.field(p);
    count += x * y < 0 && std::abs(x - y) > 1e-5;
  }
  return count;
}

} // namespace

TEST_CASE("a flush cut is open under an offset, a blend and a displacement") {
  Instant instant{2};
  instant.params[0] = Vec4(0.3, 0, 0, 0);
  for (const auto& [flush, opened] : std::initializer_list<std::pair<const char*, const char*>>{
           {"box(1, 0.3, 1) - cylinder(0.5, 0.3)", "box(1, 0.3, 1) - cylinder(0.5, 2)"},
           {"box(1, 0.3, 1) - cylinder(0.5, 0.31)", "box(1, 0.3, 1) - cylinder(0.5, 2)"},
           {"box(1, 0.3, 1) - cylinder(0.5, h)", "box(1, 0.3, 1) - cylinder(0.5, 2)"},
           {"box(1, h, 1) - prism(6, 0.5, h).rotate_y(time)",
            "box(1, h, 1) - prism(6, 0.5, 2).rotate_y(time)"},
           {"box(1, 0.3, 1).rotate_x(time) - box(0.4, 0.3, 0.4).rotate_x(time)",
            "(box(1, 0.3, 1) - box(0.4, 2, 0.4)).rotate_x(time)"},
           {"box(0.8, 0.3, 0.8).twist(1) - box(0.4, 0.3, 0.4).twist(1)",
            "(box(0.8, 0.3, 0.8) - box(0.4, 2, 0.4)).twist(1)"},
           {"cylinder(1, 0.3) - cylinder(0.25, 0.3).translate(0.6, 0, 0).repeat_radial(4)",
            "cylinder(1, 0.3) - cylinder(0.25, 2).translate(0.6, 0, 0).repeat_radial(4)"},
           {"box(1, 0.3, 1) - cone(0.3, 0.3, top=0.5)", "box(1, 0.3, 1) - cone(0.1, 0.9, top=0.7)"},
           {"cylinder(0.8, 0.8) - rect(0.2, 0.3).revolve(offset=0.6)",
            "cylinder(0.8, 0.8) - rect(1, 0.3).revolve(offset=1.4)"},
           {"sphere(0.9) - (sphere(0.9) & box(0.4, 2, 0.4))", "sphere(0.9) - box(0.4, 2, 0.4)"},
           {"torus(0.7, 0.3) - (torus(0.7, 0.3) & box(0.4, 2, 2))", "torus(0.7, 0.3) - box(0.4, 2, 2)"},
           {"ellipsoid(1, h, 0.6).twist(1).paint(#c33) - (ellipsoid(1, h, 0.6).twist(1) & box(0.4, 2, 2))",
            "ellipsoid(1, h, 0.6).twist(1) - box(0.4, 2, 2)"},
           {"(rect(0.8) - polygon([[-0.5, 0.8], [0, 0], [0.5, 0.8]])).extrude(0.5)",
            "(rect(0.8) - polygon([[-0.5, 3], [-0.5, 0.8], [0, 0], [0.5, 0.8], [0.5, 3]])).extrude(0.5)"},
           {"(box(1) - box(0.8)) - cylinder(0.4, 0.1).translate(0, 0.9, 0)",
            "(box(1) - box(0.8)) - cylinder(0.4, 1).translate(0, 1, 0)"},
           {"box(1, 0.4, 1) - (cylinder(0.3, 0.2).translate(0, -0.2, 0) | cylinder(0.6, 0.2).translate(0, "
            "0.2, 0))",
            "box(1, 0.4, 1) - cylinder(0.3, 2) - cylinder(0.6, 1).translate(0, 1, 0)"}})
    for (const char* reader : {"({}).offset(0.08)", "({}).displace(p => 0.06 + 0.02 * sin(5 * p.x))",
                               "smin({}, box(0.1).translate(0, 0.55, 0), k=0.4)"}) {
      const auto sceneFor = [&](const char* cut) {
        return plainSceneOf("param h = 0.8 in [0.1, 1]\n" + fmt::format(fmt::runtime(reader), cut));
      };
      CAPTURE(flush, reader);
      CHECK(disagreements(sceneFor(flush), sceneFor(opened), instant, 1.1) <= 3);
    }
}

TEST_CASE("the field over a flush opening is the distance to its rim, and a cutter that overshoots keeps its "
          "formula") {
  const auto fieldAt = [](const char* source, Vec3 p) {
    return FieldEvaluator(plainSceneOf(source), {}).field(p);
  };
  CHECK(fieldAt("box(1) - cylinder(0.5, 1)", {0, 1, 0}) == Approx(0.5));
  CHECK(fieldAt("box(1) - cylinder(0.5, 1.1)", {0, 1, 0}) == Approx(0.1));
  CHECK(fieldAt("box(1) - cylinder(0.5, 0.99)", {0, 0.995, 0}) == Approx(-0.005));
}

TEST_CASE("an endless cutter opens a wall that has another behind it") {
  const Scene scene = plainSceneOf("let walls = box(1, 1, 0.1) | box(1, 1, 0.1).translate(0, 0, 1)\n"
                                   "(walls - circle(0.1).repeat([0.5, 0.5]).extrude(0.1)).offset(0.02)");
  FieldEvaluator field(scene, {});
  CHECK(field.field({0, 0, 0.1}) == Approx(0.08));
  CHECK(field.field({0, 0, 1}) < 0);
}

TEST_CASE("opening a cut never changes its solid") {
  // On a coarse lattice of sizes and places, faces often meet.
  SceneMaker maker(3);
  const auto pick = [&](std::initializer_list<const char*> choices) {
    return choices.begin()[maker.dice.engine() % choices.size()];
  };
  const auto part = [&] {
    const auto size = [&] { return pick({"0.25", "0.5", "0.5", "0.75", "h"}); };
    const auto place = [&] { return pick({"0", "0", "0.25", "-0.25", "0.5", "h - 0.5"}); };
    const std::array own{size(), size(), size()}, at{place(), place(), place()};
    const std::string shape =
        fmt::format(fmt::runtime(pick({"box({}, {}, {})", "box({}, {}, {}, round=0.1)", "cylinder({}, {})",
                                       "cylinder({}, {}, round=0.1)", "sphere({})", "cone({}, {}, top={})",
                                       "prism(4, {}, {})", "rect({}, {}).extrude({}, round=0.1)",
                                       "rect({}, {}).revolve(offset={})"})),
                    own[0], own[1], own[2]);
    return fmt::format("{}{}.translate({}, {}, {})", shape,
                       pick({"", "", "", ".rotate_x(90deg)", ".scale(2, 1, 1)", ".mirror(\"x\")",
                             ".repeat([0.5, 0, 0], count=2)", ".repeat_radial(4)", ".shell(0.25)"}),
                       at[0], at[1], at[2]);
  };
  int changed = 0;
  for (int round = 0; round < 400; ++round) {
    const std::array parts{part(), part(), part()};
    const std::string source =
        "param h = 0.5 in [0.25, 0.75]\n" +
        fmt::format(fmt::runtime(pick({"{} - {} - {}", "({} | {}) - {}", "{} - ({} | {})", "{} - ({} & {})",
                                       "{} - ({} - {})", "smin({}, {}, k=0.2) - {}"})),
                    parts[0], parts[1], parts[2]);
    const Scene written = sceneOf(source);
    Scene opened = plainSceneOf(source);
    const std::size_t before = written.graph.shapeCount();
    openCutsForShading(opened);
    changed += opened.root >= static_cast<ShapeId>(before);
    Instant instant;
    instant.params[0] = Vec4(0.25 * (1 + round % 3), 0, 0, 0);
    CAPTURE(source, round);
    REQUIRE(disagreements(written, opened, instant, 1.3) == 0);
  }
  CHECK(changed > 100);
}
