#pragma once

#include "compiler/analysis/bounds.hpp"
#include "compiler/cpu/exprs.hpp"

namespace sdfc {

/// A material's channels, in the order of `Channel`.
using MaterialValue = std::array<Vec4, channelCount>;

/// A scene's field and its paint at one instant, by the language's formulas and with no culling.
/// One evaluator serves one thread.
class FieldEvaluator {
public:
  FieldEvaluator(const Scene& scene, const Instant& instant)
      : graph(scene.graph), root(scene.root), value(scene, instant), bounds(scene, Horizon::at(instant)) {}

  /// Infinity for the empty shape.
  double field(ShapeId id, Vec3 p);
  double field(Vec3 p) { return field(root, p); }
  /// The same for many points, and much faster for each.
  std::vector<double> fields(ShapeId id, std::span<const Vec3> points);
  /// The material at `p`, where the surface has this normal.
  MaterialValue material(ShapeId id, Vec3 p, Vec3 normal);
  MaterialValue material(Vec3 p, Vec3 normal) { return material(root, p, normal); }

private:
  struct Painted {
    double field;
    MaterialValue material;
  };
  /// A copy of a repeat: the point in its space, and its field there.
  struct Copy {
    Vec3 cell{0}, point{0};
    double field = infinity;
  };

  /// At the points less `shift`.
  void fillFields(ShapeId id, std::span<const Vec3> points, Vec3 shift, std::span<double> results);
  double ofPrimitive(const Shape& shape, Vec3 p);
  /// The next step of a combination's fold.
  double combine(const Shape& shape, double a, double b);
  Vec3 operandPoint(const Shape& shape, Vec3 p);
  Vec3 operandNormal(const Shape& shape, Vec3 p, Vec3 normal);
  /// The field of a shape with one operand, whose own is `d`.
  double fromOperand(const Shape& shape, Vec3 p, double d);
  double morph(const Shape& shape, double a, double b);
  Copy nearestCopy(const Shape& repeat, Vec3 p);
  Copy nearestInGrid(const Shape& repeat, Vec3 p);
  void tryCopy(const Shape& repeat, Vec3 cell, Vec3 point, Copy& nearest);
  Vec4 radialTurn(const Shape& repeat, double copy);
  Painted paint(ShapeId id, Vec3 p, Vec3 normal, const MaterialValue& base);
  Painted paintOperands(const Shape& shape, Vec3 p, Vec3 normal, const MaterialValue& base);
  double number(const Shape& shape, int arg) { return value(shape.args[arg]).x; }
  Vec3 vector(const Shape& shape, int arg);

  const Graph& graph;
  ShapeId root;
  ExprEvaluator value;
  Bounds bounds;
  std::vector<Vec4> arguments;
};

} // namespace sdfc
