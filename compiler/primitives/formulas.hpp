#pragma once
// The operators' GLSL formulas, compiled as C++.

#include "compiler/primitives/geometry.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace sdfc {

enum class Blend : std::uint8_t { Quadratic, Chamfer, Cubic, Quartic, Fillet, Exp, Root, Stairs };
constexpr std::array<std::string_view, 8> blendNames{"quadratic", "chamfer", "cubic", "quartic",
                                                     "fillet",    "exp",     "root",  "stairs"};

/// `min(a, b)` for k <= 0. Only `Stairs` reads `steps`.
double smoothMin(Blend blend, double a, double b, double k, double steps);

/// One edge of a polygon. The state is the least squared distance so far, and its sign.
Vec2 polygonEdge(Vec2 state, Vec2 p, Vec2 a, Vec2 b);

/// In [-1, 1]. A point with fewer components is padded with zeros.
double noiseAt(Vec3 p);
/// The most that `noiseAt` changes over a unit of distance.
double noiseSlope();
/// Along any line, it is gentler than this for all but 1.5% of the way.
constexpr double usualNoiseSlope = 1.3;

/// The distances to the two nearest points, up to `voronoiReach`, and the nearest one's seed. In 2D, z is 0.
Vec3 voronoiAt(Vec3 p, int dimensions);
constexpr double voronoiReach = 1.1;

/// In [0, 1), and exact in single precision. Seeds are rounded to single precision.
double randomOf(std::span<const double> seeds);

} // namespace sdfc
