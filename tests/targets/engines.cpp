// Runs the commands and the code of docs/engines.md.

#include "compiler/glsl/spirv.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"
#include "tests/targets/hosts.hpp"

#include <fmt/format.h>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <cstring>
#include <iterator>

namespace {

using sdfc::ShellFolder;

/// The page's fenced block in that language, after `skipped` others.
std::string documented(const std::string& language, int skipped = 0) {
  const std::string page = sdfc::contentsOf(SDFC_SOURCE_DIR "/docs/engines.md"),
                    fence = "```" + language + "\n";
  std::size_t start = 0;
  for (int i = 0; i <= skipped; ++i) {
    start = page.find(fence, start);
    REQUIRE(start != std::string::npos);
    start += fence.size();
  }
  return page.substr(start, page.find("```", start) - start);
}

std::string outputOf(const ShellFolder& folder, const std::string& script) {
  const auto [status, out, err] = folder.run("set -e\n" + script);
  CAPTURE(script, out, err);
  REQUIRE(status == 0);
  return out;
}

std::vector<double> numbersIn(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<double>(stream), {}};
}

struct EngineScene {
  std::string name, text;
  /// The same moment and params, for its function and for `sdfc eval`.
  std::string arguments, evalOptions;
  /// Further from the surface, a group that is culled may give less than the distance.
  double exactWithin = INFINITY;
};

std::vector<EngineScene> engineScenes() {
  return {{"blob", documented("sdf"), "0.75, 0.625, float3(-0.5, 0.25, 0.0)",
           "--time 0.75 -D size=0.625 -D 'corner=[-0.5, 0.25, 0]'"},
          {"crowd",
           "[sphere(0.1 + 0.001 * i).translate(1.3 * [sin(i * 1.7), sin(i * 2.3), cos(i * 0.7)]) "
           "for i in range(150)]",
           "0.0", "", 0.2},
          {"word", "text(\"Bag\", size=1.5).extrude(1)", "0.0", ""},
          {"toy",
           "param hollow = false\nlet ball = box(0.8).rotate_y(time).translate(mouse.x, time % 0.5, 0)\n"
           "if hollow then ball.shell(0.3) else ball",
           "1.25, float4(25.0, 50.0, 1.0, 1.0), float3(100.0, 100.0, 1.0), true",
           "--time 1.25 --mouse 0.25,0.5 -D hollow=true"}};
}

constexpr int side = HostFrame::size - HostFrame::margin, pointsEach = side * side / 5;

/// Writes `probe.hlsl` and `probe.metal`, whose `probe(i)` is each scene's distance at its points in turn,
/// and then the documented ray's length.
void writeProbes(const ShellFolder& folder) {
  std::string code = "float probe(int i) {\n"
                     "  float3 p = float3(i * 37 % 101, i * 53 % 103, i * 71 % 107) / 32.0 - 1.625;\n";
  for (int index = 0; const EngineScene& scene : engineScenes()) {
    folder.write(scene.name + ".sdf", scene.text);
    outputOf(folder, index == 0 ? documented("sh") : fmt::format("sdfc-engine {0}.sdf {0}", scene.name));
    code += fmt::format("  if (i < {}) return {}_map(p, {});\n", ++index * pointsEach, scene.name,
                        scene.arguments);
  }
  code += "  return traceBlob(float3(0.5, 0.0, 3.0), float3(0.0, 0.0, -1.0), 0.5235988);\n}\n";
  for (const std::string language : {"hlsl", "metal"}) {
    std::string includes;
    for (const EngineScene& scene : engineScenes())
      includes += fmt::format("#include \"{}.{}\"\n", scene.name, language);
    folder.write("probe." + language, fmt::format("{}{}{}", includes, documented("hlsl"), code));
    CHECK_THAT(folder.read("blob." + language), Catch::Contains(documented("c")));
    CHECK_THAT(folder.read("crowd." + language), Catch::Contains("uint"));
  }
}

void checkProbes(const ShellFolder& folder, const std::vector<double>& probed) {
  REQUIRE(probed.size() == std::size_t{side} * side);
  constexpr double tolerance = 0.002;
  for (int first = 0; const EngineScene& scene : engineScenes()) {
    std::string points;
    for (int i = first; i < first + pointsEach; ++i)
      points += fmt::format("{} {} {}\n", i * 37 % 101 / 32.0 - 1.625, i * 53 % 103 / 32.0 - 1.625,
                            i * 71 % 107 / 32.0 - 1.625);
    folder.write("points", points);
    const std::vector<double> exact = numbersIn(
        outputOf(folder, fmt::format("sdfc eval {}.sdf {} <points", scene.name, scene.evalOptions)));
    REQUIRE(exact.size() == pointsEach);
    int inside = 0, wrong = 0;
    for (int i = 0; i < pointsEach; ++i) {
      inside += exact[i] < 0;
      const double distance = probed[first + i];
      wrong +=
          !(distance < exact[i] + tolerance && distance > std::min(exact[i], scene.exactWithin) - tolerance);
    }
    CAPTURE(scene.name);
    CHECK(inside > 20);
    CHECK(wrong == 0);
    first += pointsEach;
  }
  // The ray goes through the ball's centre, and the box is too far to blend.
  CHECK(std::abs(probed.back() - 2.5) < tolerance);
}

