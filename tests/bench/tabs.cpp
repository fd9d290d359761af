#include "tests/bench/tabs.hpp"

#include "runtime/host/context.hpp"
#include "runtime/host/shadertoy_json.hpp"
#include "tests/bench/report.hpp"

namespace bench {

void printTabs(const std::vector<Heat>& heats, const Settings& settings) {
  const Table table(
      {"Tabs ms", "One tab ms", "Gain", "-O0 ms", "Speed-up", "Differ", "Buffers", "First ms", "Host ms"});
  sdfview::useHeadlessContext();
  for (const Heat& heat : heats) {
    if (!heat.scene) continue;
    sdfc::Options forTabs = optionsOf(settings), forHost = forTabs;
    forTabs.target = sdfc::Target::Tabs;
    forHost.hostBuffers = true;
    const sdfc::Result tabs = sdfc::compile(*heat.scene, forTabs);
    std::deque<sdfview::Shader> built;
    built.emplace_back(sdfview::parseShadertoyJson(outputOf(tabs), heat.name).passes);
    built.emplace_back(shaderOf(*heat.scene, settings));
    built.emplace_back(sdfc::compile(*heat.scene, forHost));
    for (const Entry& rival : heat.rivals)
      built.emplace_back(sdfview::parseShadertoyJson(rival.shader, rival.name).passes);
    const std::optional<std::string> plain = affordablePlainShaderOf(heat, settings);
    if (plain) built.emplace_back(*plain);
    const std::vector<Measured> measured = race(built, settings.method);

    const auto printRow = [&](const std::string& name, std::size_t entry, const std::string& buffers,
                              const std::string& host) {
      const double seconds = measured[entry].frameSeconds, single = measured[1].frameSeconds;
      built[entry].rewind();
      const double first =
          secondsOf([&] { render(built[entry], settings.method.inputs); }, settings.method.cpuTime);
      table.print(name,
                  {milliseconds(seconds), milliseconds(single), ratio(single / seconds),
                   plain ? milliseconds(measured.back().frameSeconds) : "",
                   plain ? ratio(measured.back().frameSeconds / seconds) : "",
                   differing(heat.name + "-tabs", measured[entry].image, "one", measured[1].image, settings),
                   buffers, milliseconds(first), host});
    };
    printRow(heat.name, 0, std::to_string(std::max<std::size_t>(tabs.tabs.size(), 2) - 2),
             milliseconds(measured[2].frameSeconds));
    for (std::size_t i = 0; i < heat.rivals.size(); ++i) printRow("  " + heat.rivals[i].name, 3 + i, "", "");
  }
}

} // namespace bench
