// What programs mean: how they parse, what they compute, and the fields of the shapes that they build.
#include "compiler/library/manual.hpp"
#include "tests/language/helpers.hpp"
#include "tests/support/shell.hpp"

#include <fmt/format.h>

#include <numbers>

namespace sdfc {

using std::numbers::pi;

TEST_CASE("source parses to the expected tree") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"1; 1.; .5; 1e-3; 2.e1; 180deg", "1\n1\n0.5\n0.001\n20\n3.141592653589793"},
      {R"(#f80; #12aBcd; "a\"b\\"; true)", "#ff8800\n#12abcd\n\"a\\\"b\\\\\"\ntrue"},
      {"-2^2", "(- (^ 2 2))"},
      {"2^-3^4", "(^ 2 (- (^ 3 4)))"},
      {"1 - 2 - 3 * 4 % 5", "(- (- 1 2) (% (* 3 4) 5))"},
      {"a or b and not c < d + 1", "(or a (and b (not (< c (+ d 1)))))"},
      {"a | b | (c - d) == e", "(== (| a b (- c d)) e)"},
      {"x.f(a, k=1,).yz[0](b)", "(call (index (. (call f x a (= k 1)) yz) 0) b)"},
      {"2.abs()", "(call abs 2)"},
      {"p => q => if p then 1 else q + 1", "(=> p (=> q (if p 1 (+ q 1))))"},
      {"(a, b) => a; () => 1; (a)", "(=> a b a)\n(=> 1)\na"},
      {"[x for x in a for y in b if c]", "(collect x (for x a) (for y b) (where c))"},
      {"fn f(a, b=2,) = { let c = a; c }", "(fn f (=> a (= b 2) (block (let c a) c)))"},
      {"param n = 20 in [12, 60] step 1", "(param n 20 (list 12 60) 1)"},
      {"letter; format; iffy; nothing; order; step", "letter\nformat\niffy\nnothing\norder\nstep"},
      {"a\n  // why\n\n  /* more\n */ .f()\n | b", "(| (call f a) b)"},
      {"if a\nthen\nb\nelse\nc", "(if a b c)"},
      {"let a =\n1 +\n2", "(let a (+ 1 2))"},
      {"a\n(b)\n[c]\n-d\n.5", "a\nb\n(list c)\n(- d)\n0.5"},
      {"f(a\n- b, [c\n* d])", "(call f (- a b) (list (* c d)))"},
      {"f({ a\n -b })", "(call f (block a (- b)))"},
      {"a /* one line */ + b /* two\nlines */ c // end", "(+ a b)\nc"},
  };
  for (const auto& [source, tree] : cases) {
    INFO(source);
    CHECK(dumped({"test.sdf", source}, Dump::Ast).output == tree + "\n");
  }
}

