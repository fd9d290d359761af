#include "compiler/query/nearby.hpp"

namespace sdfc {

void Nearby::learn(Slopes& slopes, ShapeId id) {
  for (const ShapeId operand : slopes.graph[id].children)
    if (slopes.mayBeSteep(operand)) steep.insert(operand);
}

void Nearby::centreOn(FieldEvaluator& cpu, ShapeId id, Vec3 centre) {
  used = whole = &cpu.graph[id];
  if (!(isUnion(*whole) || isCut(*whole)) || whole->children.size() < 3) return;
  kept = *whole;
  used = &kept;
  const double level = cpu.bounds.operandLevel(id, 0);
  thresholds.clear();
  for (const ShapeId operand : whole->children)
    thresholds.push_back(!steep.empty() && steep.contains(operand) ? 0 : cpu.field(operand, centre) - level);
  // There is always one.
  (isCut(*whole) ? thresholds.front() : *std::ranges::min_element(thresholds)) = 0;
}

bool Nearby::keepWithin(double wanted) {
  radius = wanted;
  if (used == whole) return false;
  const std::size_t before = kept.children.size();
  kept.children.clear();
  for (std::size_t i = 0; i < thresholds.size(); ++i)
    if (thresholds[i] <= radius) kept.children.push_back(whole->children[i]);
  return kept.children.size() != before;
}

} // namespace sdfc
