#include "compiler/plan/buried.hpp"

#include "compiler/cpu/field.hpp"
#include "compiler/plan/sampling.hpp"

namespace sdfc {
namespace {

/// For each instant, whether the place is inside a solid. A scene too slow to evaluate has none inside.
std::vector<bool> insideAt(const Scene& scene, ExprId place, const std::vector<Instant>& instants) {
  constexpr double mostWork = 1e6;
  std::vector<bool> inside(instants.size());
  if (CpuWork(scene).of(scene.root) > mostWork) return inside;
  for (std::size_t i = 0; i < instants.size(); ++i) {
    FieldEvaluator cpu(scene, instants[i]);
    inside[i] = cpu.field(Vec3(cpu.value(place))) < 0;
  }
  return inside;
}

/// A shape or a place that moves may only be passing through.
bool staysInside(const Scene& scene, ExprId place) {
  const std::uint32_t read = scene.graph[scene.root].reads | scene.graph[place].reads;
  return std::ranges::count(insideAt(scene, place, variedInstants(scene, read & reads::time)), false) == 0;
}

} // namespace

bool checkCamera(const Scene& scene, const Look& look, std::vector<Problem>& warnings) {
  const std::uint32_t read = scene.graph[scene.root].reads | scene.graph[look.position].reads;
  if (std::ranges::count(insideAt(scene, look.position, variedInstants(scene, read)), true) == 0)
    return false;
  if (staysInside(scene, look.position))
    warnings.push_back({scene.camera.span, "the camera is inside a solid, and sees only where that ends",
                        "give `camera` a `position` outside it, or make a room of it with `.shell(0.1)`"});
  return true;
}

void warnOfBuriedLamps(const Scene& scene, std::vector<Problem>& warnings) {
  if (scene.quality.shadowSteps == 0) return;
  for (const Light& light : scene.lights)
    if (light.kind == Light::Kind::Lamp && light.place && !(scene.graph[*light.place].reads & reads::time) &&
        staysInside(scene, *light.place))
      warnings.push_back({light.span, "this lamp is inside a shape, whose shadow hides its light",
                          "glowing shapes cast shadows too: move the lamp just outside"});
}

} // namespace sdfc
