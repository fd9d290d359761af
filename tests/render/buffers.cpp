// Shaders that work in buffers, against one tab and against the CPU's field.

#include "runtime/host/shadertoy_json.hpp"
#include "tests/render/oracles.hpp"
#include "tests/support/crowds.hpp"

#include <regex>

using namespace sdfc;
using sdfview::Passes, sdfview::Shader;

namespace {

constexpr int width = 160, height = 90;
const std::string lettering = "text(\"Buffers\").extrude(0.2)";
/// Otherwise a still scene takes one more buffer, to add up in.
const Options oneRay{.antialias = 1};

Passes tabsOf(const std::string& source, Options options = {}) {
  options.target = Target::Tabs;
  sdfview::useHeadlessContext();
  return sdfview::parseShadertoyJson(shaderOf(source, options), "test.json").passes;
}

int buffersIn(const Passes& passes) {
  return static_cast<int>(
      std::ranges::count_if(passes.buffers, [](const auto& pass) { return pass.has_value(); }));
}

sdfview::Image frameOf(const Shader& shader, int columns = width, int rows = height, double time = testTime) {
  return render(shader, {columns, rows, time});
}

/// The first frames of a new shader, for Shadertoy and for our own hosts, against the single tab's.
void checkAgainstOneTab(const std::string& source, Options options = {}) {
  CAPTURE(source);
  Options plain = options;
  plain.form = Form::Auto;
  const sdfview::Image expected = pictureOf(source, plain, width, height);
  const Passes tabs = tabsOf(source, options);
  options.hostBuffers = true;
  const Shader site(tabs), host(compile({"test.sdf", source}, options));
  for (const Shader* shader : {&site, &host}) {
    const sdfview::Image picture = frameOf(*shader);
    CHECK(differingShare(picture, expected) <= 0.005);
    CHECK(differingPatches(picture, expected) == 0);
    // These read what a buffer copied from itself.
    for (int later = 0; later < 2; ++later) CHECK(frameOf(*shader).pixels == picture.pixels);
  }
}

/// As `checkMap`, for the `map` of the Image tab.
void checkMapOfTabs(const std::string& source, Options options) {
  options.target = Target::Tabs;
  const Scene scene = plainSceneOf(source);
  const Planned planned = plannedOf(source, options);
  const double band = ExprEvaluator(planned.scene, testInstant)(planned.plan.look.now.band).x, margin = 3e-3;
  FieldEvaluator field(scene, testInstant);
  oracle::Dice dice;
  const std::vector<Vec3> points = samplePoints(field, scene.root, dice, width);
  Passes tabs = tabsOf(source, options);
  tabs.image.code =
      "#define mainImage unusedImage\n" + tabs.image.code +
      "#undef mainImage\nuniform vec3 points[160];\n"
      "void mainImage(out vec4 c, vec2 xy) { c = vec4(xy.y < 1.0 ? map(points[int(xy.x)]) : 0.0); }";
  const Shader shader(tabs);
  for (std::size_t i = 0; i < points.size(); ++i)
    shader.set(fmt::format("points[{}]", i), std::array{points[i].x, points[i].y, points[i].z});
  const sdfview::FloatImage values = renderFloats(shader, {width, height, testTime});
  std::string wrong;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double truth = field.field(points[i]), map = values.pixels[i][0];
    const bool isRight = std::abs(truth) < 0.7 * band ? std::abs(map - truth) < margin
                         : truth < 0
                             ? map < 0
                             : map > 0 && !overstates(field, scene.root, points[i], map, dice, margin);
    if (!isRight) wrong += fmt::format("at {}: {} and not {}\n", textOf(points[i]), map, truth);
  }
  CAPTURE(source, band);
  CHECK_THAT(wrong, Catch::Equals(""));
}

std::string replaced(std::string text, const std::string& pattern, const std::string& with) {
  std::smatch found;
  const std::string start = text.substr(0, 20'000);
  REQUIRE(std::regex_search(start, found, std::regex(pattern)));
  return text.replace(found.position(), found.length(), with);
}

} // namespace

