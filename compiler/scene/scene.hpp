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
  bool inDegrees = false;
  DocComment comment;
};

/// What is left out is chosen from the shapes.
struct CameraSetting {
  std::optional<ExprId> position, target, up, fov, aperture, focus;
  /// Of the view of a 2D scene.
  std::optional<ExprId> height;
  bool ortho = false, orbits = true;
  /// A yaw, a pitch and a zoom that are added to the rest.
  Vec3 turn{0};
  Span span;
};

struct Light {
  enum class Kind { Sun, Lamp };
  Kind kind = Kind::Sun;
  /// A sun's direction, of any length, or a lamp's position.
  std::optional<ExprId> place;
  std::optional<ExprId> color, softness, power;
  /// Of a spot light: the way that it points, and its cone's full width. It has one of them at least.
  std::optional<ExprId> aim, angle;
  Span span;
};

/// What a lighting set-up puts round the scene.
struct Surroundings {
  /// As `Scene::background`. Without one, they are the studio's.
  std::optional<ExprId> sky;
  /// Their mean radiance over the horizon, and under it.
  ExprId above{}, below{};
};

struct Fog {
  std::optional<ExprId> color, density, height, shafts;
};

struct Post {
  enum class Tonemap : std::uint8_t { Default, Agx, None };
  std::optional<ExprId> exposure, bloom, vignette;
  Tonemap tonemap = Tonemap::Default;
  /// Colours, in which `Op::Point` is the colour so far and `Op::Normal` the place on the screen.
  std::vector<ExprId> effects;
  Span span;
};

struct Quality {
  std::optional<int> steps, shadowSteps, aoSamples, antialias, bounces;
  bool tracesPaths = false, denoises = true;
  Span span;
};

struct Scene {
  Graph graph;
  /// What its file opens with.
  DocComment comment;
  ShapeId root{};
  /// The shapes that stand at the top level, as they were written.
  std::vector<ShapeId> statements;
  /// Whether its shapes are all 2D. The root is then their endless extrusion.
  bool isFlat = false;
  /// Each is a shape with the paint `ops::volume`. `normalize` takes them out of the root.
  std::vector<ShapeId> volumes;
  std::vector<SceneParam> params;
  CameraSetting camera;
  std::vector<Light> lights;
  /// A colour, in which `Op::Point` is the unit direction of the ray, or in a 2D scene the point.
  std::optional<ExprId> background;
  /// If that is an image and no more: which sampler, so that a 2D scene can show it flat.
  std::optional<int> backdrop;
  /// These give way to the scene's own background.
  std::optional<Surroundings> surroundings;
  Post post;
  std::optional<Fog> fog;
  Quality quality;
  std::vector<Problem> warnings, remarks;
};

} // namespace sdfc
