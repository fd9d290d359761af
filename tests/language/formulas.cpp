// Loops, records, points that move, and the user's own GLSL.
#include "compiler/glsl/validate.hpp"
#include "tests/language/helpers.hpp"
#include "tests/support/probing.hpp"
#include "tests/support/shell.hpp"

namespace sdfc {
namespace {

double formulaAt(const std::string& formula, Vec3 p, const Instant& instant = {}) {
  return fieldAt("field(p => " + formula + ", slope=1)", p, instant);
}

} // namespace

TEST_CASE("loops and records have the values that they would have on paper") {
  // The point is [1, 2, 3], and the time 2.5.
  const std::vector<std::pair<std::string, double>> cases{
      {"iterate(p.x, 10, s => 2 * s)", 1024},
      {"iterate(p.x, 0, s => 2 * s)", 1},
      {"iterate(p.x, 5, (s, i) => s + i)", 11},
      {"iterate(p.x, time, s => 2 * s)", 4},
      {"iterate(p.x, -time, s => 2 * s)", 1},
      {"iterate(p.x, 5000, s => s + 1)", 5001},
      {"iterate(p.x, 99, s => 2 * s, until=s => s > 20)", 32},
      {"iterate(p.z, 99, s => 2 * s, until=s => s > 2)", 3},
      {"iterate([p.x, p.x], 10, s => [s[1], s[0] + s[1]])[0]", 89},
      {"iterate({a: p.x, b: p.y}, 3, s => {b: s.a, a: s.b}).a", 2},
      {"iterate({on: true, v: [p, p.x]}, 3, s => {on: not s.on, v: [s.v[0], if s.on then s.v[1] + 1 else "
       "s.v[1]]}).v[1]",
       3},
      {"iterate(0, 3, (s, i) => s + iterate(p.x, i, t => t * p.z))", 13},
      {"{ let [a, b, c] = p; let {u, v} = {v: a + b, u: c, w: 0}; 10 * u + v }", 33},
      {"distance(box(1), p)", std::sqrt(5.0)},
      {"distance(circle(1), p.xy)", std::sqrt(5.0) - 1},
      {"bounds(sphere(1).translate(y=2))[1].y", 3},
      {"rgb(0.2, 0.4, 1).g - (#3366ff).g", 0},
      {"rotate(p.xy, 90deg).x", -2}};
  for (const auto& [formula, value] : cases) {
    CAPTURE(formula);
    CHECK(formulaAt(formula, {1, 2, 3}, {2.5}) == Approx(value).margin(1e-6));
  }
}

TEST_CASE("a transform moves a point as it would move a shape there") {
  oracle::Dice dice;
  for (const char* move :
       {"translate(y=1)", "rotate_x(1)", "rotate_y(2)", "rotate_z(3)", "rotate(1, 2, 3)", "rotate(x=1, z=2)",
        "scale(y=2)", "flip([1, 2, 3])", "mirror(\"x\")", "twist(1)"}) {
    const Vec3 p = dice.point(2, 3);
    const std::string point = fmt::format("[{}, {}, {}]", p.x, p.y, p.z);
    Vec3 moved;
    for (int axis = 0; axis < 3; ++axis) moved[axis] = formulaAt(fmt::format("p.{}[{}]", move, axis), p);
    CAPTURE(move, point);
    CHECK(fieldAt(fmt::format("sphere(1e-3).translate({}).{}", point, move), moved) < 0);
  }
}

TEST_CASE("voronoi gives two distances in order, each of slope 1") {
  const Scene nearest = sceneOf("field(p => voronoi(p).x)"), next = sceneOf("field(p => voronoi(p).y)");
  FieldEvaluator first(nearest, {}), second(next, {});
  oracle::Dice dice;
  for (int i = 0; i < 3000; ++i) {
    const Vec3 p = dice.point(20, 3), q = p + dice.point(0.05, 3);
    REQUIRE(first.field(p) <= second.field(p));
    REQUIRE(std::abs(first.field(p) - first.field(q)) <= glm::distance(p, q) + 1e-6);
    REQUIRE(std::abs(second.field(p) - second.field(q)) <= glm::distance(p, q) + 1e-6);
  }
}

TEST_CASE("a loop's shader does not grow with its count") {
  const auto compiled = [](int count, const std::string& slope) {
    return compile(
        {"test.sdf", fmt::format("field(p => log(length(iterate(p, {}, z => z * z.yzx + p))){}) & box(1)",
                                 count, slope)});
  };
  const Result few = compiled(100, ", slope=1"), many = compiled(9000, ", slope=1");
  REQUIRE(few.ok);
  CHECK(std::ranges::count(many.output, '\n') == std::ranges::count(few.output, '\n'));
  CHECK(few.diagnostics.empty());
  CHECK(has(compiled(900, "").diagnostics.at(0).help, "slope=1"));
}

TEST_CASE("a fillet leaves flush faces flat, and rounds the crease") {
  const std::string bracket =
      "smin(box(30, 2.5, 22).translate(y=2.5, z=22), box(30, 20, 2.5).translate(y=20, "
      "z=2.5), k=6, kind=\"fillet\")";
  oracle::Dice dice;
  for (const std::string turn : {"", ".rotate(1, 2, 3)"}) {
    const Scene scene = sceneOf(fmt::format("field(p => distance({0}{1}, p{1}))", bracket, turn));
    FieldEvaluator field(scene, {});
    for (int i = 0; i < 2000; ++i) {
      const Vec3 p(dice.between(-31, 31), dice.between(-1, 15), dice.between(-1, 15));
      REQUIRE(field.field({std::copysign(30.06, p.x), p.y, p.z}) > 0);
      REQUIRE(field.field({p.x, -0.06, p.z}) > 0);
      REQUIRE(field.field({p.x, p.y, -0.06}) > 0);
    }
    for (const double angle : {0.1, 0.5, 0.8, 1.4})
      CHECK(field.field({0, 11 - 6 * std::sin(angle), 11 - 6 * std::cos(angle)}) == Approx(0).margin(1e-3));
  }
}

TEST_CASE("a fillet has its radius at any angle, and follows operands that turn") {
  constexpr double k = 0.3;
  for (const double degrees : {20.0, 45.0, 90.0, 140.0})
    for (const double time : {0.0, 0.75, 100.0}) {
      CAPTURE(degrees, time);
      const Scene scene =
          sceneOf(fmt::format("let slab = box(9, 0.5, 1)\nlet joint = "
                              "smin(slab.translate(y=-0.5).rotate_y(time), slab.translate(y=0.5)"
                              ".rotate_z({}deg).rotate_y(time), k={}, kind=\"fillet\")\nfield(p => "
                              "distance(joint, p.rotate_y(time)))",
                              degrees, k));
      FieldEvaluator field(scene, {time});
      const double half = glm::radians(degrees) / 2, centre = k / std::sin(half);
      const Vec3 bisector(std::cos(half), std::sin(half), 0), edge(0, 0, 1);
      for (const double gap : {-0.01, 0.0})
        CHECK(field.field((centre - k + gap) * bisector) == Approx(gap).margin(1e-6));
      const double outside = field.field((centre - k + 0.1) * bisector);
      CHECK((outside > 0.05 && outside <= 0.1));
      for (int twentieths = 1; twentieths < 20; ++twentieths)
        for (const double side : {-1 - k / 100, 1 + k / 100})
          CHECK(field.field(twentieths / 20.0 * (centre - k) * bisector + side * edge) > 0);
    }
}

TEST_CASE("a fillet rounds cuts, intersections, flat shapes and many operands alike") {
  const double corner = 0.3 * (1 - std::sqrt(0.5));
  for (const auto& [call, onArc] : std::vector<std::pair<std::string, Vec3>>{
           {"ssub(box(3).translate(y=-3), [cylinder(0.8, 9).translate(x=i * 4) for i in range(3)]",
            {0.8 + corner, -corner, 0}},
           {"smax(box(3).translate(y=-3), box(3).translate(3, -1, 0)", {corner, -corner, 0}},
           {"smin(plane(), [cylinder(0.5, 2).translate(x=i * 4) for i in range(9)]",
            {32.5 + corner, corner, 0}},
           {"smin(smin(plane(), box(1), k=0.3, kind=\"fillet\"), box(1).translate(x=5)",
            {1 + corner, corner, 0}},
           {"smin(rect(3, 1).translate(0, -1), rect(1, 3)", {1 + corner, corner, 0}}}) {
    CAPTURE(call);
    const std::string shape = call + ", k=0.3, kind=\"fillet\")";
    CHECK(fieldAt(call.starts_with("smin(rect") ? shape + ".extrude(1)" : shape, onArc) ==
          Approx(0).margin(1e-3));
  }
  CHECK(fieldAt(R"(smax(plane().rotate_z(20deg), plane().rotate_z(-20deg), k=0.3, kind="fillet"))",
                {0, 0.3 - 0.3 / std::cos(glm::radians(20.0)), 0}) == Approx(0).margin(1e-6));
  // A ball cannot pass between these, but it leaves no thread across the gap.
  CHECK(fieldAt(R"(smin(sphere(2).translate(x=-2.9), sphere(2).translate(x=2.9), k=1, kind="fillet"))", {}) >
        0);
}

TEST_CASE("lofts, sweeps, part turns and rounded solids match their closed forms") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"loft(circle(1), circle(0.4), 0.8)", "cone(1, 0.8, top=0.4).rotate_x(90deg)"},
      {"loft(circle(0.3), circle(0.3).translate(1, 0), 1)",
       "circle(0.3).extrude(1).warp(p => [-0.5 - 0.5 * p.z, 0, 0])"},
      {"circle(0.4).sweep([[0, -1, 0], [0, 0.2, 0], [0, 1, 0]])", "cylinder(0.4, 1)"},
      {"rect(0.2).sweep([[-1, 0, -1], [1, 0, -1], [1, 0, 1], [-1, 0, 1], [-1, 0, -1]])",
       "box(1.2, 0.2, 1.2) - box(0.8, 1, 0.8)"},
      {"circle(0.3).revolve(offset=1, angle=180deg).mirror(\"xz\")", "torus(1, 0.3)"},
      {"prism(4, sqrt(2), 1, round=0.3) & prism(4, 2, 2)", "prism(4, 0.7 * sqrt(2), 0.7).offset(0.3)"},
      {"cone(1, 0.8, top=1, round=0.3)", "cylinder(1, 0.8, round=0.3)"}};
  for (const auto& [shape, same] : cases) {
    const Scene first = sceneOf(shape), second = sceneOf(same);
    FieldEvaluator a(first, {}), b(second, {});
    oracle::Dice dice;
    int wrong = 0;
    for (int i = 0; i < 5000; ++i) {
      const Vec3 p = dice.point(1.4, 3);
      wrong += std::abs(b.field(p)) > 1e-3 && (a.field(p) < 0) != (b.field(p) < 0);
    }
    CAPTURE(shape);
    CHECK(wrong == 0);
  }
}

