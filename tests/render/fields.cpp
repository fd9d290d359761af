// The GPU's functions against the CPU's unoptimized field.

#include "tests/render/oracles.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/random_scene.hpp"

using namespace sdfc;

namespace {

/// The field and the material of `--target map`, near the surface. Returns how many points it checked.
std::size_t checkSurface(const std::string& source, Options options, double margin) {
  options.target = Target::Map;
  const Scene scene = plainSceneOf(source);
  FieldEvaluator field(scene, testInstant);
  oracle::Dice dice;
  auto points = samplePoints(field, scene.root, dice, 200);
  std::erase_if(points, [&](Vec3 p) { return std::abs(field.field(p)) > 0.05; });
  if (points.empty()) return 0;
  const auto values =
      valuesAt(shaderOf(source, options),
               "Surface s = surface(p, vec3(0.36, 0.48, 0.8));"
               "result = vec4(s.color + 2.0 * s.emission, s.roughness + 2.0 * s.metallic + 4.0 * s.mirror);",
               points);
  // Where two differently painted parts are equally near, rounding decides between them.
  std::size_t wrong = 0;
  std::string example;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const MaterialValue m = field.material(points[i], {0.36, 0.48, 0.8});
    const Vec4 truth(Vec3(2.0 * m[4] + m[0]), m[1].x + 2 * m[2].x + 4 * m[3].x),
        got(values[i][0], values[i][1], values[i][2], values[i][3]);
    if (glm::distance(truth, got) < margin) continue;
    ++wrong;
    example = fmt::format("at {}: {} and not {}", textOf(points[i]), textOf(got), textOf(truth));
  }
  CAPTURE(source, options.optimize, example, points.size());
  CHECK(wrong <= points.size() / 40);
  return points.size();
}

std::string randomGroup(const std::string& fold, const std::string& member, unsigned seed) {
  SceneMaker maker(seed);
  std::string members;
  for (int i = 0; i < 20; ++i) {
    const Vec3 at = maker.dice.point(2, 3);
    std::string text = member;
    for (std::size_t mark = 0; (mark = text.find('?')) != std::string::npos;)
      text.replace(mark, 1, fmt::format("{:.3f}", maker.dice.between(0.2, 0.45)));
    members += fmt::format("{}.translate({:.3f}, {:.3f}, {:.3f}),\n", text, at.x, 0.3 + at.y / 8, at.z);
  }
  return fmt::format(fmt::runtime(fold), "[" + members + "]") +
         "\nplane(offset=-0.6)\ncamera(position=[2, 4, 4], target=[0, 0, 0])";
}

/// The shader of `source`, with `from` replaced, draws `equal` only once its culling is off.
void checkEditedByHand(const std::string& source, std::string_view from, std::string_view to,
                       const std::string& equal) {
  const auto replaced = [](std::string text, std::string_view old, std::string_view fresh) {
    REQUIRE(text.find(old) != std::string::npos);
    return text.replace(text.find(old), old.size(), fresh);
  };
  const sdfview::Image wanted = pictureOf(equal, {.view = View::Normals}, 320, 180);
  const auto patchesOf = [&](const std::string& shader) {
    return differingPatches(render(sdfview::Shader(shader), {320, 180, testTime}), wanted);
  };
  const std::string edited = replaced(shaderOf(source, {.view = View::Normals}), from, to);
  CHECK(patchesOf(edited) > 20);
  CHECK(patchesOf(replaced(edited, "CULLING = true", "CULLING = false")) == 0);
}

} // namespace

TEST_CASE("on random scenes, the GPU's map agrees with the CPU") {
  for (unsigned seed = 0; seed < 60; ++seed)
    for (const bool optimize : {false, true})
      checkMap(SceneMaker(seed).scene(), {.optimize = optimize}, 1e-3);
}

