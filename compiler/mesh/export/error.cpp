#include "compiler/mesh/export/error.hpp"

#include <algorithm>

namespace sdfc {
namespace {

/// The field over its gradient, or nothing where that is no guide, as in a seam.
double distanceAt(Vec3 p, double field, double cell, ShapeId shape, FieldEvaluator& evaluator) {
  const double step = 1e-3 * cell;
  Vec3 gradient;
  for (int axis = 0; axis < 3; ++axis)
    gradient[axis] = (evaluator.field(shape, p + Vec3(stepAlong(axis)) * step) - field) / step;
  const double distance = std::abs(field) / glm::length(gradient);
  return distance < cell ? distance : 0;
}

} // namespace

std::vector<double> errorsOf(const TriangleMesh& mesh, Samples& samples) {
  std::vector<std::vector<Vec3>> places(samples.blocks.size());
  for (const glm::uvec3 triangle : mesh.triangles) {
    const auto [a, b, c] = mesh.cornersOf(triangle);
    for (const Vec3 p :
         {Vec3(a), Vec3(a + b + c) / 3.0, Vec3(a + b) / 2.0, Vec3(b + c) / 2.0, Vec3(c + a) / 2.0})
      if (const std::size_t block = samples.blockAt(p); block < places.size()) places[block].push_back(p);
  }
  std::vector<double> errors(places.size());
  samples.forEachBlock("measuring the error", [&](std::size_t block, FieldEvaluator& evaluator) {
    if (places[block].empty()) return;
    const ShapeId shape = samples.blocks[block].shape;
    const std::vector<double> fields = evaluator.fields(shape, places[block]);
    const auto worst = std::ranges::max_element(fields, {}, [](double field) { return std::abs(field); });
    errors[block] = distanceAt(places[block][worst - fields.begin()], *worst, samples.cell, shape, evaluator);
  });
  std::ranges::sort(errors, std::greater());
  return errors;
}

} // namespace sdfc