TEST_CASE("a sweep has no face inside its joints and no rib outside, however short its legs") {
  const std::vector<std::tuple<std::string, std::string, double>> cases{
      {"circle(0.4).sweep([[0, i / 20 - 1, 0] for i in range(41)])", "cylinder(0.4, 1)", 0},
      {"circle(0.4).sweep([[cos(i * tau / 90), 0, sin(i * tau / 90)] for i in range(91)])", "torus(1, 0.4)",
       0},
      {"circle(0.3).sweep([[-1, 0, -1], [1, 0, -1], [1, 0, 1], [-1, 0, 1], [-1, 0, -1]])",
       "field(p => length([max(abs(p.x), abs(p.z)) - 1, p.y]) - 0.3)", 0.3}};
  for (const auto& [shape, same, level] : cases) {
    const Scene first = sceneOf(shape), second = sceneOf(same);
    FieldEvaluator a(first, {}), b(second, {});
    oracle::Dice dice;
    double worst = 0;
    for (int i = 0; i < 5000; ++i) {
      const Vec3 p = dice.point(1.4, 3);
      worst = std::max(worst, std::abs(std::min(a.field(p), level) - std::min(b.field(p), level)));
    }
    CAPTURE(shape);
    CHECK(worst < 2e-3);
  }
}