TEST_CASE("on random lettering, loops and sweeps, the GPU agrees with the CPU") {
  for (unsigned seed = 0; seed < 60; ++seed) {
    const std::string source = SceneMaker(seed).formulaScene();
    checkMap(source, {.optimize = false}, 1e-3);
    CAPTURE(source);
    if (seed < 20) checkSameShapes(pictureOf(source, {}), pictureOf(source, {.optimize = false}));
  }
}

TEST_CASE("functions that the shader keeps give the field, the paint and the picture of their calls") {
  int kept = 0;
  for (unsigned seed = 0; seed < 50; ++seed) {
    const std::string source = SceneMaker(seed).functionScene();
    kept += shaderOf(source, {}).find("float part(vec3 p, ") != std::string::npos &&
            shaderOf(source, {}).find("float part2(") == std::string::npos;
    checkMap(source, {}, 1e-3);
    checkSurface(source, {}, 0.01);
    CAPTURE(source);
    if (seed < 25) checkSameShapes(pictureOf(source, {}), pictureOf(source, {.optimize = false}));
  }
  CHECK(kept > 25);
}

TEST_CASE("a table of calls gives the field, the paint and the picture of its calls") {
  for (const char* fold : {"union({})", "smin({}, k=0.2)", "subtract(box(2.2, 0.3, 2.2), {})"}) {
    const std::string source = "fn part(r, turn, tint) = (ellipsoid(r, 0.3, 0.2) | torus(r, "
                               "0.05).translate(y=r)).rotate_x(9 * turn).paint(tint)\n" +
                               randomGroup(fold, "part(?, ?, [?, ?, 0.1])", 3);
    CAPTURE(source);
    REQUIRE(shaderOf(source, {}).find("row.value") != std::string::npos);
    // No ray needs the field inside a solid, so there a cutter's box may stand in for it.
    checkMap(source, {}, 1e-3, !std::string_view(fold).starts_with("subtract"));
    checkMap(source, {.target = Target::Map}, 1e-3);
    checkSurface(source, {}, 0.01);
    checkSameShapes(pictureOf(source, {}), pictureOf(source, {.optimize = false}));
  }
}

TEST_CASE("with CULLING off, a row that is moved in a plain table is drawn whole") {
  const auto sceneWith = [](const char* x) {
    return fmt::format("[ellipsoid(0.3, 0.2, 0.1).translate(if i == 7 then {} else i % 6 - 2.5, 1, floor(i / "
                       "6) - 2.5) for i in range(36)]\n"
                       "camera(position=[0, 8, 9], target=[0, 0, 0])",
                       x);
  };
  checkEditedByHand(sceneWith("-1.25"), "vec4(-1.25, 1, ", "vec4(4.25, 1, ", sceneWith("4.25"));
}

TEST_CASE("with CULLING off, a shape that is moved in the shader is drawn whole") {
  const auto sceneWith = [](const char* x) {
    std::string source = fmt::format("let ball = sphere(0.3).translate({}, 0.77, 0).paint(#d33)\n", x);
    for (int i = 0; i < 9; ++i)
      source += fmt::format(
          "smin(ellipsoid(0.2, 0.3, 0.1), {}(0.15).translate(y=0.3), k=0.1).translate({}, 0.3, {})\n",
          std::array{"sphere", "box", "octahedron"}.at(i % 3), i % 3 - 1, i / 3 - 1);
    return source + "smin(ball, box(0.1).translate(-1, 0.7, 0), k=0.1)\ncamera(position=[0, 3, 7], "
                    "target=[0, 0.5, 0])";
  };
  checkEditedByHand(sceneWith("-0.9"), "vec3(-0.9, 0.77", "vec3(2.4, 0.77", sceneWith("2.4"));
}

TEST_CASE("whole powers are right for a negative base") {
  for (int exponent = 2; exponent <= 17; ++exponent) {
    const std::string shader = shaderOf(fmt::format("field(p => p.x^{}, slope=1)", exponent), {});
    CHECK(valuesAt(shader, "result = vec4(map(p));", {{-1.5, 0, 0}})[0][0] ==
          Approx(std::pow(-1.5, exponent)).epsilon(1e-4));
  }
}

