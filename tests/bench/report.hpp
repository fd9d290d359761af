#pragma once
// Tables in Markdown, and the pictures behind their figures.

#include "tests/bench/settings.hpp"

namespace bench {

/// Prints its heading at once, and each row as it comes. The first column is the scene's name.
class Table {
public:
  explicit Table(const std::vector<std::string>& headings);
  /// Cells left out at the end are blank.
  void print(const std::string& name, std::vector<std::string> cells) const;

private:
  std::size_t columns;
};

std::string milliseconds(double seconds);
std::string percentage(double share);
std::string ratio(double value);
double geometricMean(const std::vector<double>& values);

/// Does nothing without `--pictures`.
void keepPicture(const std::string& name, const sdfview::Image& image, const Settings& settings);

/// The percentage of differing pixels. The pictures are kept as NAME, NAME-OTHER and NAME-diff.
std::string differing(const std::string& name, const sdfview::Image& image, const std::string& other,
                      const sdfview::Image& otherImage, const Settings& settings);

} // namespace bench
