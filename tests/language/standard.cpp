// Strings, named imports, and each entry of the standard library against a value from elsewhere.
#include "compiler/std/standard.hpp"

#include "compiler/glsl/validate.hpp"
#include "tests/language/helpers.hpp"
#include "tests/primitives/oracle.hpp"
#include "tests/support/folder.hpp"

#include <fmt/format.h>

#include <complex>
#include <numbers>

namespace sdfc {
namespace {

using std::numbers::pi;

std::string withLibrary(const std::string& scene) {
  std::string text;
  for (const char* file : {"motion", "color", "patterns", "parts", "fractals"})
    text += fmt::format("import \"std/{}\"\n", file);
  return text + scene;
}

double libraryValue(const std::string& formula, double time = 0) {
  return fieldAt(withLibrary("field(p => 0 * p.x + " + formula + ")"), Vec3(0), {.time = time});
}

Vec3 libraryColor(const std::string& paint, Vec3 p, Vec3 normal) {
  const Scene scene = sceneOf(withLibrary("sphere(1).paint(" + paint + ")"));
  const MaterialValue own = FieldEvaluator(scene, {}).material(p, normal);
  return Vec3(own[0]) * own[indexOf(Channel::Opacity)].x;
}

/// The least, over many points, of the greater of two fields: half the gap between the solids, or below zero
/// where they overlap.
double halfGap(const std::string& first, const std::string& second, double time,
               const std::function<Vec3(oracle::Dice&)>& pick) {
  const Scene a = sceneOf(withLibrary(first)), b = sceneOf(withLibrary(second));
  FieldEvaluator ofFirst(a, {.time = time}), ofSecond(b, {.time = time});
  oracle::Dice dice;
  double least = infinity;
  for (int i = 0; i < 6000; ++i) {
    const Vec3 p = pick(dice);
    least = std::min(least, std::max(ofFirst.field(p), ofSecond.field(p)));
  }
  return least;
}

} // namespace

TEST_CASE("strings are joined, and made from numbers") {
  for (const char* holds : {R"("a" + "b" == "ab")", R"(str(0.1 + 0.2) == "0.3")", R"(str(100) == "100")",
                            R"(str(2.5, digits=2) == "2.50")", R"(str(-0.01, digits=0) == "0")",
                            R"(str([1, 2.5]) == "[1, 2.5]")", R"(str(1 < 2) + str("!") == "true!")"}) {
    CAPTURE(holds);
    CHECK(dumped({"test.sdf", fmt::format("assert({})\nbox(1)", holds)}).ok);
  }
  CHECK(has(errorOf(R"(text("a" + 1))").help, "`str(x)`"));
  CHECK(has(errorOf("text(str(time))").message, "known while compiling"));
  CHECK(has(errorOf(R"(text(fold(range(60), "a", (s, i) => s + s)))").message, "limit"));
}

TEST_CASE("an import with a name keeps its names apart") {
  const TemporaryFolder folder;
  folder.write("a.sdf", "let size = 2\nfn knob(r, grow=0) = sphere(r + grow)");
  folder.write("b.sdf", "fn knob(r) = box(r)");
  const auto sceneFor = [&](const std::string& text) {
    return dumped({folder / "test.sdf", "import \"a.sdf\" as box\nimport \"b.sdf\" as as\n" + text});
  };
  CHECK(sceneFor("box.knob(box.size, grow=1) | as.knob(1) | box(2)").output ==
        dumped({"a", "sphere(3) | box(1) | box(2)"}).output);
  CHECK(sceneFor("fn f(as) = as.x\nlet make = as.knob\nmake(f([1, 2]))").output ==
        dumped({"a", "box(1)"}).output);
  CHECK(has(errorOf(sceneFor("box.knot(1)")).help, "`knob`"));
  CHECK(has(errorOf(sceneFor("sphere(size)")).help, "`box.size`"));
  CHECK(has(errorOf(sceneFor("sphere(as)")).message, "names an import"));
}

TEST_CASE("the standard library is on no disk, and its faults are shown in the scene") {
  CHECK(dumped({"test.sdf", withLibrary("nut(8)")}).files.empty());
  CHECK(has(errorOf("nut(8)").help, R"(`import "std/parts"`)"));
  CHECK(has(errorOf("import \"std/part\"\nbox(1)").help, "\"std/parts\""));
  const Diagnostic fault = errorOf("import \"std/parts\"\nthread(8, 9, 1)");
  CHECK((fault.file == "test.sdf" && fault.line == 2 && has(fault.message, "pitch")));
}

TEST_CASE("each entry of the standard library has a doc, a picture, and an example that compiles") {
  REQUIRE(standardEntries().size() > 30);
  for (const StandardEntry& entry : standardEntries()) {
    CAPTURE(entry.name);
    CHECK((entry.doc.ends_with('.') && has(entry.example, entry.name + "(")));
    CHECK(std::filesystem::exists(SDFC_SOURCE_DIR "/docs/images/builtins/" + entry.name + ".jpg"));
    const Result result = compile({SDFC_SOURCE_DIR "/examples/material/scene.sdf", entry.example});
    for (const Diagnostic& diagnostic : result.diagnostics)
      CHECK(diagnostic.severity == Diagnostic::Severity::Note);
    CHECK(shadertoyFaults(result.output).empty());
  }
}

TEST_CASE("easings, keys, colours and patterns have their known values") {
  for (const char* name : {"in", "out", "in_out", "back", "elastic", "bounce"})
    for (const double t : {-1.0, 0.0, 1.0, 2.0})
      CHECK(libraryValue(fmt::format("ease_{}({})", name, t)) ==
            Approx(std::clamp(t, 0.0, 1.0)).margin(1e-9));
  const std::string frames = "[[0, 2], [1, 4], [3, -4]]";
  // The easings are Robert Penner's, and the Oklab values those of CSS Color 4.
  for (const auto& [formula, value] : std::vector<std::pair<std::string, double>>{
           {"ease_in(0.5)", 0.125},
           {"ease_out(0.5)", 0.875},
           {"ease_in_out(0.25)", 0.0625},
           {"ease_back(0.5)", 1.0877},
           {"ease_elastic(0.15)", 1.3536},
           {"ease_bounce(0.5)", 0.7656},
           {"ease_bounce(0.8)", 0.94},
           {"keys(" + frames + ", time - 9)", 2},
           {"keys(" + frames + ", time + 1.5)", 3.5},
           {"keys(" + frames + ", 9)", -4},
           {"keys([[0, [0, 0, 0]], [2, [2, 4, 6]]], 0.5, ease=t => t).z", 1.5},
           {"spline(" + frames + ", 1)", 4},
           {"spline([[0, 0], [1, 1], [2, 4], [3, 9]], time + 1.5)", 2.25},
           {"oklab(#f00).x", 0.62796},
           {"oklab(#f00).y", 0.22486},
           {"oklab(#00f).z", -0.31153},
           {"oklab(#0f0).y", -0.23389},
           {"distance(from_oklab(oklab(#c83)), #c83)", 0},
           {"mix_oklab(#000, #fff, 0.5).g", 0.125},
           {"distance(palette(0, phase=[0, 0.5, 0.25]), rgb(1, 0, 0.5))", 0},
           {"gradient([#f00, #000, #fff], 0.75).r", 0.125},
           {"gradient([[0.2, #000], [0.4, #fff]], 0.3).b", 0.125},
           {"checker([0.5, -0.5])", 1},
           {"checker([0.7, 0.7, 0], 0.5)", 0},
           {"stripes(2.2, 2, 0.25)", 1},
           {"stripes(-0.2)", 0},
           {"bricks([0.25, 0.125])", 1},
           {"bricks([0.25, 0.375])", 0},
           {"bricks([0.25, 0.25])", 0},
           {"wood([0, 5, 0.85 / 8], wobble=0)", 1},
           {"wood([0.25, 1, 0], wobble=0)", 0},
           {"marble([1, 2, 3], wobble=0)", 1},
           {"marble([0.25, 2, 3], wobble=0)", 0},
           {"coarse_pitch(8)", 1.25},
           {"coarse_pitch(3)", 0.5},
           {"coarse_pitch(16)", 2},
           {"coarse_pitch(18)", 2.5},
           {"mandelbulb_orbit([0, 0.5, 0], 2, 2).z.y", 1.0625},
           {"distance(sphere(1).translate(z=5).look_at([1, 4, 5], [1, 1, 1]), [1, 4, 5])", -1}}) {
    CAPTURE(formula);
    CHECK(libraryValue(formula) == Approx(value).margin(1e-4));
  }
}

TEST_CASE("a picture is laid on along three axes, flat, or round a cylinder") {
  const std::string picture = "q => vec3(q, 1)";
  const auto isAt = [](Vec3 color, Vec3 wanted) { return glm::distance(color, wanted) < 1e-6; };
  CHECK(isAt(libraryColor("triplanar(" + picture + ", 2)", {0.2, 0.4, 0.6}, {0, 1, 0}), {0.1, 0.3, 1}));
  const std::string flat = "decal(" + picture + ", [0.4, 0.2])",
                    round = "decal(" + picture + ", [pi, 1], radius=1)";
  CHECK(isAt(libraryColor(flat, {0.2, -0.1, 1}, {0, 0, 1}), {0.75, 0.25, 1}));
  CHECK(isAt(libraryColor(flat, {0.2, -0.1, -1}, {0, 0, -1}), Vec3(0)));
  CHECK(isAt(libraryColor(flat, {0.5, 0, 1}, {0, 0, 1}), Vec3(0)));
  CHECK(isAt(libraryColor(round, {1, 0, 0}, {1, 0, 0}), {0.75, 0.5, 1}));
}

TEST_CASE("threads and fasteners have the sizes of the standards") {
  // ISO 724 gives M8 a pitch diameter of 7.188 and a minor one of 6.647, and ISO 4032 a nut 13 across and 6.8
  // high.
  for (const auto& [shape, p] :
       std::vector<std::pair<std::string, Vec3>>{{"thread(8, 1.25, 5)", {0, 1.25, 4}},
                                                 {"thread(8, 1.25, 5)", {4, 1.25 / 4, 0}},
                                                 {"thread(8, 1.25, 5)", {0, 1.25 / 4, 7.188 / 2}},
                                                 {"thread(8, 1.25, 5)", {0, 1.25 / 2, 6.647 / 2}},
                                                 {"hex_head(8, 2)", {6.5, 0, 0}},
                                                 {"nut(8)", {5.5, 3.4, 0}},
                                                 {"bolt(8, 20)", {0, -20, 0}},
                                                 {"bolt(8, 20)", {5, 0, 0}},
                                                 {"countersink(4, 9)", {3, -1, 0}},
                                                 {"countersink(4, 9)", {2, -8, 0}}}) {
    CAPTURE(shape, p.x, p.y, p.z);
    CHECK(fieldAt(withLibrary(shape), p) == Approx(0).margin(1e-3));
  }
}

TEST_CASE("an M8 nut turns on its bolt with 0.2 all round, and cannot slide off") {
  const auto inThread = [](oracle::Dice& dice) {
    const double radius = dice.between(3.2, 4.3), angle = dice.between(0, 2 * pi);
    return Vec3(radius * std::cos(angle), dice.between(-20, -4), radius * std::sin(angle));
  };
  for (const double turns : {0.0, 0.3, 1.7, 3.1})
    CHECK(2 * halfGap("bolt(8, 20)", "nut(8).rotate_y(tau * time).translate(y=1.25 * (time - 12))", turns,
                      inThread) ==
          Approx(0.2).margin(0.015));
  CHECK(halfGap("bolt(8, 20)", "nut(8).translate(y=1.25 * -11.5)", 0, inThread) < -0.1);
}

TEST_CASE("gears have involute teeth, and mesh through a whole turn") {
  // A tooth is half a pitch thick on the pitch circle, and 0.695 modules at the tip of a gear of 20.
  const std::string tight = withLibrary("gear(20, 2, backlash=0)");
  CHECK(fieldAt(tight, {20 * std::cos(pi / 40), 20 * std::sin(pi / 40), 0}) == Approx(0).margin(1e-6));
  CHECK(fieldAt(tight, {std::sqrt(22 * 22 - 0.695 * 0.695), 0.695, 0}) == Approx(0).margin(1e-3));
  for (const auto& [big, small] : {std::pair{24, 11}, {60, 7}, {17, 17}}) {
    const double touch = big / 2.0;
    const auto nearMesh = [touch](oracle::Dice& dice) {
      return Vec3(touch + dice.between(-1.5, 1.5), dice.between(-4, 4), 0);
    };
    for (int i = 0; i < 13; ++i) {
      const double gap = halfGap(
          fmt::format("gear({}, 1).rotate(time)", big),
          fmt::format("gear({1}, 1).rotate(-time * {0} / {1}).translate(x=({0} + {1}) / 2)", big, small),
          2 * pi * i / 13, nearMesh);
      CAPTURE(big, small, i, gap);
      CHECK((gap > 0 && gap < 0.08));
    }
  }
}

TEST_CASE("fractals hold the points of their sets, and not those that escape") {
  const auto stays = [](std::complex<double> z, std::complex<double> c, int power, int rounds = 200) {
    for (int i = 0; i < rounds && std::abs(z) < 4; ++i) z = std::pow(z, power) + c;
    return std::abs(z) < 4;
  };
  // In the plane of two axes, a Julia set is the complex one, and so is the Mandelbulb along Y.
  const Scene julia = sceneOf(withLibrary("julia([-0.12, 0.75, 0, 0], 12)")),
              bulb = sceneOf(withLibrary("mandelbulb(8, 12)"));
  FieldEvaluator ofJulia(julia, {}), ofBulb(bulb, {});
  oracle::Dice dice;
  int wrong = 0;
  for (int i = 0; i < 1000; ++i) {
    const Vec3 p = dice.point(1.4, 2);
    wrong += stays({p.x, p.y}, {-0.12, 0.75}, 2)
                 ? ofJulia.field(p) > 0
                 : ofJulia.field(p) < -0.01 && !stays({p.x, p.y}, {-0.12, 0.75}, 2, 12);
    wrong += stays(std::abs(p.y), std::abs(p.y), 8) ? ofBulb.field({0, std::abs(p.y), 0}) > 0
                                                    : ofBulb.field({0, std::abs(p.y), 0}) < -0.02;
  }
  CHECK(wrong == 0);
  // A sponge lacks the points with two ternary digits of 1 in one place.
  const Scene sponge = sceneOf(withLibrary("menger(2)"));
  FieldEvaluator ofSponge(sponge, {});
  for (int i = 0; i < 729; ++i) {
    const glm::ivec3 cell(i % 9, i / 9 % 9, i / 81);
    const auto isDrilled = [](glm::ivec3 digits) {
      return (digits.x == 1) + (digits.y == 1) + (digits.z == 1) > 1;
    };
    CHECK((ofSponge.field((Vec3(cell) - 4.0) / 4.5) > 0) == (isDrilled(cell % 3) || isDrilled(cell / 3)));
  }
  // At the scale 2, the box reaches to [6, 6, 6], whose orbit goes to [-2, -2, -2] and back.
  CHECK(fieldAt(withLibrary("mandelbox()"), Vec3(0)) < 0);
  CHECK(fieldAt(withLibrary("mandelbox()"), Vec3(1)) == Approx(0).margin(1e-3));
  CHECK(fieldAt(withLibrary("mandelbox()"), {1.05, 0, 0}) > 0);
}

} // namespace sdfc
