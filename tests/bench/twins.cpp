#include "tests/bench/twins.hpp"

#include "tests/bench/report.hpp"
#include "tests/bench/truth.hpp"

namespace bench {

void printTwins(const std::vector<Heat>& heats, const Settings& settings) {
  const Table table({"Frame ms", "Twin ms", "Ratio", "Differ", "Wrong"});
  std::vector<double> ratios;
  for (const Heat& heat : heats) {
    if (!heat.scene) continue;
    const std::vector<Measured> both = race({shaderOf(*heat.scene, settings), heat.twin}, settings.method);
    const Measured &ours = both[0], &twin = both[1];
    ratios.push_back(ours.frameSeconds / twin.frameSeconds);
    const std::optional<Faults> faults = faultsOf(heat, settings);
    table.print(heat.name,
                {milliseconds(ours.frameSeconds), milliseconds(twin.frameSeconds), ratio(ratios.back()),
                 differing(heat.name, ours.image, "twin", twin.image, settings),
                 faults ? percentage(faults->total()) : ""});
  }
  if (ratios.size() > 1) table.print("Geometric mean", {"", "", ratio(geometricMean(ratios))});
}

} // namespace bench
