#pragma once
// A background that is a panorama, and how it lights the scene.

#include "compiler/scene/scene.hpp"

namespace sdfc {

/// The formulas take a direction as their point, and go through whatever the scene does to the image's
/// colours.
struct Panorama {
  int sampler = 0;
  /// From the scene's directions to the image's, and back.
  ExprId inward{}, outward{};

  /// For the live picture: its brightest parts as suns, and the rest, to be blurred.
  std::vector<Light> suns;
  ExprId rest{};
  /// What the rest gives a surface with that normal: from all round, and from above the horizon alone.
  ExprId ambient{}, fromAbove{};
  /// About the mean radiance of the whole.
  double brightness = 0;
};

/// If the background reads one image, at the ray's direction or at a turn of that.
std::optional<Panorama> panoramaOf(Scene& scene, bool tracesPaths);

/// A tree of rectangles, by which paths aim at what is bright. paths/panorama.glsl describes its words.
std::vector<std::uint32_t> importanceTreeOf(const Bitmap& image);

} // namespace sdfc