TEST_CASE("an expression has one value, whether it is worked out while compiling or at run time") {
  const double x = 0.75;
  const std::vector<std::pair<std::string, double>> cases{
      {"-x^2", -x * x},
      {"(-x)^2 + (-x)^3", x * x - x * x * x},
      {"-x % 0.5", 0.25},
      {"([1, 2, 3] * x + 1).zx.x", 3 * x + 1},
      {"vec3([x, 2], 3).r + vec2(x).y + vec4(1, [2, 3], x).w", 3 * x},
      {"[x, 1, 2, 3, 4][0] + len([x, x]) + len([])", x + 2},
      {"[10, 20, 30][floor(x * 2)]", 20},
      {"[[1, 2], [3, 4]][floor(x * 2)].y", 4},
      {"fold(concat([x], range(5)), 0, (a, b) => a * 2 + b)", 32 * x + 26},
      {"fold([x, 2, 3], inf, min)", x},
      {"len(range(0, 2.1, 0.7)) + len(range(5, 0, step=-2)) * 10 + len(range(0))", 33},
      {"[i * j * x for i in range(4) if i > 1 for j in range(i)][4]", 6 * x},
      {"[y => y + i for i in range(3)][1](x)", x + 1},
      {"if x > 0.5 and not x >= 1 or x == 7 then 1 else 2", 1},
      {"if [x, 1] == [0.75, 1] and \"a\" != \"b\" then 1 else 2", 1},
      {"(if x < 0.5 then [1, [2, 3]] else [4, [5, x]])[1].y", x},
      {"{ let sin = 2; let x = x * sin; sin(x) }", std::sin(2 * x)},
      {"{ fn even(n) = if n == 0 then x else odd(n - 1); fn odd(n) = -even(n); even(3) }", -x},
      {"{ fn f(a, b=a + 1, c=5) = a * b + c; x.f(c=1) }", x * (x + 1) + 1},
      {"atan(x) + atan(-x, -1)", 2 * std::atan(x) - pi},
      {"degrees(x) + radians(x) + tau - 90deg", x * 180 / pi + x * pi / 180 + 1.5 * pi},
      {"inversesqrt(x) + distance([x, 0], [0, 1])", 1 / std::sqrt(x) + 1.25},
      {"cross([x, 0, 0], [0, 2, 0]).z + dot([x, 1], [2, 3])", 4 * x + 3},
      {"reflect([1, -x], [0, 1]).y", x},
      {"refract([0.6, -0.8], [0, 1], x).y", -std::sqrt(1 - 0.36 * x * x)},
      {"length(refract([0.6, -0.8], [0, 1], 4 * x))", 0},
      {"faceforward([0, x], [0, 1], [0, 1]).y", -x},
      {"smoothstep(0, 1, x) + step(0.75, x) + clamp(x, 0, 0.5) + mix(2, 4, x)", 0.84375 + 1 + 0.5 + 3.5},
      {"min(3, x, 2) + max([x, 0], 0.5).y", x + 0.5},
      {"#808080.g * x", 0.2158605001 * x},
      {"distance(hsv(x, 1, 1), #8000ff) + distance(hsv(x - 0.25, 0.8, 1), #33ffff)",
       0.2158605001 - 0.2140411405},
      {"random(x, 2) - random([0.75, 2])", 0},
      {"fbm(x, octaves=1) - noise([0.75, 0, 0])", 0},
  };
  for (const auto& [expression, expected] : cases)
    for (const std::string variable : {"0.75", "time"}) {
      INFO(expression << " with x = " << variable);
      CHECK(fieldAt(fmt::format("let x = {}\nfield(p => {})", variable, expression), {}, {.time = x}) ==
            Approx(expected).margin(1e-8));
    }
}

