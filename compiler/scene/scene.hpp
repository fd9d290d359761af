#pragma once

#include "compiler/scene/graph.hpp"
#include "compiler/source/problem.hpp"

#include <optional>

namespace sdfc {

struct SceneParam {
  enum class Type { Number, Boolean, Vector, Color };
  std::string name;
  Span span;
  Type type = Type::Number;
  Numbers value;
  std::optional<ArgumentRange> range;
  double step = 0;
  /// Whether `Op::Param` stands for it in the graph. Otherwise it was folded in.
  bool live = false;
};

/// What is left out is chosen from the shapes.
struct CameraSetting {
  std::optional<ExprId> position, target, up, fov;
  bool ortho = false;
  Span span;
};

struct Light {
  enum class Kind { Sun, Lamp };
  Kind kind = Kind::Sun;
  /// A sun's direction, of any length, or a lamp's position.
  std::optional<ExprId> place;
  std::optional<ExprId> color, softness;
  Span span;
};

struct Fog {
  std::optional<ExprId> color, density;
};

struct Quality {
  std::optional<int> steps, shadowSteps, aoSamples, antialias, bounces;
};

struct Scene {
  Graph graph;
  ShapeId root{};
  std::vector<SceneParam> params;
  CameraSetting camera;
  std::vector<Light> lights;
  /// A colour, in which `Op::Point` is the unit direction of the ray.
  std::optional<ExprId> background;
  std::optional<Fog> fog;
  Quality quality;
  std::vector<Problem> warnings;
};

} // namespace sdfc