TEST_CASE("pruned cells keep the field and the picture of every kind of group") {
  const std::array folds{
      "union(?).rotate_y(0.3)", "smin(sphere(0.5), ?, box(0.3).translate(1, 1, 0), k=0.15)",
      "subtract(box(2.2, 0.7, 2.2), ?)", "ssub(box(2.2, 0.7, 2.2).paint(#4a8), ?, k=0.08)"};
  const std::array members{"box(0.05 + 0.2 * r(3), 0.15, 0.1).rotate(9 * r(4), 9 * r(5), "
                           "0).translate(spot).paint([r(6), r(7), 0.1])",
                           "(if i % 2 == 0 then sphere(0.1 + 0.1 * r(3)) else capsule([0, 0, 0], [0.3 * "
                           "sin(time + r(3)), 0.2, 0], 0.07)"
                           ".rotate_y(time * r(5))).translate(spot * [sin(time + 9 * r(4)), 1, "
                           "1]).paint([r(6), 0.5 + 0.5 * sin(time + r(7)), 0.1])"};
  for (const char* fold : folds)
    for (const char* member : members) {
      const std::string source = crowds::of(fold, member, 40);
      REQUIRE(plannedOf(source, {.target = Target::Tabs, .form = Form::Pruned}).takes("pruned"));
      checkAgainstOneTab(source, {.form = Form::Pruned});
      checkMapOfTabs(source, {.form = Form::Pruned});
    }
}

TEST_CASE("a cell with more shapes than its list holds loses none") {
  // Most stand far apart, so the lists are short, and the last 60 meet at the time of the test.
  const std::string source = crowds::of(
      "smin(?, k=0.05)",
      "sphere(0.1 + 0.02 * r(3)).translate([0, 1, 0] + (spot - [0, 0.8, 0]) * "
      "(1 - (if i < 60 then 0.01 else 0.85) * smoothstep(1, 1.37, time))).paint([r(4), r(5), 0.2])",
      120);
  checkAgainstOneTab(source, {.form = Form::Pruned});
  checkMapOfTabs(source, {.form = Form::Pruned});
}

TEST_CASE("cells follow shapes that gather in a corner of their range, and leave out a distant one") {
  const std::string drift = "spot + 0.2 * sin(time + [9 * r(4), r(5), 5 * r(6)])";
  for (const auto& [fold, place] :
       {std::pair{"smin(?, k=0.05)", "(" + drift + ") * (1 + 80 * smoothstep(5, 9, time))"},
        {"union(?)", "(if i == 9 then [500, 0, 0] else [0, 0, 0]) + " + drift}}) {
    const std::string source = crowds::of(fold, "sphere(0.04 + 0.02 * r(3)).translate(" + place + ")", 600);
    CAPTURE(source);
    Passes tabs = tabsOf(source, {.view = View::Evals});
    tabs.image.code.insert(0, "#define RAW_EVALS\n");
    const sdfview::FloatImage counts = renderFloats(Shader(tabs), {width, height, testTime});
    double evals = 0;
    for (const auto& pixel : counts.pixels) evals += pixel[0];
    CHECK(evals / (width * height) > 5);
    // In one cell, each of a pixel's ten or more steps would read them all.
    CHECK(evals / (width * height) < 3 * 600);
    checkMapOfTabs(source, {});
  }
}

TEST_CASE("several groups share the buffers") {
  const std::string source =
      crowds::still + "smin([sphere(0.1 + 0.05 * random(i)).translate(2 * sin(i + time), 2 + random(i, 1), "
                      "2 * cos(1.7 * i - time)) for i in range(1100)], k=0.05).paint(#39f)";
  const Planned planned = plannedOf(source, {.target = Target::Tabs});
  CHECK(std::ranges::count(planned.plan.nodes, std::string_view("pruned"), &PlanNode::form) == 2);
  checkMapOfTabs(source, {});
}

TEST_CASE("the planner takes the buffers that pay, and they keep the picture") {
  for (const auto& [source, buffers] :
       {std::pair{crowds::still, 4}, {crowds::moving, 4}, {crowds::scattered(200), 2}, {lettering, 1}}) {
    CAPTURE(source);
    CHECK(buffersIn(tabsOf(source, oneRay)) == buffers);
    checkAgainstOneTab(source);
  }
  const Result plain = compile({"test.sdf", "sphere(1)"}, {.target = Target::Tabs, .antialias = 1});
  REQUIRE(plain.tabs.size() == 1);
  CHECK(plain.tabs[0].code == shaderOf("sphere(1)", oneRay));
}

TEST_CASE("lists by columns keep the shadows and the occlusion under any lights") {
  // The last crowd is so dense that most lists overflow.
  for (const auto& [count, lights] : {std::pair{200, "sun(direction=[1, 0.4, 0.3], softness=0.1)"},
                                      {200, "param height = 1 in [0.2, 2]\nsun(direction=[0, height, "
                                            "0])\nsun(direction=[1, 1, 1], softness=0.4)"},
                                      {200, "sun(direction=[cos(time), 1, 0])\nlamp(position=[0, 2, 0])"},
                                      {1500, "sun()"}}) {
    const std::string source = crowds::scattered(count) + lights;
    REQUIRE(plannedOf(source, {.target = Target::Tabs}).says("by columns"));
    checkAgainstOneTab(source, oneRay);
  }
}

