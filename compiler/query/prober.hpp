#pragma once
// Where a scene's surface is, from a point or along a ray.

#include "compiler/query/nearby.hpp"
#include "compiler/query/search.hpp"

namespace sdfc {

/// Its normals point out of the solid, and the distance from a point inside is below zero.
class Prober {
public:
  explicit Prober(Scene probed);
  Prober(const Prober&) = delete;
  Prober& operator=(const Prober&) = delete;

  void moveTo(const Instant& when);
  double field(Vec3 p) { return cpu->field(p); }
  Box bounds();
  std::optional<Foot> closest(Vec3 p);
  std::optional<Foot> raycast(Vec3 origin, Vec3 direction);

  const Scene scene;

private:
  /// A member of the top union, or the whole scene.
  struct Part {
    ShapeId id{};
    bool isConvex = false;
    /// If it holds at all times.
    std::optional<Steepness> always;
    /// These are of the instant, and unset until they are asked for.
    std::optional<Box> box;
    std::optional<Steepness> steepness;
  };

  const Box& boxOf(Part& part);
  double unitOf(Part& part);
  Steepness steepnessOf(Part& part);
  /// Only what is nearer than `most`. The side is 1 outside and -1 inside.
  std::optional<Foot> closestOn(Part& part, Vec3 p, double side, double least, double most);
  /// For a point where the field is 0: whether there is solid all around it.
  bool isOnSeam(Vec3 p);
  std::optional<double> crossingOf(Part& part, Vec3 origin, Vec3 direction, double side, double most);

  Instant instant;
  std::unique_ptr<FieldEvaluator> cpu;
  std::vector<Part> parts;
  Part whole;
  /// Room for one query.
  std::vector<std::pair<double, Part*>> order;
  Nearby nearby;
};

} // namespace sdfc