TEST_CASE("a colour picker's numbers and paint on a volume get a warning") {
  CHECK(has(dumped({"test.sdf", "box(1).paint(hsv(120, 80, 100))"}).diagnostics.at(0).help, "360"));
  CHECK(has(dumped({"test.sdf", "volume(box(1)).translate(y=1).paint(#f00)"}).diagnostics.at(0).help,
            "`color=`"));
  CHECK(dumped({"test.sdf", "(volume(box(2)) | box(1)).paint(hsv(7, 1, 5))"}).diagnostics.empty());
}

TEST_CASE("`print` leaves notes, and a default off its steps a warning") {
  const Result printed = dumped({"test.sdf", "print({a: [1, 2]})\nsphere(print(2 + 3))"});
  REQUIRE(printed.diagnostics.size() == 2);
  CHECK(printed.diagnostics[0].message == "{a: [1, 2]}");
  CHECK(printed.diagnostics[1].message == "5");
  CHECK(printed.diagnostics[1].severity == Diagnostic::Severity::Note);
  CHECK(has(dumped({"test.sdf", "param n = 4 in [1, 10] step 2\nsphere(n)"}).diagnostics.at(0).help, "at 3"));
  CHECK(dumped({"test.sdf", "param a = 0 in [-45deg, 45deg] step 5deg\nbox(1).rotate_x(a)"})
            .diagnostics.empty());
}

