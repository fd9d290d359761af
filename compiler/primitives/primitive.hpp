#pragma once

#include "compiler/primitives/geometry.hpp"

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sdfc {

struct PrimitiveParameter {
  enum class Type {
    Number,    ///< Any number, such as an angle or an offset.
    Length,    ///< A number that is not negative.
    Positive,  ///< A number above zero.
    Count,     ///< A whole number, at least `least`.
    Size,      ///< Half-extents: a vector, one number for each axis, or one for all.
    Point,     ///< A vector.
    Direction, ///< A vector that is not zero. The formula gets it normalized.
    Points,    ///< A list of at least `least` vectors, each an argument of its own.
  };
  std::string name;
  Type type = Type::Length;
  bool byName = false;
  /// The default is a value, or the argument of an earlier parameter.
  std::optional<Vec4> fallback;
  std::optional<int> fallbackTo;
  int least = 0;
};

/// The values that one argument can take, for each component. Either end may be infinite.
struct ArgumentRange {
  Vec4 low{0}, high{0};
};

/// A shape with a formula. Vectors have `dimensions` components, and a 2D shape ignores z.
struct Primitive {
  std::string name;
  int dimensions = 3;
  std::vector<PrimitiveParameter> parameters;
  std::string doc, example;

  /// The GLSL function `float f(vecN p, arguments...)`, in which counts are floats too.
  /// For `Points` it is `vec2 f(vec2 state, vec2 p, vec2 a, vec2 b)`, folded over the closed loop of edges
  /// from `vec2(1e30, 1.0)`; the field is then `state.y * sqrt(state.x)`.
  std::string function;
  /// A simpler function without the by-name parameters, for when all of those have their defaults.
  std::string plainFunction;
  /// GLSL that defines `function`, for a primitive that is made while compiling.
  std::string definitions;
  /// What those read through `uint <function>Word(int i)`, which the shader's writer defines.
  std::vector<std::uint32_t> words;
  /// With 4, that gives a `uvec4`.
  int wordsEach = 1;

  std::function<double(Vec3 p, std::span<const Vec4> arguments)> evaluate;
  /// A box around every point where the field is at most `level` (which is not negative), for all arguments
  /// in their ranges. It has no NaN, and z is 0 in 2D.
  std::function<Box(std::span<const ArgumentRange> arguments, double level)> bounds;
  /// The most that the field changes over a unit of distance.
  double slope = 1;
  /// Rough count of arithmetic instructions; a sphere's is 6. For `Points`, for each edge.
  double cost = 6;
  /// The field depends on each of |x|, |y| and |z|, and never falls as one grows.
  bool growsOutward = false;
  /// The other axes along which it is its own mirror image.
  std::string_view evenAlong;
  /// For each axis, the argument that is its half-extent, or -1.
  std::array<int, 3> sizedBy{-1, -1, -1};
  /// The axes along which it is an extrusion, whose ends may be moved. A `round` argument rounds those.
  std::string_view straightAlong;
  /// It looks the same from all round Y, or Z in 2D.
  bool isRound = false;
  /// Outside, the field is the distance itself.
  bool isExact = false;
  bool isConvex = false;
};

std::span<const Primitive> primitives();
/// The name must be one of `primitives()`.
const Primitive& primitiveNamed(std::string_view name);

} // namespace sdfc