TEST_CASE("a baked field keeps the picture, and only a still one is baked") {
  const auto rock = [](const std::string& shift) {
    return "param bend = 0.2 in [0, 0.3]\nplane(offset=-0.9)\nbox(0.8, 0.5, 0.02).warp(p => bend * [fbm(p "
           "+ " +
           shift + " + i, octaves=3) for i in [0, 7, 19]])";
  };
  CHECK(!plannedOf(rock("time"), {.target = Target::Tabs}).says("baked"));
  CHECK(!plannedOf(rock("1")).says("baked"));
  for (const std::string& source :
       {rock("1"), rock("2") + ".rotate_y(time).translate(0, 0.2 * sin(time), 0)"}) {
    REQUIRE(plannedOf(source, {.target = Target::Tabs}).says("a field is baked"));
    checkAgainstOneTab(source, oneRay);
    // Its cells are then many times as wide as the slab is thick.
    CHECK(differingShare(frameOf(Shader(tabsOf(source, oneRay)), 32, 18), pictureOf(source, oneRay, 32, 18)) <
          0.01);
  }
}

TEST_CASE("tabs are right on any canvas that has the pixels that they ask for") {
  for (const std::string& source : {crowds::still, crowds::moving, crowds::scattered(200), lettering}) {
    // A tiny canvas is all edges, where rounding decides which pixels get more rays.
    const Passes tabs = tabsOf(source, oneRay);
    const Shader shader(tabs), single(shaderOf(source, oneRay));
    std::smatch asked;
    const std::string heading = tabs.image.code.substr(0, 400);
    REQUIRE(std::regex_search(heading, asked, std::regex(R"(canvas of ([\d,]+) pixels)")));
    const int least = std::stoi(std::regex_replace(asked.str(1), std::regex(","), ""));
    REQUIRE(least < 1200);
    for (const auto& [columns, rows] : {std::pair{127, 71}, {63, 36}, {30, (least + 29) / 30}, {least, 1}}) {
      CAPTURE(source, columns, rows);
      const sdfview::Image expected = frameOf(single, columns, rows);
      for (int frame = 0; frame < 2; ++frame)
        CHECK(differingShare(frameOf(shader, columns, rows), expected, 32) <= 0.005);
    }
  }
}

TEST_CASE("an extra that reads the time moves in every pass") {
  const std::string empty = R"(\(vec3 p\) \{ return NOTHING; )",
                    moving = "(vec3 p) { return length(p - vec3(iTime - 1.0, 1.5, 2)) - 0.4; ";
  Passes tabs = tabsOf(crowds::hills);
  REQUIRE(buffersIn(tabs) == 2);
  tabs.common = replaced(tabs.common, empty, moving);
  const Shader shader(tabs), single(replaced(shaderOf(crowds::hills, {}), empty, moving));
  CHECK(differingShare(frameOf(shader), frameOf(shader, width, height, 2.2)) > 0.02);
  CHECK(differingShare(frameOf(shader), frameOf(single), 32) <= 0.005);
}

TEST_CASE("paths of a moving scene add up once its time is held, and start again when an extra moves") {
  const std::string scene =
      "sphere(1).translate(sin(time), 0, 0)\nplane(offset=-1)\ncamera(position=[0, 1, 6])";
  const auto after = [](const Passes& tabs, std::initializer_list<double> times) {
    const Shader shader(tabs);
    for (const double time : times) shader.drawBuffers({48, 27, time});
    return renderImagePass(shader, {48, 27, std::rbegin(times)[0]}).pixels;
  };
  Passes tabs = tabsOf(scene, {.render = Render::Path});
  CHECK(tabs.image.code.find("HELD_TIME") < tabs.image.code.find("\n\n"));
  const auto converged = after(tabs, {2, 2, 2});
  CHECK(after(tabs, {0, 1, 2}) != converged);
  tabs.common = replaced(tabs.common, "HELD_TIME = -1.0", "HELD_TIME = 2.0");
  CHECK(after(tabs, {0, 1, 5}) == converged);

  Passes still = tabsOf("sphere(1)", {.render = Render::Path});
  still.common = replaced(still.common, "return NOTHING; ", "return length(p - iTime) - 0.5; ");
  CHECK(after(still, {0, 1}) == after(still, {1}));
}

