#include "compiler/plan/cost.hpp"

#include "compiler/analysis/boxes.hpp"
#include "compiler/estimate/list_lengths.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace sdfc::cost {
namespace {

/// Drivers inline every call, and then work out what follows from its arguments beforehand.
bool readsOnlyArguments(const Graph& graph, const Expr& expr) {
  if (!(expr.reads & reads::column) || expr.reads & (reads::point | reads::anyCell) || expr.op == Op::Column)
    return false;
  const auto next =
      std::ranges::find_if(expr.args, [&](ExprId arg) { return graph[arg].reads & reads::column; });
  return next == expr.args.end() || readsOnlyArguments(graph, graph[*next]);
}

double ofFormula(const Graph& graph, ExprId id, std::unordered_set<ExprId>& counted) {
  const Expr& expr = graph[id];
  if (readsOnlyArguments(graph, expr)) return 0;
  if (!(expr.reads & (reads::point | reads::column | reads::anyCell)) || !counted.insert(id).second) return 0;
  if (expr.op == Op::Loop) {
    // Its results share one loop, which most points leave early.
    if (!counted.insert(Loop{expr.args}.counter()).second) return 0;
    double round = 0;
    for (const ExprId arg : expr.args) round += ofFormula(graph, arg, counted);
    return round * std::min(expr.value.y, 32.0);
  }
  double each = 1;
  if (expr.op <= Op::Swizzle) each = 0;
  if (expr.op >= Op::Pow && expr.op <= Op::Log2) each = 12;
  if (expr.op >= Op::Length) each = expr.op == Op::Noise ? 190 : 5;
  if (expr.op == Op::Voronoi || expr.op == Op::Foreign) each = 200;
  if (expr.op == Op::Sample) each = expr.width == 1 ? 10 : expr.args.size() > 1 ? 80 : 25;
  if (expr.op == Op::Field) each = 16 * graph[static_cast<ShapeId>(expr.index)].nodes;
  if (expr.op == Op::Random) each = 18 * static_cast<double>(expr.args.size());
  double total = each * expr.width;
  for (const ExprId arg : expr.args) total += ofFormula(graph, arg, counted);
  return total;
}

} // namespace

double ofFormula(const Graph& graph, ExprId id) {
  std::unordered_set<ExprId> counted;
  return ofFormula(graph, id, counted);
}

double ofFormulas(const Graph& graph, const Shape& shape) {
  std::unordered_set<ExprId> counted;
  double total = 0;
  for (const ExprId arg : shape.args) total += ofFormula(graph, arg, counted);
  return total;
}

double ofOperation(const Graph& graph, const Shape& shape) {
  return isPaint(shape) ? 0 : shape.op->cost(shape) + ofFormulas(graph, shape);
}

double chanceOfNeed(const Box& part, const Box& group) {
  // Rays cross boxes in proportion to their areas, and a march lingers near surfaces, which the root allows
  // for.
  const auto area = [](Vec3 half) { return glm::dot(half, Vec3(half.y, half.z, half.x)); };
  if (part.empty()) return 0;
  Vec3 own = glm::min(part.half(), group.half()), all = group.half();
  for (int i = 0; i < 3; ++i) {
    if (all[i] < infinity) continue;
    if (own[i] < infinity) return 0.4;
    own[i] = all[i] = finiteSize(group);
  }
  // In 2D a box shows rays its outline.
  if (all.z == 0) own.z = all.z = maxOf(all);
  const double share = area(own) / area(all);
  return share < 1 ? std::pow(share, 0.75) : 1;
}

std::vector<double> listLengths(const Scene& scene, const std::vector<ShapeId>& rows, double radius,
                                double level, double blendWidth) {
  return sampledListLengths(scene, rows, radius, level, blendWidth);
}

} // namespace sdfc::cost
