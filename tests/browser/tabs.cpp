// `--target tabs` in Chromium, under a host that shares no code with sdfview.

#include "compiler/sdfc.hpp"
#include "runtime/host/files.hpp"
#include "runtime/host/render.hpp"
#include "tests/support/browser.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/crowds.hpp"
#include "tests/support/pictures.hpp"

#include <nlohmann/json.hpp>

#include <set>

using namespace sdfview;

namespace {

/// A frame of one of the shaders. Going from one to another is a recompile.
struct Step {
  std::size_t shader = 0;
  int width = 160, height = 90;
  double time = 1.3;
  bool rewinds = false;
};

std::vector<Image> played(const std::vector<std::string>& shaders, const std::vector<Step>& steps) {
  nlohmann::json job{{"shaders", shaders}};
  for (const auto& [shader, width, height, time, rewinds] : steps)
    job["steps"].push_back(
        {{"shader", shader}, {"width", width}, {"height", height}, {"time", time}, {"rewinds", rewinds}});
  std::string page = "<!doctype html><script>const job = ";
  for (const char c : job.dump()) page += c == '<' ? "\\u003c" : std::string(1, c);
  const std::string text = browser::runPage(
      page + ";\n" + readFile(SDFC_SOURCE_DIR "/tests/browser/site.js") + "</script>", false);
  if (!text.starts_with('[')) throw std::runtime_error(text);
  std::vector<Image> frames;
  for (const auto& digits : nlohmann::json::parse(text))
    frames.push_back(browser::imageFromHex(digits, steps[frames.size()].width, steps[frames.size()].height));
  return frames;
}

/// With one ray a pixel, since drivers differ in which pixels they give more.
sdfc::Result compiled(const sdfc::Input& scene, sdfc::Options options) {
  options.antialias = 1;
  sdfc::Result result = sdfc::compile(scene, options);
  if (!result.ok) throw std::runtime_error(result.diagnostics.back().text);
  return result;
}

} // namespace

TEST_CASE(
    "on the site's rules, tabs are right from the first frame, and after a resize, a rewind or an edit") {
  // The site's buffers declare this name.
  const std::string still = "param outColor = #c84 in [0, 1]\n" + crowds::still + "box(0.3).paint(outColor)";
  const std::vector<std::pair<std::string, std::string>> scenes{
      {still, "1"}, {still, "1.5"}, {crowds::moving, ""}, {crowds::scattered(200), ""}, {crowds::hills, ""}};
  std::vector<std::string> shaders;
  std::vector<sdfc::Result> singles;
  for (const auto& [source, size] : scenes) {
    shaders.push_back(compiled({"s.sdf", source}, {.target = sdfc::Target::Tabs}).output);
    sdfc::Options options;
    if (!size.empty()) options.defines["size"] = size;
    singles.push_back(compiled({"s.sdf", source}, options));
  }
  const std::string unedited = "size = 1.0";
  shaders[1].replace(shaders[1].find(unedited), unedited.size(), "size = 1.5");

  const std::vector<Step> steps{{0},
                                {0},
                                {0, 203, 97},
                                {1, 203, 97},
                                {1},
                                {1, 160, 90, 0, true},
                                {2},
                                {2, 160, 90, 4},
                                {2, 170, 120, 4},
                                {3},
                                {3},
                                {4}};
  const std::vector<Image> frames = played(shaders, steps);
  useHeadlessContext();
  for (std::size_t i = 0; i < steps.size(); ++i) {
    CAPTURE(i);
    const Step& step = steps[i];
    CHECK(differingShare(frames[i],
                         render(Shader(singles[step.shader]), {step.width, step.height, step.time})) < 0.01);
  }
}

