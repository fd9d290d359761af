#include "compiler/plan/cost.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace sdfc::cost {
namespace {

double ofFormula(const Graph& graph, ExprId id, std::unordered_set<ExprId>& counted) {
  const Expr& expr = graph[id];
  if (!(expr.reads & (reads::point | reads::column | reads::anyCell)) || !counted.insert(id).second) return 0;
  double each = 1;
  if (expr.op <= Op::Swizzle) each = 0;
  if (expr.op >= Op::Pow && expr.op <= Op::Log2) each = 12;
  if (expr.op >= Op::Length) each = expr.op == Op::Noise ? 190 : 5;
  if (expr.op == Op::Random) each = 18 * static_cast<double>(expr.args.size());
  double total = each * expr.width;
  for (const ExprId arg : expr.args) total += ofFormula(graph, arg, counted);
  return total;
}

} // namespace

double ofOperation(const Graph& graph, const Shape& shape) {
  if (isPaint(shape)) return 0;
  std::unordered_set<ExprId> counted;
  double total = shape.op->cost(shape);
  for (const ExprId arg : shape.args) total += ofFormula(graph, arg, counted);
  return total;
}

double chanceOfNeed(const Box& part, const Box& group) {
  // Rays cross boxes in proportion to their areas, and a march lingers near surfaces, which the root allows
  // for.
  const auto area = [](Vec3 half) { return glm::dot(half, Vec3(half.y, half.z, half.x)); };
  if (!group.finite()) return part.finite() ? 0.4 : 1;
  const double share = area(part.half()) / area(group.half());
  return share < 1 ? std::pow(share, 0.75) : 1;
}

} // namespace sdfc::cost
