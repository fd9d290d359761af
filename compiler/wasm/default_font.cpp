// Takes the place of the embedded font, which is a quarter of the download and which few scenes need.
#include "embedded/defaultFont.hpp"

#include <fstream>
#include <sstream>

/// In fetch_font.js. It leaves the font in the file that is read below, or throws.
extern "C" void sdfcFetchFont();

std::string_view sdfc::embedded::defaultFont() {
  static std::string bytes;
  if (bytes.empty()) {
    sdfcFetchFont();
    bytes = (std::ostringstream() << std::ifstream("/tmp/default.ttf", std::ios::binary).rdbuf()).str();
  }
  return bytes;
}
