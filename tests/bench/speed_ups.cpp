#include "tests/bench/speed_ups.hpp"

#include "tests/bench/report.hpp"
#include "tests/bench/shader_park.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <cmath>

namespace bench {
namespace {

struct Row {
  std::string name, frame, plainFrame, speedUp, differing, normals, driver, compiler, evals;

  void printIn(const Table& table) const {
    table.print(name, {frame, plainFrame, speedUp, differing, normals, driver, compiler, evals});
  }
};

Row timingRow(const Entry& entry, const Measured& measured, const Measured* plain, const Settings& settings) {
  Row row{.name = entry.name, .frame = milliseconds(measured.frameSeconds)};
  if (plain) {
    row.plainFrame = milliseconds(plain->frameSeconds);
    row.speedUp = ratio(plain->frameSeconds / measured.frameSeconds);
  }
  if (settings.compile)
    row.driver = fmt::format("{:.2f}", measured.compileSeconds ? *measured.compileSeconds
                                                               : coldCompileSeconds(entry.shader));
  return row;
}

std::string countsOf(const sdfc::Input& scene, const Settings& settings) {
  const auto mean = [&](sdfc::View view, const char* macro) {
    return meanCount(shaderOf(scene, settings, view), macro, settings.method);
  };
  return fmt::format("{:.0f}", mean(sdfc::View::Evals, "RAW_EVALS")) +
         (settings.steps ? fmt::format(" ({:.1f} steps)", mean(sdfc::View::Steps, "RAW_STEPS")) : "");
}

void runHeat(const Heat& heat, const Settings& settings, const Table& table) {
  std::vector<Entry> entries;
  double compiler = INFINITY;
  bool hasPlain = false;
  if (heat.scene) {
    Entry& ours = entries.emplace_back(Entry{heat.name});
    for (int round = 0; round < settings.method.rounds; ++round)
      compiler = std::min(compiler, secondsOf([&] { ours.shader = shaderOf(*heat.scene, settings); },
                                              settings.method.cpuTime));
    if (!settings.draw) return Row{.name = heat.name, .compiler = milliseconds(compiler)}.printIn(table);
    if (auto shader = affordablePlainShaderOf(heat, settings)) {
      hasPlain = true;
      entries.push_back({"  -O0", std::move(*shader)});
    }
  }
  const std::size_t firstRival = entries.size();
  if (settings.shaderPark && heat.scene && !heat.shaderPark.empty())
    entries.push_back({"  Shader Park", withShaderPark(plainShaderOf(*heat.scene), heat.shaderPark), true});
  for (const Entry& rival : heat.rivals) entries.push_back({"  " + rival.name, rival.shader});

  std::vector<std::string> shaders(entries.size());
  std::transform(entries.begin(), entries.end(), shaders.begin(),
                 [](const Entry& entry) { return entry.shader; });
  const std::vector<Measured> measured = race(shaders, settings.method);
  const Measured* plain = hasPlain ? &measured[1] : nullptr;

  if (heat.scene) {
    Row row = timingRow(entries[0], measured[0], plain, settings);
    row.compiler = milliseconds(compiler);
    if (plain) row.differing = differing(heat.name, measured[0].image, "O0", plain->image, settings);
    if (plain && settings.normals) {
      const auto both = pictures({shaderOf(*heat.scene, settings, sdfc::View::Normals),
                                  plainShaderOf(*heat.scene, sdfc::View::Normals)},
                                 settings.method);
      row.normals = differing(heat.name + "-normals", both[0], "O0", both[1], settings);
    }
    if (settings.evals) row.evals = countsOf(*heat.scene, settings);
    row.printIn(table);
    if (plain && settings.plainCompile) timingRow(entries[1], *plain, plain, settings).printIn(table);
  }
  for (std::size_t i = firstRival; i < entries.size(); ++i) {
    Row row = timingRow(entries[i], measured[i], plain, settings);
    if (plain && entries[i].samePicture)
      row.differing = differing(heat.name + "-rival", measured[i].image, "O0", plain->image, settings);
    row.printIn(table);
  }
}

} // namespace

void printSpeedUps(const std::vector<Heat>& heats, const Settings& settings) {
  const Table table(
      {"Frame ms", "-O0 ms", "Speed-up", "Differ", "Normals", "Driver s", "sdfc ms", "Evals/px"});
  for (const Heat& heat : heats) runHeat(heat, settings, table);
}

} // namespace bench
