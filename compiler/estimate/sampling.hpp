#pragma once
// For checks that evaluate the scene while compiling.

#include "compiler/analysis/boxes.hpp"
#include "compiler/cpu/field.hpp"

namespace sdfc {

/// The start, later times, and the ends of the mouse's and the params' ranges, as far as `read` can tell them
/// apart.
std::vector<Instant> variedInstants(const Scene& scene, std::uint32_t read);

/// Those, and some more at random: later times, and settings between the ends.
std::vector<Instant> manyInstants(const Scene& scene, std::uint32_t read);

/// Numbers from 0 up to 1, the same on every machine.
class Dice {
public:
  double operator()();
  Vec3 vector() { return Vec3{(*this)(), (*this)(), (*this)()}; }
  Vec3 within(const Box& box) { return box.low + vector() * (box.high - box.low); }

private:
  int drawn = 0;
};

/// By forward differences, where the field at p is d.
Vec3 gradientOf(FieldEvaluator& cpu, ShapeId id, Vec3 p, double d, double step);

/// About how many primitives the CPU evaluates for one value of a field. Nested repeats make that huge, and
/// the user's GLSL infinite.
class CpuWork {
public:
  explicit CpuWork(const Scene& scene) : bounds(scene, {}) {}
  double of(ShapeId id);

private:
  Bounds bounds;
  std::unordered_map<ShapeId, double> known;
};

} // namespace sdfc
