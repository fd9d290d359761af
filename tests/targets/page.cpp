#include "compiler/sdfc.hpp"
#include "runtime/host/render.hpp"
#include "tests/support/browser.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/crowds.hpp"

#include <nlohmann/json.hpp>

namespace {

const std::string scene = R"(// </script><b id="injected"> <!-- & "quoted" 한글
param radius = 0.3 in [0.1, 0.8]
param shift = [1, 0, 0] in [-1, 1]
param tint = #e33 in [0, 1]
param big = false
camera(position=[0, 0, 5], target=[0, 0, 0], fov=40deg)
sphere(radius).translate(shift).paint(tint)
box(if big then 0.7 else 0.5).translate(-1, 0, 0.5)
)";

// A user's actions. Frames are called for by hand, so that the test waits for none.
const std::string user = R"(<script>
(async () => {
  const picture = document.querySelector("canvas"), answer = {};
  picture.style = "width: 160px; height: 90px";
  let now = 0;
  const look = () => { for (let i = 0; i < 3; i++) nextFrame(now += 1000); return pixelsOf(picture.getContext("webgl2")); };
  const point = (type, clientX) => picture.dispatchEvent(new PointerEvent(type, {clientX, clientY: 40, bubbles: true}));
  answer.first = look();

  const inputs = document.querySelectorAll("input");
  for (const [i, change] of [[0, {value: 0.75}], [2, {value: 0.5}], [4, {value: "#3366cc"}], [5, {checked: true}]])
    Object.assign(inputs[i], change).dispatchEvent(new Event("input"));
  answer.slid = look();

  point("pointerdown", 100); point("pointermove", 60); point("pointerup", 60); point("pointermove", 0);
  picture.dispatchEvent(new WheelEvent("wheel", {deltaY: 600}));
  answer.turned = look();

  navigator.clipboard.writeText = async text => { answer.copied = text; };
  [...document.querySelectorAll("button")].find(button => button.textContent === "Copy for Shadertoy").click();
  answer.title = document.title;
  answer.text = document.querySelector("pre").textContent;
  answer.injected = document.querySelectorAll("b, img").length;
  answer.fetched = performance.getEntriesByType("resource").length;
  finish(JSON.stringify(answer));
})();
</script>)";

const std::string slider = R"(<script>
{
const picture = document.querySelector("canvas"), answer = [];
for (const [width, size] of [[120, 1], [160, 1], [160, 1.5]]) {
  picture.style = `width: ${width}px; height: 90px`;
  Object.assign(document.querySelector("input"), {value: size}).dispatchEvent(new Event("input"));
  for (let i = 0; i < 3; i++) nextFrame(1000 * (3 * answer.length + i + 1));
  answer.push(pixelsOf(picture.getContext("webgl2")));
}
finish(JSON.stringify(answer));
}
</script>)";

nlohmann::json answerOf(const sdfc::Result& page, const std::string& script) {
  REQUIRE(page.ok);
  std::string html = page.output + script;
  html.insert(html.find("<script"),
              "<script>let nextFrame; requestAnimationFrame = f => { nextFrame = f; };</script>");
  const std::string text = browser::runPage(html);
  CAPTURE(text.substr(0, 200));
  REQUIRE(nlohmann::json::accept(text));
  return nlohmann::json::parse(text);
}

sdfview::Image pictureOf(const std::string& shader) {
  sdfview::useHeadlessContext();
  return render(sdfview::Shader(shader), {.width = 160, .height = 90});
}

} // namespace

TEST_CASE("the page draws, slides, orbits and copies, and keeps the user's text as text") {
  const std::string name = "<img src=x> & 'a'.sdf";
  const auto answer = answerOf(sdfc::compile({name, scene}, {.target = sdfc::Target::Html}), user);

  const auto shown = [&](const char* key) { return browser::imageFromHex(answer[key], 160, 90); };
  const auto expected = [&](const sdfc::Options& options) {
    return pictureOf(sdfc::compile({name, scene}, options).output);
  };
  const std::map<std::string, std::string> edits{
      {"radius", "0.75"}, {"shift", "[1, 0.5, 0]"}, {"tint", "#36c"}, {"big", "true"}};
  const sdfview::Image slid = expected({.defines = edits});
  CHECK(differingShare(shown("first"), expected({})) < 0.005);
  CHECK(differingShare(shown("first"), slid) > 0.03);
  CHECK(differingShare(shown("slid"), slid) < 0.005);
  CHECK(differingShare(pictureOf(answer["copied"]), slid) < 0.005);
  CHECK(differingShare(shown("turned"),
                       expected({.defines = edits,
                                 .camera = "position=[10, 0, 0], target=[0, 0, 0], fov=40deg"})) < 0.005);
  CHECK(answer["title"].get<std::string>() == name);
  CHECK(answer["text"].get<std::string>() == scene);
  CHECK(answer["injected"].get<int>() == 0);
  CHECK(answer["fetched"].get<int>() == 0);
}

TEST_CASE("the page runs a scene's buffers and textures, through a resize and a slider") {
  const sdfc::Result page = sdfc::compile({"s.sdf", crowds::still}, {.target = sdfc::Target::Html});
  CHECK(page.output.find("sdfcTables") != std::string::npos);
  const auto answer = answerOf(page, slider);
  for (const auto& [at, size] : {std::pair{1, "1"}, {2, "1.5"}})
    CHECK(differingShare(
              browser::imageFromHex(answer[at], 160, 90),
              pictureOf(sdfc::compile({"s.sdf", crowds::still}, {.defines = {{"size", size}}}).output)) <
          0.01);
}

TEST_CASE("the page adds up paths while it rests") {
  const sdfc::Input room{"s.sdf", "sphere(1).paint(material(transmission=1))\nlight(sphere(0.5).translate(2, "
                                  "2, 0), 9)\nplane(offset=-1)\n"
                                  "post(bloom=1)\nquality(render=\"path\")"};
  const auto answer = answerOf(sdfc::compile(room, {.target = sdfc::Target::Html}), R"(<script>
{
const picture = document.querySelector("canvas");
picture.style = "width: 160px; height: 90px";
for (let i = 1; i <= 9; i++) nextFrame(1000 * i);
finish(JSON.stringify([pixelsOf(picture.getContext("webgl2")), document.getElementById("paths").textContent]));
}
</script>)");
  CHECK(answer[1].get<std::string>() == "8 paths a pixel");
  sdfview::useHeadlessContext();
  const sdfview::Shader shader(sdfc::compile(room, {.hostBuffers = true}));
  const auto apart = [&](int paths) {
    return differingShare(browser::imageFromHex(answer[0], 160, 90),
                          render(shader, {160, 90}, {.paths = paths}));
  };
  CHECK(apart(8) < 0.02);
  CHECK(apart(1) > 0.1);
}
