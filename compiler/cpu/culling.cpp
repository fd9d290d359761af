#include "compiler/cpu/culling.hpp"

#include "compiler/cpu/field.hpp"

#include <algorithm>

namespace sdfc {
namespace {

bool holds(const Box& box, Vec3 p, int dimensions) {
  return p.x >= box.low.x && p.x <= box.high.x && p.y >= box.low.y && p.y <= box.high.y &&
         (dimensions == 2 || (p.z >= box.low.z && p.z <= box.high.z));
}

} // namespace

Culling::Group Culling::groupOf(ShapeId id) {
  Group group{.near = bounds.graph[id]};
  std::vector<double> sizes;
  for (const ShapeId operand : group.near.children)
    if (const Box box = bounds.of(operand); box.finite()) sizes.push_back(maxOf(box.half()));
  if (sizes.empty()) return group;
  std::ranges::sort(sizes);
  for (const double share : {0.25, 1.0, 4.0}) {
    Tier& tier = group.tiers.emplace_back(Tier{share * sizes[sizes.size() / 2]});
    const double level = bounds.operandLevel(id, tier.level);
    for (const ShapeId operand : group.near.children) tier.boxes.push_back(bounds.of(operand, level));
    if (isCut(group.near)) tier.boxes[0] = Box::everything();
  }
  return group;
}

std::optional<double> Culling::field(FieldEvaluator& cpu, ShapeId id, Vec3 p) {
  auto found = groups.find(id);
  if (found == groups.end()) found = groups.emplace(id, groupOf(id)).first;
  auto& [tiers, near] = found->second;
  const std::vector<ShapeId>& operands = bounds.graph[id].children;
  double d = infinity;
  near.children.clear();
  for (const auto& [level, boxes] : tiers) {
    const std::size_t before = near.children.size();
    near.children.clear();
    for (std::size_t i = 0; i < operands.size(); ++i)
      if (holds(boxes[i], p, near.dimensions)) near.children.push_back(operands[i]);
    if (near.children.size() != before) d = near.op->field({cpu, near}, p);
    // What was left out could only lower a union towards the level, or raise a cut towards its negative.
    if (isCut(near) ? d >= -level : d <= level) return d;
  }
  return std::nullopt;
}

} // namespace sdfc
