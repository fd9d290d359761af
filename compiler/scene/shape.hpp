#pragma once

#include "compiler/primitives/formulas.hpp"
#include "compiler/primitives/primitive.hpp"
#include "compiler/scene/expr.hpp"

namespace sdfc {

enum class ShapeId : std::uint32_t {};

/// Each kind's `args` are in brackets. Points and vectors are vec3 in 2D too, where z is 0 and stays 0.
enum class ShapeKind : std::uint8_t {
  Empty,
  Primitive, ///< (the formula's arguments, in which 2D vectors are vec2)
  Field,     ///< (formula of the point[, the user's slope for it])

  Union,
  Intersect,
  Subtract,
  SmoothUnion,     ///< (k, steps), folded from the left
  SmoothIntersect, ///< (k, steps)
  SmoothSubtract,  ///< (k, steps)
  Morph,           ///< (t), two children
  Choice,          ///< (boolean): the first child if it holds, else the second

  Translate,    ///< (offset)
  Rotate,       ///< (unit axis, angle)
  Turn,         ///< (unit quaternion xyzw): a rotation as the optimizer merges it
  Scale,        ///< (a number, or a vec3). In 2D, z repeats x.
  Flip,         ///< (unit normal)
  Symmetry,     ///< (unit normal)
  Offset,       ///< (radius)
  Shell,        ///< (thickness)
  Elongate,     ///< (size)
  Twist,        ///< (rate)
  Bend,         ///< (rate)
  Displace,     ///< (formula of the point[, the user's slope for it])
  Warp,         ///< (vec3 formula of the point[, the user's slope for it])
  Repeat,       ///< (spacing, counts). A count is a constant infinity, or is floored and at least 1.
  RepeatRadial, ///< (count), floored and at least 1. About Y, or Z in 2D. The cell's x numbers the copy.
  Extrude,      ///< (half height, rounding, which keeps the outer size)
  Revolve,      ///< (offset): the child at (length(p.xz) - offset, p.y)

  Paint,   ///< (the material's channels, which may read the point and the normal)
  Repaint, ///< (the same)
};

/// The `args` of a paint. Colour and emission are linear vec3s.
enum class Channel : std::uint8_t { Color, Roughness, Metallic, Reflect, Emission };
constexpr int channelCount = 5;
constexpr std::array<std::string_view, channelCount> channelNames{"color", "roughness", "metallic", "reflect",
                                                                  "emission"};
/// The material of an unpainted shape, and the defaults of `material`.
constexpr std::array<Numbers, channelCount> defaultMaterial{{{{0.46, 0.44, 0.41, 0}, 3},
                                                             {{0.45, 0, 0, 0}, 1},
                                                             {{0, 0, 0, 0}, 1},
                                                             {{0, 0, 0, 0}, 1},
                                                             {{0, 0, 0, 0}, 3}}};

/// Stands in for a scale that reaches zero at run time.
constexpr double leastScale = 1e-9;

struct Shape {
  ShapeKind kind = ShapeKind::Empty;
  std::vector<ShapeId> children;
  std::vector<ExprId> args;
  const Primitive* primitive = nullptr;
  Blend blend = Blend::Quadratic;
  /// For a repeat with a per-cell function: how many such functions were running when its own was called.
  int level = -1;
  /// 2 or 3. Derived for shapes with children; 0 for the empty shape, which fits both.
  int dimensions = 0;

  /// Derived: bits from `reads`, without the point and the cells that are bound inside.
  std::uint32_t reads = 0;
  std::uint32_t depth = 0;
  bool painted = false;
  /// Derived: the size of the graph written out as a tree.
  double primitives = 0, nodes = 0;

  ShapeId child() const { return children.front(); }
};

std::string_view kindName(ShapeKind kind);

/// Whether it folds any number of operands.
constexpr bool isCombination(ShapeKind kind) {
  return kind >= ShapeKind::Union && kind <= ShapeKind::SmoothSubtract;
}
constexpr bool isBlend(ShapeKind kind) {
  return kind >= ShapeKind::SmoothUnion && kind <= ShapeKind::SmoothSubtract;
}
constexpr bool isUnion(ShapeKind kind) { return kind == ShapeKind::Union || kind == ShapeKind::SmoothUnion; }
constexpr bool isCut(ShapeKind kind) {
  return kind == ShapeKind::Subtract || kind == ShapeKind::SmoothSubtract;
}
constexpr bool isPaint(ShapeKind kind) { return kind == ShapeKind::Paint || kind == ShapeKind::Repaint; }
constexpr bool isRigid(ShapeKind kind) {
  return kind == ShapeKind::Translate || kind == ShapeKind::Rotate || kind == ShapeKind::Turn ||
         kind == ShapeKind::Flip;
}

} // namespace sdfc
