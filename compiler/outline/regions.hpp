#pragma once
// Unions, intersections and differences of what contours fill. Clipper does them on fine polygons, and the
// curves are then found again from the corners that are left.

#include "compiler/outline/pen.hpp"
#include "compiler/source/span.hpp"

#include <cstdint>
#include <unordered_map>

namespace sdfc {

enum class FillRule { NonZero, EvenOdd };

/// Polygons that neither cross nor overlap, on the grid of the `Regions` that made them.
using Area = std::vector<std::vector<glm::ivec2>>;

class Regions {
public:
  /// It will be asked only about these curves. Throws if they are too many, or too tangled.
  Regions(std::vector<Curve> all, Span request);

  Area filled(const std::vector<Curve>& contours, FillRule rule);
  static Area united(const Area& a, const Area& b);
  static Area intersected(const Area& a, const Area& b);
  static Area subtracted(const Area& a, const Area& b);
  /// Without the hairline cracks that are left where two contours follow one curve.
  Area sealed(const Area& area) const;

  /// Closed contours, whose crossings with a ray tell inside from outside.
  std::vector<Curve> edgeOf(const Area& area) const;

private:
  Vec2 onGrid(Vec2 p) const;
  Vec2 offGrid(Vec2 p) const;
  void flatten(const Curve& curve, std::vector<glm::ivec2>& corners);
  /// Adds the curve that starts at that corner, and gives the corner where it ends.
  std::size_t follow(const std::vector<Vec2>& corners, std::size_t first, std::vector<Curve>& edge) const;

  Vec2 centre{0};
  double unit = 1, longestBend = 0;
  /// Clipper sweeps along Y, and is quickest if that is the longer side.
  bool swapsAxes = false;
  /// On the grid. For each corner inside one, its place here and its parameter.
  std::vector<Curve> curves;
  std::unordered_map<std::uint64_t, std::pair<std::size_t, double>> sources;
};

} // namespace sdfc
