#pragma once
// Pictures as lines of text, each of which ends in a newline.

#include "runtime/host/image.hpp"

#include <string>

namespace sdfview {

/// One character a pixel, denser where it is brighter, with the contrast stretched to use them all. Where
/// `mask` is given, only its bright pixels are drawn.
std::string asCharacters(const Image& image, const Image* mask);

/// Two pixels a character, one above the other, in true colour.
std::string asHalfBlocks(const Image& image);

} // namespace sdfview