TEST_CASE("text and fillets are marched without holes") {
  checkAgainstTinySteps(R"(text("Bag\n&8", size=0.9).extrude(0.1))", {}, 1.1, {0.3, -0.2, -1});
  checkAgainstTinySteps(
      R"(smin(box(0.8, 0.05, 0.6).translate(z=0.55), box(0.8, 0.5, 0.05).translate(y=0.45), k=0.3, kind="fillet"))",
      {0, 0.4, 0.5}, 1.1, {-1, -0.4, -0.6});
}

TEST_CASE("the user's GLSL gives the field that it says") {
  const TemporaryFolder folder;
  const std::string file = folder.write(
      "own.glsl", "float map(vec2 p, int n, bool on) { return on ? p.x * float(n) + p.y : 0.0; }");
  const std::string source = fmt::format(R"(field(p => glsl("{}", "map")(p.xy, 3, p.z > 0), slope=1))", file);
  const auto values = valuesAt(shaderOf(source, {}), "result = vec4(map(p));", {{1, 2, 3}, {1, 2, -3}});
  CHECK(values[0][0] == Approx(5));
  CHECK(values[1][0] == 0);
}

TEST_CASE("on random scenes, the GPU's materials agree with the CPU") {
  // Some random scenes have no surface near the origin.
  int checked = 0;
  for (unsigned seed = 0; seed < 150; ++seed)
    if (const std::string source = SceneMaker(seed).scene(); source.find("paint") != std::string::npos)
      checked += checkSurface(source, {.optimize = seed % 4 != 0}, 0.01) >= 20;
  CHECK(checked >= 40);
}

TEST_CASE("on random scenes, optimizing keeps the picture") {
  for (unsigned seed = 0; seed < 40; ++seed) {
    const std::string source = SceneMaker(seed).scene();
    const View view = seed % 2 ? View::Normals : View::Shaded;
    CAPTURE(seed, source);
    checkSameShapes(pictureOf(source, {.view = view}), pictureOf(source, {.optimize = false, .view = view}));
  }
}

TEST_CASE("every form of a group keeps its field, its paint and its picture") {
  const std::array folds{"union({})", "smin({}, k=0.25)", "subtract(box(2.2, 0.3, 2.2), {})",
                         "ssub(box(2.2, 0.3, 2.2).paint(#4a8), {}, k=0.1)"};
  const std::array members{"box(?, ?, ?).rotate(9 * ?, 9 * ?, 0).paint([2 * ?, ?, 0.1])",
                           "sphere(?).translate(? * sin(time + 9 * ?), 0, 0)",
                           "(cylinder(?, ?).paint([?, 0.1, ?]) - sphere(?).translate(0.2, 0.3, 0))"};
  std::map<std::string, Form> forms = formNames();
  forms.erase("auto");
  forms.erase("flat");
  // It needs buffers, and buffers.cpp tests it.
  forms.erase("pruned");
  std::map<Form, int> taken;
  unsigned seed = 0;
  for (const char* fold : folds)
    for (const char* member : members) {
      const std::string source = randomGroup(fold, member, ++seed);
      const sdfview::Image plain = pictureOf(source, {.optimize = false});
      for (const auto& [name, form] : forms) {
        if (!plannedOf(source, {.form = form}).takes(name)) continue;
        ++taken[form];
        CAPTURE(source, name);
        checkMap(source, {.form = form}, 2e-3);
        CHECK(checkSurface(source, {.form = form}, 0.03) >= 20);
        checkSameShapes(pictureOf(source, {.form = form}), plain);
      }
    }
  for (const auto& [name, form] : forms) {
    CAPTURE(name);
    CHECK(taken[form] >= 3);
  }
}

