#pragma once

#include "compiler/editor/analysis.hpp"

namespace sdfc::editor {

/// Red, green and blue from 0 to 1, as a screen shows them.
using Srgb = std::array<double, 3>;

struct Swatch {
  Span span;
  Srgb color;
};

/// Each `#f80`, and each `rgb` or `hsv` of three plain numbers.
std::vector<Swatch> swatchesOf(const Analysis& analysis);
/// The ways to write a colour, starting with that of the text that it replaces.
std::vector<std::string> spellingsOf(const Srgb& color, std::string_view replaced);

} // namespace sdfc::editor