TEST_CASE("a ray that a cone starts is no more often wrong than one that starts at the eye") {
  const std::string from = "position=[2.2, 1.7, 3.4], target=[0, 0.5, 0]";
  const std::string hills = crowds::hills + "quality(antialias=1)";
  for (const auto& [source, camera] : {std::pair{hills, from + ", fov=100deg"},
                                       {hills, "position=[4, 3, 6], target=[0, 0.5, 0], ortho=true"},
                                       {crowds::hills + "quality(antialias=2)", from}}) {
    CAPTURE(source, camera);
    const Passes tabs = tabsOf(source, {.camera = camera});
    REQUIRE(buffersIn(tabs) == 1);
    // Either ray may pass a crest that is steeper than was measured, which those of -O0 cannot.
    const sdfview::Image truth = pictureOf(source, {.optimize = false, .camera = camera}, width, height),
                         single = pictureOf(source, {.camera = camera}, width, height),
                         coned = frameOf(Shader(tabs));
    for (const int threshold : {8, 60})
      CHECK(differingShare(coned, truth, threshold) <= differingShare(single, truth, threshold) + 0.0002);
  }
}

TEST_CASE("a table that fills several buffers reads as it does from a texture") {
  const std::string source = crowds::scattered(9000);
  const Result tabs = compile({"test.sdf", source}, {.target = Target::Tabs});
  CHECK(tabs.diagnostics.empty());
  CHECK(tabs.tabs.size() >= 5);
  CHECK(tabs.tabs.back().code.find("[](") == std::string::npos);
  sdfview::useHeadlessContext();
  CHECK(frameOf(Shader(tabs)).pixels ==
        frameOf(Shader(compile({"test.sdf", source}, {.hostBuffers = true}))).pixels);
  checkMapOfTabs(source, {});
}

TEST_CASE("the frame after a resize, a rewind or a jump in time is that of a new shader") {
  for (const std::string& source : {crowds::still, crowds::moving}) {
    const Shader played(tabsOf(source)), fresh(tabsOf(source));
    const auto check = [&](int columns, int rows, double time) {
      CAPTURE(source, columns, rows, time);
      fresh.rewind();
      CHECK(frameOf(played, columns, rows, time).pixels == frameOf(fresh, columns, rows, time).pixels);
    };
    check(200, 120, 0);
    check(200, 120, 5);
    check(257, 90, 5);
    check(160, 131, 5);
    // The canvas shrinks and grows back between two frames.
    played.resize(160, 20);
    check(160, 131, 5);
    played.rewind();
    check(160, 131, 0);
  }
}

TEST_CASE("buffers are filled again for an edited param or another scene, and for nothing less") {
  Passes tabs = tabsOf(crowds::still);
  auto playing = std::make_unique<Shader>(tabs);
  const auto recompiled = [&] {
    auto next = std::make_unique<Shader>(tabs);
    next->takeBuffersFrom(*playing);
    playing = std::move(next);
    return frameOf(*playing);
  };
  const sdfview::Image first = frameOf(*playing);

  tabs.common = replaced(tabs.common, "size = 1.0", "size = 1.5");
  const sdfview::Image larger = recompiled();
  CHECK(differingShare(larger, first) > 0.05);
  checkSameShapes(larger, pictureOf(crowds::still, {.defines = {{"size", "1.5"}}}, width, height));

  // A table that is kept is not read from its code again.
  tabs.buffers[0]->code = replaced(tabs.buffers[0]->code, R"(words\[\d \* i / 4\])", "words[0]");
  CHECK(recompiled().pixels == larger.pixels);
  tabs.common = replaced(tabs.common, "VERSION = 0x\\w+", "VERSION = 1u");
  CHECK(differingShare(recompiled(), larger) > 0.05);

  // The tabs of another scene are pasted one by one, the last buffer first.
  const Passes other = tabsOf(replaced(crowds::still, R"(r\(2\))", "r(12)"));
  tabs.common = other.common;
  tabs.image = other.image;
  for (int i = 3; i >= 0; --i) {
    tabs.buffers.at(i) = other.buffers.at(i);
    recompiled();
  }
  CHECK(frameOf(*playing).pixels == frameOf(Shader(other)).pixels);
}

TEST_CASE("a host's slider refills the buffers that depend on it") {
  sdfview::useHeadlessContext();
  const Shader shader(compile({"test.sdf", crowds::still}, {.hostControls = true, .hostBuffers = true}));
  frameOf(shader, 40, 20);
  shader.set("size", std::array{1.5});
  checkSameShapes(frameOf(shader), pictureOf(crowds::still, {.defines = {{"size", "1.5"}}}, width, height));
}