TEST_CASE("a masked slab keeps its paint") {
  const std::string source = "box(2, 0.05, 2).paint(#fd4)\nsphere(0.3).translate(1, 0.4, 0).paint(#22f)\n"
                             "sphere(0.3).translate(-1, 0.4, 0).paint(#f22)";
  REQUIRE(plannedOf(source, {.form = Form::Masks}).takes("masks"));
  CHECK(differingShare(pictureOf(source, {.form = Form::Masks}), pictureOf(source, {.optimize = false})) <
        0.005);
}

TEST_CASE("a long scene that is called from one place keeps its picture") {
  const std::string blend = "smin([(if i % 2 == 0 then box(0.2) else sphere(0.25)).rotate(i, i, 0)"
                            ".translate(3 * random(i) - 1.5, random(i, 1), 3 * random(i, 2) - 1.5)"
                            ".paint([random(i, 3), 0.4, 0.2]) for i in range(50)], k=0.1)\n";
  for (const char* rest : {"", "plane(offset=-0.3).paint(material(color=#ccc, reflect=0.4))",
                           "plane(offset=-0.3)\nsun()\nlamp(position=[2, 3, 0])\nquality(ao_samples=8)",
                           "box(0.5, 0.8, 0.1).twist(4).translate(0, 1.5, 0)",
                           "cylinder(0.2, 0.2).repeat([2, 0, 2]).translate(0, -0.5, 0)"}) {
    const std::string source = blend + rest;
    CAPTURE(rest);
    REQUIRE(plannedOf(source, {.form = Form::Masks}).plan.oneCall);
    checkSameShapes(pictureOf(source, {.form = Form::Masks}), pictureOf(source, {.optimize = false}));
  }
}

TEST_CASE("many sines of time are as exact as a few") {
  const std::string source = "[sphere(0.3).translate(i + 0.2 * sin(i * time), cos(7 * i - time), 0) "
                             "for i in range(-15, 15)]";
  REQUIRE_THAT(shaderOf(source, {.form = Form::Flat}), Catch::Contains("cosine("));
  checkMap(source, {.form = Form::Flat}, 1e-5);
}

TEST_CASE("packing moves no surface, in a wide scene with tiny parts") {
  const std::string source = "[box(0.01 + 0.01 * random(i)).rotate(i, 2 * i, 0).translate(400 * random(i, 1) "
                             "- 200, random(i, 2), 400 * random(i, 3) - 200) for i in range(150)]";
  const Scene scene = plainSceneOf(source);
  FieldEvaluator field(scene, testInstant);
  Bounds bounds(scene, {});
  std::vector<Vec3> points;
  for (const ShapeId part : scene.graph[scene.root].children)
    points.emplace_back(glm::vec3(bounds.of(part).centre() + Vec3(0.012, 0.01, -0.008)));
  for (const Form form : {Form::Auto, Form::Tree, Form::Grid}) {
    const auto values = valuesAt(shaderOf(source, {.form = form}), "result = vec4(map(p));", points);
    double worst = 0;
    for (std::size_t i = 0; i < points.size(); ++i)
      worst = std::max(worst, std::abs(values[i][0] - field.field(points[i])));
    CAPTURE(form);
    // A hundredth of the smallest part's width.
    CHECK(worst < 2e-4);
  }
}

TEST_CASE("long blends that are painted by a loop keep their paint") {
  const std::string source = "fn bush(j) = smin(cylinder(0.1, 0.6).paint(#531), [sphere(0.15 + 0.1 * "
                             "random(i, j)).translate(random(i, j, 1), "
                             "random(i, j, 2), random(i, j, 3)).paint([random(i), 0.1 * j, 0.2]) for i in "
                             "range(30 + j)], box(0.2), k=0.1)\n"
                             "[bush(j).translate(j - 3, 0, j % 2) for j in range(6)]";
  REQUIRE(plannedOf(source).any([](const PlanNode& node) { return node.paintRows != nullptr; }));
  CHECK(checkSurface(source, {}, 0.03) >= 20);
  checkSameShapes(pictureOf(source, {}), pictureOf(source, {.optimize = false}));
}
