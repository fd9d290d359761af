#pragma once
// Ways to question a field on the CPU.

#include "compiler/cpu/field.hpp"
#include "compiler/passes/optimize.hpp"
#include "compiler/pipeline.hpp"
#include "compiler/plan/accelerator.hpp"
#include "compiler/plan/print.hpp"
#include "tests/primitives/oracle.hpp"
#include "tests/support/scenes.hpp"

#include <fmt/format.h>

namespace sdfc {

inline std::string textOf(Vec3 p) { return fmt::format("{} {} {}", p.x, p.y, p.z); }

/// What every scene means: the interpreter's graph, with only the passes that are never left out.
inline Scene plainSceneOf(const std::string& source, const InterpretOptions& options = {}) {
  Scene scene = sceneOf(source, options);
  normalize(scene);
  return scene;
}

struct Planned {
  Scene scene;
  Plan plan;

  bool any(const std::function<bool(const PlanNode&)>& holds) const {
    return std::ranges::any_of(plan.nodes, holds);
  }
  /// Whether `--dump plan` has these words.
  bool says(std::string_view words) const { return printPlan(scene, plan).find(words) != std::string::npos; }
  bool slowed() const {
    return any([](const PlanNode& node) { return node.stepBound.has_value(); });
  }
  bool proven() const {
    return !any([](const PlanNode& node) { return node.stepBound && !node.stepBound->proven; });
  }
  bool takes(std::string_view form) const {
    return any([&](const PlanNode& node) { return node.form == form; }) ||
           (form == "tree" &&
            std::ranges::any_of(plan.traversals, [](const auto& own) { return own->table; }));
  }
};

inline Planned plannedOf(const std::string& source, const Options& options = {}) {
  Planned planned;
  const Result result = withScene({"test.sdf", source}, options, [&](Compilation& job) {
    planned.plan = planScene(job, options);
    planned.scene = std::move(job.scene);
  });
  if (!result.ok) throw std::runtime_error(result.diagnostics.back().text);
  return planned;
}

inline Vec3 downhill(FieldEvaluator& field, ShapeId id, Vec3 p) {
  constexpr double h = 1e-5;
  const double here = field.field(id, p);
  const Vec3 fall = here - Vec3(field.field(id, p + Vec3(h, 0, 0)), field.field(id, p + Vec3(0, h, 0)),
                                field.field(id, p + Vec3(0, 0, h)));
  return glm::length(fall) > 0 ? glm::normalize(fall) : Vec3(1, 0, 0);
}

/// Points within `reach` of the origin along each axis, half of them then moved towards the surface.
inline std::vector<Vec3> samplePoints(FieldEvaluator& field, ShapeId id, oracle::Dice& dice, int count,
                                      double reach = 3) {
  std::vector<Vec3> points(count);
  for (int i = 0; i < count; ++i) {
    Vec3& p = points[i];
    for (int axis = 0; axis < 3; ++axis) p[axis] = dice.between(-reach, reach) / (1 + i % 3);
    if (i % 2 == 0 && std::isfinite(field.field(id, p)))
      p += std::clamp(field.field(id, p) * dice.between(0.7, 1.2), -reach, reach) * downhill(field, id, p);
    p = glm::vec3(p);
  }
  return points;
}

/// Whether a search within `step` of `p` finds a point that is on the other side of the surface by over
/// `margin`.
inline bool overstates(FieldEvaluator& field, ShapeId id, Vec3 p, double step, oracle::Dice& dice,
                       double margin) {
  const double side = field.field(id, p) < 0 ? -1 : 1, reach = std::min(std::abs(step), 20.0);
  std::vector<Vec3> tries;
  for (const Vec3 direction :
       {side * downhill(field, id, p), glm::normalize(1e-9 - p), glm::normalize(dice.point(1, 3) + 1e-9)})
    for (const double share : {0.4, 0.7, 0.995}) tries.push_back(p + share * reach * direction);
  return std::ranges::any_of(tries, [&](Vec3 q) { return side * field.field(id, q) < -margin; });
}

inline double materialGap(const MaterialValue& a, const MaterialValue& b) {
  double gap = 0;
  for (int channel = 0; channel < channelCount; ++channel)
    for (int i = 0; i < defaultMaterial[channel].width; ++i) gap += std::abs(a[channel][i] - b[channel][i]);
  return gap;
}

} // namespace sdfc
