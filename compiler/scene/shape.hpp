#pragma once

#include "compiler/primitives/formulas.hpp"
#include "compiler/primitives/primitive.hpp"
#include "compiler/scene/operator.hpp"

namespace sdfc {

struct Shape {
  const Operator* op = &ops::empty;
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
  /// Derived: whether its field calls the user's GLSL.
  bool isForeign = false;
  /// Derived: the size of the graph written out as a tree.
  double primitives = 0, nodes = 0;

  ShapeId child() const { return children.front(); }
  bool is(const Operator& other) const { return op == &other; }
  std::string_view name() const { return primitive ? std::string_view(primitive->name) : op->name; }
};

/// Whether it folds any number of operands.
inline bool isCombination(const Shape& shape) { return shape.op->join != Operator::Join::None; }
inline bool isBlend(const Shape& shape) { return shape.op->blends; }
inline bool isUnion(const Shape& shape) { return shape.op->join == Operator::Join::Union; }
inline bool isCut(const Shape& shape) { return shape.op->join == Operator::Join::Cut; }
/// Whether it changes only the look of its operand.
inline bool isPaint(const Shape& shape) { return shape.op->paints; }
/// Whether its arguments are a material's channels.
inline bool isMaterial(const Shape& shape) { return isPaint(shape) && !shape.is(ops::bump); }
inline ExprId channelOf(const Shape& material, Channel channel) { return material.args[indexOf(channel)]; }
inline bool isRepeat(const Shape& shape) { return shape.is(ops::repeat) || shape.is(ops::repeatRadial); }

} // namespace sdfc