TEST_CASE("a path of strokes alone gets a warning") {
  CHECK(has(dumped({"test.sdf", R"(path("M12 2v20M2 12h20").extrude(1) | box(1))"}).diagnostics.at(0).message,
            "encloses nothing"));
}

TEST_CASE("the user's GLSL clashes with nothing") {
  const TemporaryFolder folder;
  folder.write("a.glsl", "\xef\xbb\xbf// caf\xc3\xa9\r\n#define SIZE 0.5\r\nconst float size = SIZE;\r\n"
                         "struct Ray { float x; };\nfloat sdBox(vec3 p) { return Ray(p.x).x; }\n"
                         "float map(vec3 p) { return sdBox(p) - size; }\n"
                         "void mainImage(out vec4 c, vec2 xy) { c = vec4(0); }");
  folder.write("b.glsl",
               "#define SIZE 0.7\nfloat map(vec3 p) { return SIZE; }\n"
               "vec3 trace(vec3 p, vec3 n) { return abs(n); }\nvec3 render(vec3 c, vec2 uv) { return c; }");
  const std::string source = R"(param size = 1 in [0, 2]
    (box(size) & field(glsl("a.glsl", "map"), slope=1)).displace(glsl("b.glsl", "map"), slope=0)
      .paint(glsl("b.glsl", "trace"))
    post(glsl("b.glsl", "render")))";
  const Result result = compile({folder / "test.sdf", source});
  INFO((result.ok ? result.output : result.diagnostics.back().text));
  REQUIRE(result.ok);
  CHECK(shadertoyFaults(result.output).empty());
  CHECK(result.params.at(0).shaderName == "size");
}

