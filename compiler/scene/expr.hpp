#pragma once
// Expressions that the shader evaluates at run time.

#include "compiler/primitives/geometry.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace sdfc {

enum class ExprId : std::uint32_t {};

// clang-format off
enum class Op : std::uint8_t {
  Constant,
  Time, Mouse, Resolution,
  Param,     ///< `index` is its place in `Scene::params`.
  Point,     ///< The vec3 that a field, displacement, warp or paint is asked about; a background's direction.
  Normal,    ///< For a paint: the vec3 normal, or with `index` 1 the direction to the eye.
  Cell,      ///< The vec3 number of a copy. `index` is the `level` of the repeat that binds it.
  Column,    ///< (lowest, highest): the `index`th vec4 of a table's present row.
  Argument,  ///< (lowest, highest): a parameter of a `UserFunction`. It counts as a column in `reads`.
  State,     ///< One of a loop's variables. `index` is a level as for `Cell`, and `value` tells it from the others.
  Vector,    ///< Joins its arguments' components; a lone number fills every component.
  Swizzle,   ///< `index` holds two bits for each component, lowest first.
  Choose,    ///< (condition, then, else)
  Pick,      ///< (index, items...), with the index floored and clamped.
  Random,    ///< Any number of scalar seeds.
  // These give a boolean. Comparisons take scalars.
  Less, LessEqual, Equal, NotEqual, And, Or, Not,
  // These work on each component, and a scalar argument serves every component.
  Add, Subtract, Multiply, Divide, Negate, Mod,
  Pow,       ///< Defined for a negative base where the exponent is whole.
  Sin, Cos, Tan, Asin, Acos, Atan, Atan2, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh,
  Exp, Exp2, Log, Log2, Sqrt, Abs, Sign, Floor, Ceil, Round, Trunc, Fract,
  Min, Max, Clamp, Mix, Step, Smoothstep,
  // These take whole vectors.
  Length, Dot, Cross, Normalize,
  Turn,      ///< (vec3, unit axis, angle)
  Flip,      ///< (vec3, unit normal): the reflection.
  Fold,      ///< The same, but only of what is behind the plane.
  Noise,     ///< Takes a vec3.
  Voronoi,   ///< Takes a vec2 or a vec3, and gives two distances and a seed.
  // These need more than their arguments' values.
  Loop,      ///< See `Loop`. It gives variable `value.x` after at most `value.y` rounds, and `index` is its level.
  Field,     ///< (vec3): the field of the shape whose id is `index`.
  Sample,    ///< Of `Graph::samplers[index]`: (place), (vec2, along, across) or (vec3 direction, blur).
  Foreign,   ///< A call of `Graph::foreign[index]`.
};
// clang-format on

constexpr int toTheEye = 1;
/// The `index` of one whose every component is the light that the surface gets, where a full sun gives 1.
constexpr int lightOnSurface = 2;
/// Those of the sides of a pixel on the surface, and of the angle over which the sky is blurred.
constexpr int alongPixel = 3, acrossPixel = 4, blurOfSky = 5;

/// What an expression or a shape reads, as bits.
namespace reads {
/// An `input` is the mouse, the resolution or a channel.
constexpr std::uint32_t time = 1, input = 2, param = 4, point = 8, normal = 16, column = 32;
constexpr int cellLevels = 26;
constexpr std::uint32_t cell(int level) { return 64U << level; }
constexpr std::uint32_t anyCell = ~63U;
} // namespace reads

struct Expr {
  Op op = Op::Constant;
  /// Components: 1 to 4.
  int width = 1;
  /// A boolean's value is 0 or 1.
  bool boolean = false;
  int index = 0;
  std::vector<ExprId> args;
  /// A constant's components; the rest are 0.
  Vec4 value{0};
  /// Derived: bits from `reads`, and the longest chain of operations down to a leaf.
  std::uint32_t reads = 0, depth = 0;
  /// Derived: whether it calls the user's GLSL, which the CPU takes for zero.
  bool isForeign = false;
  /// Derived: whether it reads a sampler.
  bool isSampled = false;
  /// Derived for a loop that is short enough: the same value with the rounds written out, for proofs.
  std::optional<ExprId> unrolled;

  /// The source component that a swizzle puts in place `i`.
  int picked(int i) const { return (index >> (2 * i)) & 3; }
};

inline bool isPerFrame(const Expr& expr) {
  return !(expr.reads & ~(reads::time | reads::input | reads::param));
}

/// The arguments of an `Op::Loop`. In each round, unless `until` holds, all variables take their next values
/// at once.
struct Loop {
  std::span<const ExprId> args;

  ExprId count() const { return args[0]; }
  ExprId until() const { return args[1]; }
  /// The `State` that counts rounds from 0.
  ExprId counter() const { return args[2]; }
  std::size_t size() const { return args.size() / 3 - 1; }
  ExprId variable(std::size_t i) const { return args[3 * i + 3]; }
  ExprId start(std::size_t i) const { return args[3 * i + 4]; }
  ExprId next(std::size_t i) const { return args[3 * i + 5]; }
};

/// A value of 1 to 4 components; the rest are 0.
struct Numbers {
  Vec4 value{0};
  int width = 1;
  /// If not 0, its number in `Authorship::spellings`.
  std::uint32_t spelling = 0;
};

/// The operator's symbol or function name, as GLSL writes it.
std::string_view opName(Op op);
bool isComponentwise(Op op);

/// The result of an operation from `Choose` to `Voronoi`, for arguments of fitting widths.
/// Outside its domain an operation gives NaN or infinity.
Numbers applyOp(Op op, std::span<const Numbers> args);

} // namespace sdfc
