#pragma once
// What an SVG file draws, with its styles and references worked out.

#include "compiler/outline/regions.hpp"
#include "compiler/svg/values.hpp"

#include <set>

namespace sdfc::svg {

/// Colours are sRGB, with alpha.
struct Ink {
  enum class Kind : std::uint8_t { Even, Linear, Radial };
  enum class Spread : std::uint8_t { Pad, Repeat, Reflect };
  struct Stop {
    double offset = 0;
    Vec4 color{0};
  };

  Kind kind = Kind::Even;
  /// Even ink has one.
  std::vector<Stop> stops;
  Spread spread = Spread::Pad;
  /// From where a linear gradient runs from x = 0 to 1, and a radial one from its focus to the unit circle.
  Transform placing{1};
  Vec2 focus{0};
};

/// A filled shape, or a group of figures.
struct Figure {
  std::vector<Curve> contours;
  FillRule rule = FillRule::NonZero;
  Ink ink;

  std::vector<Figure> members;
  double opacity = 1;
  /// It shows only where each of these is light. Those of a clip or of an alpha mask are white.
  std::vector<Figure> masks;
  /// Round its shapes, without their strokes.
  Box box;
};

struct Artwork {
  /// In the file's user units, with Y turned to point up.
  Figure figure;
  /// What it has that cannot be drawn, in words.
  std::set<std::string> leftOut;
};

/// It reads nothing but these bytes. `name` is for errors.
Artwork readArtwork(std::string_view bytes, const std::string& name, Span request);

} // namespace sdfc::svg