TEST_CASE("any valid file of GLSL ES 3.00 gives its functions") {
  const std::string ball = "float ball(vec3 p) { return length(p) - 0.5; }\n";
  for (const std::string& code : std::vector<std::string>{
           ("#define BALL(name, r) float name(vec3 p) { return length(p) - r; }\n"
            "BALL(map, 0.5)\nBALL(ball, map(p))"),
           ("float ball(vec3 p, float r) { return length(p) - r; }\n"
            "float ball(vec3 p) { return ball(p, 0.5); }"),
           "precision mediump float;\nprecision lowp int;\n" + ball,
           "#version 300 es\n#extension GL_OES_standard_derivatives : enable\nprecision highp "
           "float;\nuniform float iTime;\nin vec2 uv;\n"
           "layout(location = 0) out vec4 fragColor;\n" +
               ball + "void main() { fragColor = vec4(ball(vec3(uv, iTime))); }",
           ("// one\rfloat ball(vec3 p);\r#define R /* two\r*/ 0.5\r"
            "float ba\\\rll(vec3 p) { return length(p) - R; }\r"),
           ("#define MODE 2\n#if defined(GL_ES) && MODE * 2 > 4\nmat2 ball(vec3 p) {\n"
            "#elif !defined OTHER\nfloat ball(vec3 p) {\n#else\n{{\n#endif\nreturn p.x; }"),
           ("#define REAL float\nstruct Surface { REAL d; } hit;\n"
            "const REAL[2] sizes = REAL[](1., 2.), trace = sizes;\n"
            "REAL ball(in highp vec3 p) { return trace[0] + hit.d; }")}) {
    const TemporaryFolder folder;
    folder.write("a.glsl", code);
    for (const Target target : {Target::Shadertoy, Target::Webgl, Target::Spirv}) {
      const Result result = compile(
          {folder / "test.sdf", R"(box(1) & field(glsl("a.glsl", "ball"), slope=1))"}, {.target = target});
      INFO(code << '\n' << (result.ok ? "" : result.diagnostics.back().text));
      REQUIRE(result.ok);
      if (target == Target::Shadertoy) CHECK(shadertoyFaults(result.output).empty());
    }
  }
}

TEST_CASE("the user's GLSL has its faults at its own lines, is a dependency, and stays off the CPU") {
  const ShellFolder folder;
  folder.write("good.glsl",
               "float f(vec3 p) { return length(p) - 1.0; }\nmat2 turn(float a) { return mat2(a); }");
  folder.write("bad.glsl", "/* one\ntwo */\nfloat f(vec3 p) {\n  return lenght(p);\n}");
  folder.write("lines.glsl", "#version 300 es\r#define A \\\r1.0\rfloat f(vec3 p) { return B; }");
  folder.write("whole.glsl", "float f(vec3 p) { return length(p) - 1; }");
  folder.write("s.sdf", R"(field(glsl("good.glsl", "f"), bounds=[[-1, -1, -1], [1, 1, 1]], slope=1))");
  for (const auto& [command, says] : std::vector<std::pair<std::string, std::string>>{
           {R"(sdfc -e 'field(glsl("bad.glsl", "f"))')", "bad.glsl:4:3: error: 'lenght'"},
           {R"(sdfc -e 'field(glsl("lines.glsl", "f"))')", "lines.glsl:4:1: error: 'B'"},
           {R"(sdfc -e 'field(glsl("whole.glsl", "f"))')", "write `1.0`"},
           {R"(sdfc -e 'field(glsl("good.glsl", "g"))')", "defines no function `g`"},
           {R"(sdfc -e 'field(glsl("good.glsl", "turn"))')", "cannot call `mat2 turn(float)`"},
           {R"(sdfc -e 'field(p => glsl("good.glsl", "f")(p.x))')", "`float f(vec3)` cannot take"},
           {"echo 0 0 0 | sdfc eval s.sdf", "cannot run the GLSL function `f`"},
           {"sdfc mesh s.sdf -o s.stl", "cannot run the GLSL function `f`"}}) {
    const ShellFolder::Outcome outcome = folder.run(command);
    CAPTURE(command, outcome.err);
    CHECK(outcome.status == 1);
    CHECK(has(outcome.err, says));
  }
  CHECK_FALSE(
      has(folder.run(R"(sdfc -e 'let a = glsl("no.glsl", "a"); let b = glsl("no.glsl", "b"); box(1)')").err,
          "defines no"));
  REQUIRE(folder.run("sdfc s.sdf -o s.glsl --depfile s.d").status == 0);
  CHECK(has(folder.read("s.d"), "good.glsl"));
}

} // namespace sdfc