TEST_CASE("shapes have the fields that the manual gives") {
  struct Case {
    std::string source;
    Vec3 point;
    double field;
  };
  const std::string bead = "sphere(0.5).translate(2, 0, 0)";
  const std::vector<Case> cases{
      {"sphere(1)\n[[sphere(1).translate(5, 0, 0)], []]", {7, 0, 0}, 1},
      {"box(1, 2, 3)", {0, 5, 0}, 3},
      {"box_frame(1, 2, 3, 0.1)", {1, 2, 4}, 1},
      {"let offset = 0.25; sphere(1).offset(offset)", {2, 0, 0}, 0.75},
      {"sphere(2) - sphere(1)", {0, 0, 0}, 1},
      {"sphere(2) & plane(normal=[0, 5, 0], offset=1)", {0, 2, 0}, 1},
      {"union([]) | sphere(1)", {2, 0, 0}, 1},
      {"smin(sphere(1), [sphere(1)], 0.4)", {2, 0, 0}, 0.9},
      {"smin(sphere(1), sphere(1), k=0.6, kind=\"cubic\")", {2, 0, 0}, 0.9},
      {"morph(sphere(1), sphere(3), 0.25)", {2, 0, 0}, 0.5},
      {bead + ".rotate_z(90deg)", {0, 2, 0}, -0.5},
      {bead + ".rotate_y(90deg)", {0, 0, -2}, -0.5},
      {bead + ".rotate(90deg, 90deg, 90deg)", {0, 0, -2}, -0.5},
      {bead + ".rotate_about([3, 3, 3], 120deg)", {0, 2, 0}, -0.5},
      {bead + ".scale(-2)", {-4, 0, 0}, -1},
      {bead + ".scale(2, 0.5, 1)", {4, 0, 0}, -0.25},
      {bead + ".mirror([-2, 0, 0])", {-2, 0, 0}, -0.5},
      {bead + ".flip([1, 0, 0])", {2, 0, 0}, 3.5},
      {bead + ".symmetry([-1, 0, 0])", {2, 0, 0}, 3.5},
      {bead + ".repeat_radial(4)", {0, 0, 2}, -0.5},
      {"sphere(1).elongate(2, 0, 0).shell(0.5)", {3, 0, 0}, -0.25},
      {"circle(0.5).translate(2, 0).rotate(90deg).scale(1, 2).extrude(1)", {0, 4, 0}, -0.5},
      {"rect(1, 2).revolve(offset=5)", {0, 3, 5}, 1},
      {"circle(1).warp(p => [1, 0]).displace(p => len(p)).extrude(9)", {4, 0, 0}, 2},
      {"tube([[0, 0, 0], [2, 0, 0], [2, 2, 0]], 0.5)", {3, 1, 0}, 0.5},
      {"field(p => p.y, bounds=[[1, -1, -1], [3, 1, 1]])", {5, -0.5, 0}, 2},
      {"sphere(0.25).repeat([1, 0, 0], count=2)", {2, 0, 0}, 1.25},
      {"repeat(c => sphere(0.1 * (c.x + 1)), [1, 0, 0], count=3)", {1, 0, 0}, -0.3},
      {"repeat(a => repeat(b => sphere(0.1 + 0.1 * a.x + 0.2 * b.y), [0, 2, 0], count=2), [2, 0, 0], "
       "count=2)",
       {1, 1, 0},
       -0.4},
      {"if time > 1 then sphere(1) else sphere(2)", {0, 0, 0}, -1},
      {"[sphere(r + 1) for r in range(7)][time * 1.3]", {0, 0, 0}, -3},
      {"[sphere(1), sphere(2)][time * 9]", {0, 0, 0}, -2},
  };
  for (const auto& [source, point, field] : cases) {
    INFO(source);
    CHECK(fieldAt(source, point, {.time = 2}) == Approx(field).margin(1e-9));
  }
}

TEST_CASE("materials are chosen and mixed") {
  const Scene scene =
      sceneOf("let glow = material(color=[1, 0.5, 0], emission=2, metallic=1)\n"
              "sphere(1).paint((p, n) => if n.y > 0 then glow else mix(glow, [0, 0, 1], 0.25))");
  FieldEvaluator evaluator(scene, {});
  const auto channel = [&](double y, Channel which) {
    return Vec3(evaluator.material({0, y, 0}, {0, y, 0}).at(static_cast<int>(which)));
  };
  CHECK(channel(1, Channel::Emission) == Vec3(2, 1, 0));
  CHECK(channel(-1, Channel::Color) == Vec3(0.75, 0.375, 0.25));
  CHECK(channel(-1, Channel::Metallic).x == 0.75);
}

TEST_CASE("a ranged param stays live unless it decides structure") {
  const std::vector<std::pair<std::string, bool>> cases{
      {"sphere(n)", true},
      {"if n > 2 then sphere(1) else box(1)", true},
      {"[sphere(1), box(1)][n]", true},
      {"sphere(0.1).repeat_radial(n).repeat([1, 1, 1], count=[n, inf, 1])", true},
      {"assert(n > 0); sphere(n)", true},
      {"[sphere(i) for i in range(n)]", false},
      {"[sphere(i) for i in range(9) if i < n]", false},
      {"fn f(d) = if d <= 0 then sphere(1) else f(d - 1) | f(d - 1).scale(2)\nf(n)", false},
      {"fn f(d) = d == 0 or f(d - 1)\nif f(n) then sphere(1) else box(1)", false},
      {"sphere(1); if n > 2 then [box(1)] else []", false},
      {"sphere(if n > 4 then [1][7] else 1)", false},
      {"field(p => fbm(p, octaves=n))", false},
      {"smin(sphere(1), box(1), k=1, kind=[\"exp\", \"root\"][n - 3])", false},
  };
  for (const auto& [source, live] : cases) {
    INFO(source);
    const Scene scene = sceneOf("param n = 3 in [1, 5] step 1\nparam r = 1 in [0, 2]\nsphere(r)\n" + source);
    CHECK(scene.params[0].live == live);
    CHECK(scene.params[1].live);
  }
}

