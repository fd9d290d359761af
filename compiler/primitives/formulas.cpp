#include "compiler/primitives/formulas.hpp"

#include "compiler/primitives/glsl_as_cpp.hpp"

#include <cmath>

namespace sdfc {

double smoothMin(Blend blend, double a, double b, double k, double steps) {
  // The CPU's empty shape is infinitely far, and the formulas subtract one operand from the other.
  if (std::isinf(a) || std::isinf(b)) return glm::min(a, b);
  switch (blend) {
  case Blend::Chamfer: return formula::sminChamfer(a, b, k);
  case Blend::Cubic: return formula::sminCubic(a, b, k);
  case Blend::Quartic: return formula::sminQuartic(a, b, k);
  case Blend::Fillet: return formula::sminFillet(a, b, k);
  case Blend::Exp: return formula::sminExp(a, b, k);
  case Blend::Root: return formula::sminRoot(a, b, k);
  case Blend::Stairs: return formula::sminStairs(a, b, k, steps);
  case Blend::Quadratic: break;
  }
  return formula::sminQuadratic(a, b, k);
}

Vec2 polygonEdge(Vec2 state, Vec2 p, Vec2 a, Vec2 b) { return formula::polygonEdge(state, p, a, b); }

double noiseAt(Vec3 p) {
  // The lattice's coordinates are 32-bit integers.
  constexpr double reach = 2e9;
  return glm::length(p) < reach ? formula::noise(p) : 0;
}

// A derivative is linear in each corner's gradient, so each corner has a worst gradient of its own. With
// those, the slope peaks at a cell's centre, along an axis: (3 * 15/8 - 1) / 1.5. A test searches the whole
// cell.
double noiseSlope() { return 37.0 / 12.0; }

Vec3 voronoiAt(Vec3 p, int dimensions) {
  return glm::length(p) < 2e9 ? formula::voronoi(p, dimensions - 2) : Vec3(0);
}

double randomOf(std::span<const double> seeds) {
  std::uint32_t state = 0;
  for (const double seed : seeds) state = formula::hashSeed(state, seed);
  return formula::hashToUnit(state);
}

} // namespace sdfc
