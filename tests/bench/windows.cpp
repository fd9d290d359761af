#include "tests/bench/windows.hpp"

#include "compiler/glsl/print.hpp"
#include "runtime/host/files.hpp"
#include "runtime/host/process.hpp"
#include "runtime/host/program.hpp"
#include "tests/bench/report.hpp"
#include "tests/support/folder.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bench {
namespace {

double linkSeconds(const std::string& name, const std::string& shader) {
  const char* timer = std::getenv("SDFC_LINK_TIMER");
  if (!timer) throw std::runtime_error("--windows needs the tools that `./dev bench` sets up");
  const TemporaryFolder folder;
  const std::string vertex =
                        folder.write("vertex", "#version 300 es\nvoid main() { gl_Position = vec4(0); }\n"),
                    fragment = folder.write("fragment", std::string(sdfview::shadertoyHeader()) + shader);
  if (sdfview::Process({"wine", timer, vertex, fragment}, folder / "seconds", folder / "errors").wait() != 0)
    throw std::runtime_error(
        fmt::format("{} does not compile for Windows: {}", name, sdfview::readFile(folder / "errors")));
  return std::stod(sdfview::readFile(folder / "seconds"));
}

struct Row {
  std::string name;
  double byDefault, withOneRay;
  std::size_t slots;
};

} // namespace

void printWindowsTimes(const std::vector<Heat>& heats, const Settings& settings) {
  std::vector<Row> rows;
  for (const Heat& heat : heats) {
    if (!heat.scene) continue;
    sdfc::Options usual = optionsOf(settings);
    usual.antialias = 0;
    const std::string shader = outputOf(sdfc::compile(*heat.scene, usual));
    rows.push_back({heat.name, linkSeconds(heat.name, shader),
                    linkSeconds(heat.name, shaderOf(*heat.scene, settings)), sdfc::arraySlotsIn(shader)});
  }
  std::ranges::sort(rows, std::greater(), &Row::byDefault);
  const Table table({"Default s", "One ray s", "Array slots"});
  for (const auto& [name, byDefault, withOneRay, slots] : rows)
    table.print(name,
                {fmt::format("{:.1f}", byDefault), fmt::format("{:.1f}", withOneRay), std::to_string(slots)});
}

} // namespace bench
