#include "compiler/look/patterns.hpp"

#include "compiler/analysis/gradient.hpp"
#include "compiler/analysis/rounding.hpp"
#include "compiler/look/formula.hpp"

#include <numbers>
#include <unordered_set>

namespace sdfc {
namespace {

bool readsPlace(const Formula& x) { return x->reads & (reads::point | reads::normal); }

/// How far its first argument must move for half a period, or 0 if it has none.
Formula halfPeriod(ExprRanges& ranges, const Formula& x, const Box& points) {
  switch (x->op) {
  case Op::Floor:
  case Op::Ceil:
  case Op::Round:
  case Op::Trunc:
  case Op::Voronoi:
  case Op::Noise: return x.of(1);
  case Op::Fract: return x.of(0.5);
  case Op::Mod: return x.of(ranges.of(x->args[1], points)[0].magnitude() / 2);
  case Op::Sin:
  case Op::Cos: return x.of(std::numbers::pi);
  default: return x.of(0);
  }
}

/// A factor that changes from frame to frame, or from copy to copy, is taken as it is and not at its most.
Formula rateOf(const Formula& x, ExprRanges& ranges, const Box& points, int levelsLeft) {
  const bool isLinear = (x->op >= Op::Add && x->op <= Op::Negate) || x->op == Op::Swizzle;
  if (isLinear && levelsLeft > 0 && !x.readsOnly(reads::point | reads::normal)) {
    Formula varying(*x.graph, x->args.front()), even(*x.graph, x->args.back());
    if (!readsPlace(varying) && x->op != Op::Divide) std::swap(varying, even);
    if (x->args.size() == 1 || !readsPlace(even)) {
      const Formula rate = rateOf(varying, ranges, points, levelsLeft - 1);
      if (x->op != Op::Multiply && x->op != Op::Divide) return rate;
      const Formula factor = abs(x->op == Op::Divide ? even.of(1) / even : even);
      Formula most = factor[0];
      for (int i = 1; i < factor->width; ++i) most = greater(most, factor[i]);
      return rate * most;
    }
  }
  return x.of(formulaSlope(*x.graph, ranges, x.id, points).finiteSlope);
}

bool jumps(Op op) {
  return (op >= Op::Less && op <= Op::NotEqual) || (op >= Op::Sign && op <= Op::Fract) || op == Op::Mod ||
         op == Op::Step || op == Op::Pick;
}

} // namespace

bool jumpsWithPoint(const Graph& graph, ExprId formula) {
  std::unordered_set<ExprId> seen;
  for (std::vector pending{formula}; !pending.empty();) {
    const Expr& expr = graph[pending.back()];
    const bool isNew = seen.insert(pending.back()).second && expr.reads & reads::point;
    pending.pop_back();
    if (!isNew) continue;
    if (jumps(expr.op) || expr.op == Op::Voronoi || expr.op == Op::Foreign) return true;
    pending.insert(pending.end(), expr.args.begin(), expr.args.end());
  }
  return false;
}

std::optional<PatternSize> patternOf(Graph& graph, Bounds& bounds, const Shape& material, double sceneSize) {
  const auto readsPoint = [&](ExprId id) { return (graph[id].reads & reads::point) != 0; };
  if (material.is(ops::volume) || std::ranges::none_of(material.args, readsPoint)) return std::nullopt;
  const Box points = bounds.of(material.child());
  if (points.empty()) return std::nullopt;
  // Noise is faint beside stripes of its size, and costly. Neither factor leaves the count of taps to
  // rounding.
  constexpr double ofNoise = 4.1, ofStripes = 0.75;
  constexpr int mostMeasured = 24;
  std::optional<Formula> finest, coarsest;
  bool hasEdges = false, isOnlyNoise = true;
  int measured = 0;
  std::unordered_set<ExprId> seen;
  for (std::vector pending = material.args; !pending.empty();) {
    const Formula x(graph, pending.back());
    pending.pop_back();
    // An image has a filter of its own.
    if (!readsPoint(x.id) || (x->op == Op::Sample && x->width == 4) || !seen.insert(x.id).second) continue;
    pending.insert(pending.end(), x->args.begin(), x->args.end());
    hasEdges |= jumps(x->op);
    const Formula half = halfPeriod(bounds.ranges, x, points);
    if (half.is(0) || half.is(infinity) || ++measured > mostMeasured) continue;
    isOnlyNoise &= x->op == Op::Noise;
    // What a loop's own variables scale cannot be read outside it.
    const Formula rate = rateOf({graph, x->args[0]}, bounds.ranges, points,
                                x->reads & reads::anyCell & ~material.reads ? 0 : 8);
    if (rate.is(0) || (rate->op == Op::Constant && !std::isfinite(rate->value.x))) continue;
    const Formula feature = half / greater(rate, 1e-9),
                  shown = feature * (x->op == Op::Noise ? ofNoise : ofStripes);
    finest = finest ? lesser(*finest, shown) : shown;
    coarsest = coarsest ? greater(*coarsest, feature) : feature;
  }
  if (!finest || !coarsest ||
      (isOnlyNoise && !hasEdges && bounds.ranges.of(finest->id)[0].low > sceneSize / 4))
    return std::nullopt;
  const auto rounded = [](const Formula& size) {
    return size->op == Op::Constant ? size.of(significant(size->value.x, 3)).id : size.id;
  };
  // An edge, or a thin line between two, is much finer than the period.
  return PatternSize{rounded(*finest / (hasEdges ? 12 : 1)), rounded(*coarsest)};
}

} // namespace sdfc