TEST_CASE("on the site's rules, an extra in Common may read the inputs") {
  const auto edited = [](std::string code) {
    const std::string empty = "float extra(vec3 p) { return NOTHING; }";
    return code.replace(code.find(empty), empty.size(),
                        "float extra(vec3 p) { return length(p - vec3(iTime, 2, iMouse.x + float(iFrame))) - "
                        "iResolution.y / 200.0; }");
  };
  const sdfc::Input scene{"s.sdf", crowds::scattered(200)};
  const Image frame = played({edited(compiled(scene, {.target = sdfc::Target::Tabs}).output)}, {{}})[0];
  useHeadlessContext();
  const std::string single = compiled(scene, {}).output;
  CHECK(differingShare(frame, render(Shader(edited(single)), {160, 90, 1.3})) < 0.01);
  CHECK(differingShare(frame, render(Shader(single), {160, 90, 1.3})) > 0.02);
}

TEST_CASE("the examples that need tabs draw in WebGL 2 as they do in sdfview") {
  int examples = 0;
  for (const auto& entry : std::filesystem::directory_iterator(SDFC_SOURCE_DIR "/examples/tabs")) {
    CAPTURE(entry.path());
    // A path through glass magnifies each driver's rounding, so paths have a plainer case of their own.
    constexpr auto live = sdfc::Render::Live;
    const sdfc::Result tabs = compiled({entry.path()}, {.target = sdfc::Target::Tabs, .render = live});
    CHECK(tabs.diagnostics.empty());
    useHeadlessContext();
    const Image ours =
        render(Shader(compiled({entry.path()}, {.hostBuffers = true, .render = live})), {160, 90, 1.3});
    CHECK(std::set<Rgb>(ours.pixels.begin(), ours.pixels.end()).size() > 200);
    for (const Image& frame : played({tabs.output}, {{}, {}})) CHECK(differingShare(frame, ours) < 0.01);
    ++examples;
  }
  CHECK(examples >= 2);
}

TEST_CASE("on the site's rules, paths add up as they do in sdfview") {
  const sdfc::Input scene{"s.sdf", "box(1).paint(#c84)\nplane(offset=-1)\nquality(render=\"path\")"};
  const Image fourth = played({compiled(scene, {.target = sdfc::Target::Tabs}).output}, {{}, {}, {}, {}})[3];
  useHeadlessContext();
  const Shader shader(compiled(scene, {.hostBuffers = true}));
  CHECK(differingShare(fourth, render(shader, {160, 90, 1.3}, {.paths = 4})) < 0.01);
  CHECK(differingShare(fourth, render(shader, {160, 90, 1.3}, {.paths = 1})) > 0.1);
}

TEST_CASE("on the site's rules, a still picture goes on improving, and an edit shows within two frames") {
  const sdfc::Input scene{"s.sdf", "param tint = #c84 in [0, 1]\nbox_frame(1, 0.03).paint(tint)\nsun()"};
  const auto tabsWith = [&](const std::string& tint) {
    return sdfc::compile(scene, {.target = sdfc::Target::Tabs, .defines = {{"tint", tint}}}).output;
  };
  const std::string first = tabsWith("[1, 0, 0]");
  std::string edited = first;
  const std::string colour = "tint = vec3(1.0, 0.0, 0.0)";
  edited.replace(edited.find(colour), colour.size(), "tint = vec3(0.0, 1.0, 0.0)");
  std::vector<Step> steps(60);
  steps.insert(steps.end(), {{1}, {1}});
  const std::vector<Image> frames = played({first, edited}, steps);
  useHeadlessContext();
  const auto truth = [&](const std::string& tint) {
    return render(Shader(sdfc::compile(scene, {.defines = {{"tint", tint}}, .antialias = 8})),
                  {160, 90, 1.3});
  };
  const Image red = truth("[1, 0, 0]"), green = truth("[0, 1, 0]");
  CHECK(rmsError(frames[59], red) < 0.5 * rmsError(frames[0], red));
  CHECK(rmsError(frames.back(), green) < 0.4 * rmsError(red, green));
}