/// The pixel shader in that file, as SPIR-V.
std::string compiledHlsl(const ShellFolder& folder, const std::string& file) {
  outputOf(folder, "glslangValidator -D -V -Od -S frag -e main -o hlsl.spv " + file);
  const std::string bytes = folder.read("hlsl.spv");
  std::vector<std::uint32_t> words(bytes.size() / sizeof(std::uint32_t));
  std::memcpy(words.data(), bytes.data(), bytes.size());
  // glslang copies a table at each read, which Mesa is slow to compile.
  words = sdfc::withoutTableCopies(words);
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(std::uint32_t)};
}

} // namespace

TEST_CASE("engines: the maps of four scenes share an HLSL shader, and agree with eval") {
  const ShellFolder folder;
  writeProbes(folder);
  folder.write("main.hlsl", fmt::format(R"(#include "probe.hlsl"
    float4 main(float4 at : SV_Position) : SV_Target {{
      int2 pixel = int2(at.xy) - {};
      uint bits = uint((probe(pixel.y * {} + pixel.x) + 8.0) * 1048576.0);
      return float4(bits >> 16, (bits >> 8) & 255, bits & 255, 255) / 255.0;
    }})",
                                        HostFrame::margin, side));
  const sdfview::Image image = drawWithVulkan({compiledHlsl(folder, "main.hlsl")});
  std::vector<double> probed;
  for (int y = HostFrame::margin; y < HostFrame::size; ++y)
    for (int x = HostFrame::margin; x < HostFrame::size; ++x) {
      const sdfview::Rgb bits = image.at(x, y);
      probed.push_back((bits[0] << 16 | bits[1] << 8 | bits[2]) / 1048576.0 - 8);
    }
  checkProbes(folder, probed);
}

TEST_CASE("engines: in Metal, run as C++, they do so too") {
  const ShellFolder folder;
  writeProbes(folder);
  folder.write("main.cpp", fmt::format(R"(#include <cstdio>
    #include "probe.metal"
    int main() {{ for (int i = 0; i < {}; ++i) std::printf("%.7f\n", probe(i)); }})",
                                       side * side));
  // C++ has no swizzles, and no overloads for other address spaces.
  checkProbes(folder, numbersIn(outputOf(folder, R"(
    sed -Ei 's/\.[xyzw]{2,4}\b/&()/g; /simd\.h/d; /^ +device T& operator/,/^};/c};' *.metal
    c++ -std=c++20 -fsingle-precision-constant -Werror=attributes -I ')" SDFC_SOURCE_DIR
                                                 R"(/tests/targets/metal' main.cpp -o probe
    ./probe)")));
}

TEST_CASE("engines: the whole shader draws the same picture after it has been HLSL") {
  const ShellFolder folder;
  folder.write("blob.sdf", documented("sdf"));
  outputOf(folder, documented("sh", 1));
  CHECK_THAT(folder.read("picture.hlsl"), Catch::Contains("cbuffer SdfcFrame : register(b0)"));
  CHECK(outputOf(
            folder,
            R"(grep -cE '^fragment \w+ main0\(constant SdfcFrame& \w+ \[\[buffer\(0\)\]\]' picture.metal)") ==
        "1\n");

  HostFrame frame{
      folder.read("picture.spv"), glm::lookAt(glm::vec3(1, 2, 4), glm::vec3(0), glm::vec3(0, 1, 0)),
      glm::scale(glm::mat4(1), glm::vec3(1, -1, 1)) * glm::perspectiveZO(0.8F, 1.0F, 0.1F, 50.0F)};
  const sdfview::Image atRest = drawWithVulkan(frame);
  frame.time = 1;
  const sdfview::Image direct = drawWithVulkan(frame);
  frame.fragmentShader = compiledHlsl(folder, "picture.hlsl");
  const auto pixelsUnlikeDirect = [&](const sdfview::Image& image) {
    int count = 0;
    for (int y = 0; y < image.height; ++y)
      for (int x = 0; x < image.width; ++x) count += std::abs(image.at(x, y)[1] - direct.at(x, y)[1]) > 2;
    return count;
  };
  CHECK(pixelsUnlikeDirect(atRest) > 1000);
  CHECK(pixelsUnlikeDirect(drawWithVulkan(frame)) < 5);
}

TEST_CASE("engines: a refused scene or name is explained, and leaves the files as they were") {
  const auto [command, status, message] = GENERATE(table<std::string, int, std::string>(
      {{"typo.sdf kept", 1, "did you mean `sphere`?"},
       {SDFC_SOURCE_DIR "/examples/pulse.sdf kept", 1, "reads a channel"},
       {"typo.sdf missing/kept", 1, "there is no folder"},
       {"typo.sdf kept.hlsl", 2, "with no extension"},
       {"typo.sdf", 2, "usage:"}}));
  const ShellFolder folder;
  folder.write("typo.sdf", "spere(1)");
  folder.write("kept.hlsl", "old");
  const ShellFolder::Outcome outcome = folder.run("sdfc-engine " + command);
  CHECK(outcome.status == status);
  CHECK_THAT(outcome.err, Catch::Contains(message));
  CHECK(folder.read("kept.hlsl") == "old");
}
