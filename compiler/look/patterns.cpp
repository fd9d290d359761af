#include "compiler/look/patterns.hpp"

#include "compiler/analysis/gradient.hpp"
#include "compiler/analysis/rounding.hpp"

#include <numbers>
#include <unordered_set>

namespace sdfc {
namespace {

/// How far its first argument must move for half a period, or 0 if it has none.
double halfPeriod(ExprRanges& ranges, const Expr& expr, const Box& points) {
  switch (expr.op) {
  case Op::Floor:
  case Op::Ceil:
  case Op::Round:
  case Op::Trunc:
  case Op::Voronoi:
  case Op::Noise: return 1;
  case Op::Fract: return 0.5;
  case Op::Mod: return ranges.of(expr.args[1], points)[0].magnitude() / 2;
  case Op::Sin:
  case Op::Cos: return std::numbers::pi;
  default: return 0;
  }
}

bool jumps(Op op) {
  return (op >= Op::Less && op <= Op::NotEqual) || (op >= Op::Sign && op <= Op::Fract) || op == Op::Mod ||
         op == Op::Step || op == Op::Pick;
}

} // namespace

std::optional<PatternSize> patternOf(Bounds& bounds, const Shape& material, double sceneSize) {
  const Graph& graph = bounds.graph;
  const auto readsPoint = [&](ExprId id) { return (graph[id].reads & reads::point) != 0; };
  if (material.is(ops::volume) || std::ranges::none_of(material.args, readsPoint)) return std::nullopt;
  const Box points = bounds.of(material.child());
  if (points.empty()) return std::nullopt;
  // Noise is faint beside stripes of its size, and costly.
  constexpr double faintness = 4;
  constexpr int mostMeasured = 24;
  PatternSize size{infinity, 0};
  bool hasEdges = false, isOnlyNoise = true;
  int measured = 0;
  std::unordered_set<ExprId> seen;
  for (std::vector pending = material.args; !pending.empty();) {
    const ExprId id = pending.back();
    pending.pop_back();
    if (!readsPoint(id) || !seen.insert(id).second) continue;
    const Expr& expr = graph[id];
    pending.insert(pending.end(), expr.args.begin(), expr.args.end());
    hasEdges |= jumps(expr.op);
    const double half = halfPeriod(bounds.ranges, expr, points);
    if (half == 0 || ++measured > mostMeasured) continue;
    isOnlyNoise &= expr.op == Op::Noise;
    const double feature = half / formulaSlope(graph, bounds.ranges, expr.args[0], points).finiteSlope;
    if (feature > 0 && feature < infinity)
      size = {std::min(size.finest, feature * (expr.op == Op::Noise ? faintness : 1)),
              std::max(size.coarsest, feature)};
  }
  if (size.coarsest == 0 || (isOnlyNoise && !hasEdges && size.finest > sceneSize / 4)) return std::nullopt;
  // An edge, or a thin line between two, is much finer than the period.
  return PatternSize{significant(size.finest / (hasEdges ? 16 : 1), 2), significant(size.coarsest, 2)};
}

} // namespace sdfc
