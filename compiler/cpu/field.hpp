#pragma once

#include "compiler/analysis/bounds.hpp"
#include "compiler/cpu/exprs.hpp"

namespace sdfc {

/// A scene's field and its paint at one instant, by the language's formulas. One evaluator serves one thread.
class FieldEvaluator {
public:
  FieldEvaluator(const Scene& scene, const Instant& instant)
      : graph(scene.graph), value(scene, instant), bounds(scene, Horizon::at(instant)), root(scene.root) {}

  /// Infinity for the empty shape.
  double field(ShapeId id, Vec3 p);
  double field(Vec3 p) { return field(root, p); }
  /// The same for many points, and much faster for each.
  std::vector<double> fields(ShapeId id, std::span<const Vec3> points);
  /// The material at `p`, where the surface has this normal.
  MaterialValue material(ShapeId id, Vec3 p, Vec3 normal);
  MaterialValue material(Vec3 p, Vec3 normal) { return material(root, p, normal); }

  // For operators.
  void fields(ShapeId id, std::span<const Vec3> points, Vec3 shift, std::span<double> results);
  Painted paint(ShapeId id, Vec3 p, Vec3 normal, const MaterialValue& base);

  const Graph& graph;
  ExprEvaluator value;
  Bounds bounds;
  /// Told as `field` enters a mark, with no value, and as it leaves it.
  std::function<void(const Shape& mark, Vec3 p, std::optional<double> value)> watcher;
  /// Room for a primitive's arguments.
  std::vector<Vec4> arguments;

private:
  ShapeId root;
};

/// Throws if the CPU would need the user's GLSL for the scene's field, or with `alsoPaint` for its paint.
void refuseForeign(const Scene& scene, bool alsoPaint, std::string_view user);

/// A shape's arguments, at the evaluator's instant.
struct Values {
  FieldEvaluator& cpu;
  const Shape& shape;

  Vec4 operator[](int arg) const { return cpu.value(shape.args[arg]); }
  double number(int arg) const { return (*this)[arg].x; }
  /// A number fills every component.
  Vec3 vector(int arg) const {
    return cpu.graph[shape.args[arg]].width == 1 ? Vec3(number(arg)) : Vec3((*this)[arg]);
  }
  Vec4 formula(Vec3 p) const { return cpu.value.at(shape.args[0], p); }
};

} // namespace sdfc
