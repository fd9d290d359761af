#include "tests/bench/measure.hpp"

#include "runtime/host/canvas.hpp"
#include "runtime/host/files.hpp"
#include "runtime/host/process.hpp"
#include "tests/support/browser.hpp"
#include "tests/support/folder.hpp"

#include <epoxy/gl.h>

#include <chrono>
#include <cmath>
#include <ctime>

namespace bench {

using namespace sdfview;

namespace {

/// Reading the picture back would take a GPU longer than drawing it.
void drawAndWait(const Shader& shader, const Inputs& inputs) {
  shader.draw(inputs);
  glFinish();
}

} // namespace

double secondsOf(const std::function<void()>& work, bool cpuTime) {
  const auto start = std::chrono::steady_clock::now();
  const std::clock_t ticks = std::clock();
  work();
  if (cpuTime) return double(std::clock() - ticks) / CLOCKS_PER_SEC;
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::vector<Measured> race(const std::vector<std::string>& shaders, const Method& method) {
  std::vector<Measured> results;
  if (method.chromium) {
    for (const browser::Drawn& drawn : browser::draw(shaders, method.inputs, method.rounds).shaders) {
      if (!drawn.error.empty()) throw std::runtime_error(drawn.error);
      results.push_back({drawn.image, drawn.frameSeconds, drawn.compileSeconds - drawn.frameSeconds});
    }
    return results;
  }
  useHeadlessContext();
  std::deque<Shader> built;
  for (const std::string& source : shaders) built.emplace_back(source);
  return race(built, method);
}

std::vector<Measured> race(const std::deque<Shader>& built, const Method& method) {
  std::vector<Measured> results;
  results.reserve(built.size());
  for (const Shader& shader : built) results.push_back({render(shader, method.inputs), INFINITY});
  const Canvas canvas(method.inputs.width, method.inputs.height);
  canvas.bind(0, method.inputs.height);
  // Quick frames get more rounds, because noise is a larger share of them.
  double spent = 0;
  for (int round = 0; round < method.rounds || (round < 15 * method.rounds && spent < 0.7 * method.rounds);
       ++round)
    for (std::size_t i = 0; i < built.size(); ++i) {
      const double seconds = secondsOf([&] { drawAndWait(built[i], method.inputs); }, method.cpuTime);
      results[i].frameSeconds = std::min(results[i].frameSeconds, seconds);
      spent += seconds;
    }
  return results;
}

std::vector<Image> pictures(const std::vector<std::string>& shaders, const Method& method) {
  Method once = method;
  once.rounds = 0;
  std::vector<Image> images;
  for (Measured& result : race(shaders, once)) images.push_back(std::move(result.image));
  return images;
}

std::string rendererOf(const Method& method) {
  if (method.chromium) return browser::draw({}, method.inputs).renderer;
  useHeadlessContext();
  return rendererName();
}

double compileSeconds(const std::string& shader) {
  setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
  setenv("__GL_SHADER_DISK_CACHE", "0", 1);
  useHeadlessContext();
  return secondsOf([&] { render(Shader(shader), {.width = 4, .height = 4}); });
}

double coldCompileSeconds(const std::string& shader) {
  const TemporaryFolder folder;
  const std::string self = std::filesystem::read_symlink("/proc/self/exe");
  if (Process({self, "--compile-only", folder.write("shader.glsl", shader)}, folder / "seconds").wait() != 0)
    throw std::runtime_error("the driver could not compile a shader");
  return std::stod(readFile(folder / "seconds"));
}

double meanCount(const std::string& shader, const std::string& macro, const Method& method) {
  useHeadlessContext();
  const FloatImage counts = renderFloats(Shader("#define " + macro + "\n" + shader), method.inputs);
  double sum = 0;
  for (const auto& pixel : counts.pixels) sum += pixel[0];
  return sum / double(counts.pixels.size());
}

} // namespace bench
