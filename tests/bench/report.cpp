#include "tests/bench/report.hpp"

#include <fmt/format.h>

#include <cmath>

namespace bench {

Table::Table(const std::vector<std::string>& headings) : columns(headings.size()) {
  fmt::print("\n");
  print("Scene", headings);
  print("---", std::vector<std::string>(columns, "--:"));
}

void Table::print(const std::string& name, std::vector<std::string> cells) const {
  cells.resize(columns);
  fmt::print("| {:<22} | {:>8} |\n", name, fmt::join(cells, " | "));
  std::fflush(stdout);
}

std::string milliseconds(double seconds) {
  return fmt::format("{:.{}f}", 1000 * seconds, seconds < 0.001 ? 3 : 1);
}
std::string percentage(double share) { return fmt::format("{:.2f}%", 100 * share); }
std::string ratio(double value) { return fmt::format("{:.2f}", value); }

double geometricMean(const std::vector<double>& values) {
  double logarithms = 0;
  for (const double value : values) logarithms += std::log(value);
  return std::exp(logarithms / double(values.size()));
}

void keepPicture(const std::string& name, const sdfview::Image& image, const Settings& settings) {
  if (settings.pictureFolder.empty()) return;
  std::filesystem::create_directories(settings.pictureFolder);
  writePng(settings.pictureFolder / (name + ".png"), image);
}

std::string differing(const std::string& name, const sdfview::Image& image, const std::string& other,
                      const sdfview::Image& otherImage, const Settings& settings) {
  keepPicture(name, image, settings);
  keepPicture(name + "-" + other, otherImage, settings);
  keepPicture(name + "-diff", markDifferences(image, otherImage), settings);
  return percentage(differingShare(image, otherImage));
}

} // namespace bench
