#include "tests/bench/edges.hpp"

#include "tests/bench/report.hpp"
#include "tests/support/pictures.hpp"

namespace bench {

void printEdges(const std::vector<Heat>& heats, const Settings& settings) {
  const Table table({"One ray ms", "Time", "RMS error", "Mean error"});
  std::array<std::vector<double>, 3> columns;
  for (const Heat& heat : heats) {
    if (!heat.scene) continue;
    const auto withRays = [&, &scene = *heat.scene](int antialias) {
      sdfc::Options options = optionsOf(settings);
      options.antialias = antialias;
      return outputOf(sdfc::compile(scene, options));
    };
    const sdfview::Image truth = pictures({withRays(4)}, settings.method)[0];
    const std::vector<Measured> both = race({withRays(0), withRays(1)}, settings.method);
    const Measured &smooth = both[0], &plain = both[1];
    keepPicture(heat.name, smooth.image, settings);
    const std::array ratios{smooth.frameSeconds / plain.frameSeconds,
                            rmsError(smooth.image, truth) / rmsError(plain.image, truth),
                            meanError(smooth.image, truth) / meanError(plain.image, truth)};
    for (std::size_t i = 0; i < ratios.size(); ++i) columns.at(i).push_back(ratios.at(i));
    table.print(heat.name,
                {milliseconds(plain.frameSeconds), ratio(ratios[0]), ratio(ratios[1]), ratio(ratios[2])});
  }
  if (columns[0].size() > 1)
    table.print("Geometric mean", {"", ratio(geometricMean(columns[0])), ratio(geometricMean(columns[1])),
                                   ratio(geometricMean(columns[2]))});
}

} // namespace bench
