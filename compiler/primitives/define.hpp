#pragma once
// The vocabulary of the primitives' definitions.

#include "compiler/primitives/glsl_as_cpp.hpp"
#include "compiler/primitives/primitive.hpp"

#include <utility>

namespace sdfc::define {

using Type = PrimitiveParameter::Type;
using Ranges = std::span<const ArgumentRange>;

std::vector<Primitive> solids();
std::vector<Primitive> flatShapes();

inline PrimitiveParameter named(std::string name, Type type, Vec4 fallback = Vec4(0)) {
  return {.name = std::move(name), .type = type, .byName = true, .fallback = fallback};
}

inline PrimitiveParameter count(std::string name, int least) {
  return {.name = std::move(name), .type = Type::Count, .least = least};
}

/// The first components of `value`, as many as a formula's parameter takes.
template <class T>
T narrowed(Vec4 value) {
  if constexpr (std::is_same_v<T, double>)
    return value.x;
  else
    return T(value);
}

/// `Primitive::evaluate` for a formula.
template <class Point, class... Arguments>
auto evaluator(double (*function)(Point, Arguments...)) {
  return [function](Vec3 p, std::span<const Vec4> arguments) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      return function(Point(p), narrowed<Arguments>(arguments[Index])...);
    }
    (std::index_sequence_for<Arguments...>());
  };
}

/// The largest magnitudes of an argument. One that varies may go negative, which no check can catch.
inline Vec3 sizeOf(const ArgumentRange& range) { return glm::max(glm::abs(range.low), glm::abs(range.high)); }
inline double most(const ArgumentRange& range) { return sizeOf(range).x; }

/// Every place that any of these points can be.
inline Box placesOf(Ranges points) {
  Box box;
  for (const ArgumentRange& point : points) box = hull(box, {Vec3(point.low), Vec3(point.high)});
  return box;
}

/// An ellipsoid's formula keeps every axis above a share of the longest, and may understate by 1%.
inline Box ellipsoidBounds(Vec3 size, double level) {
  return Box::around(glm::max(size, 1e-4 * maxOf(size))).grown(1.01 * level);
}

} // namespace sdfc::define