TEST_CASE("params of every type can be set") {
  const Input input{"test.sdf",
                    "param r = 1\nparam on = true\nparam at = [0, 0, 0] in [-1, [1, 2, 3]]\n"
                    "param tint = #fff\n(if on then sphere(r) else box(r)).translate(at).paint(tint)"};
  const Result result =
      dumped(input, Dump::Scene, {{"r", "90deg"}, {"on", "false"}, {"at", "[0, 2, 1]"}, {"tint", "#f00"}});
  REQUIRE(result.params.size() == 4);
  CHECK(result.params[0].value == std::vector{pi / 2});
  CHECK_FALSE(result.params[0].live);
  CHECK(result.params[1].type == Param::Type::Boolean);
  CHECK(result.params[1].value == std::vector{0.0});
  CHECK(result.params[2].high == std::vector{1.0, 2.0, 3.0});
  CHECK(result.params[2].value == std::vector{0.0, 2.0, 1.0});
  CHECK(result.params[3].type == Param::Type::Color);

  CHECK(errorOf(dumped(input, Dump::Scene, {{"tnit", "1"}})).help == "did you mean `tint`?");
  CHECK(has(errorOf(dumped(input, Dump::Scene, {{"at", "[2, 0, 0]"}})).message, "outside the range"));
  CHECK(errorOf(dumped(input, Dump::Scene, {{"on", "1"}})).message == "`on` must be a boolean");
  CHECK(has(errorOf(dumped(input, Dump::Scene, {{"r", "0,5"}})).help, "0.5"));
  CHECK(errorOf(dumped(input, Dump::Scene, {{"r", ""}})).message == "expected one value");
}

TEST_CASE("an import brings names, and nothing else") {
  const ShellFolder folder;
  std::filesystem::create_directory(folder / "parts");
  folder.write("parts/size.sdf", "param size = 2 in [1, 3]\nlet hidden = 1");
  folder.write("parts/ball.sdf",
               "import \"size.sdf\"\nlet k = 1\nfn ball() = sphere(size * k)\nbox(9)\ncamera()");
  const auto run = [&](std::string_view source) { return dumped({folder.write("main.sdf", source)}); };

  const Result result =
      run("let k = 5\nball()\nimport \"parts/ball.sdf\"\nimport \"parts/../parts/ball.sdf\"\ncamera()");
  CHECK(result.output == run("param size = 2 in [1, 3]\nsphere(size)").output);
  CHECK(result.files.size() == 3);
  CHECK(run("import \"parts/ball.sdf\"; import \"parts/size.sdf\"; ball()").params.size() == 1);
  CHECK(errorOf(run("import \"parts/ball.sdf\"; sphere(hidden)")).message == "unknown name `hidden`");

  folder.write("other.sdf", "let k = 2");
  CHECK(run("import \"other.sdf\"; import \"parts/ball.sdf\"; ball()").ok);
  CHECK(
      has(errorOf(run("import \"other.sdf\"; import \"parts/ball.sdf\"; sphere(k)")).message, "two imports"));
  folder.write("loop.sdf", "import \"main.sdf\"");
  CHECK(has(errorOf(run("import \"loop.sdf\"")).message, "cycle"));
  CHECK(has(errorOf(run("import \"parts\"")).message, "Is a directory"));
  const Result missing = run("import \"gone.sdf\"");
  CHECK(errorOf(missing).column == 8);
  CHECK(missing.files.back() == folder.path / "gone.sdf");
}

TEST_CASE("the reference page is current") {
  INFO("run: ./dev sdfc doc --markdown > docs/builtins.md");
  CHECK((contentsOf(SDFC_SOURCE_DIR "/docs/builtins.md") == manualPage()));
}

} // namespace sdfc
