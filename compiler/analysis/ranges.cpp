#include "compiler/analysis/boxes.hpp"
#include "compiler/analysis/slopes.hpp"

namespace sdfc {
namespace {

Range hullOf(std::span<const Range> ranges) {
  Range all = ranges.front();
  for (const Range& range : ranges)
    for (int i = 0; i < all.width; ++i) all.parts[i] = hull(all.parts[i], range[i]);
  return all;
}

Range applyToRanges(const Expr& expr, const std::vector<Range>& args) {
  Range result;
  result.width = expr.width;
  const bool sameArgs = args.size() == 2 && expr.args[0] == expr.args[1];
  const auto product = [&](int i) { return sameArgs ? square(args[0][i]) : args[0][i] * args[1][i]; };
  switch (expr.op) {
  case Op::Choose:
    if (args[0][0].single()) return args[args[0][0].low != 0 ? 1 : 2];
    return hullOf(std::span(args).subspan(1));
  case Op::Pick: {
    const auto place = [&](double index) {
      return 1 + static_cast<std::size_t>(std::clamp(index, 0.0, static_cast<double>(args.size() - 2)));
    };
    return hullOf({&args[place(args[0][0].low)], &args[place(args[0][0].high)] + 1});
  }
  case Op::Random: return Range(Interval{0, 1});
  case Op::Noise: {
    const Box points = args[0].box();
    const double swing = noiseSlope() * glm::length(points.half());
    if (!(swing < 2)) return Range(Interval{-1, 1});
    const double middle = noiseAt(points.centre());
    return Range(Interval{std::max(middle - swing, -1.0), std::min(middle + swing, 1.0)});
  }
  case Op::Voronoi: return Range(Box{Vec3(0), {voronoiReach, voronoiReach, 1}});
  case Op::Turn: return Range(sweptBox(args[0].box(), args[1], args[2][0]));
  case Op::Flip: return Range(reflectedBox(args[0].box(), args[1]));
  case Op::Fold: return Range(hull(args[0].box(), reflectedBox(args[0].box(), args[1])));
  case Op::Length: return Range(args[0].length());
  case Op::Dot:
    for (int i = 0; i < args[0].width; ++i) result.parts[0] = result.parts[0] + product(i);
    return result;
  case Op::Vector:
    if (args.size() > 1) {
      int next = 0;
      for (const Range& arg : args)
        for (int i = 0; i < arg.width; ++i) result.parts[next++] = arg[i];
      return result;
    }
    break;
  default: break;
  }
  for (int i = 0; i < expr.width; ++i) {
    const auto at = [&](std::size_t n) { return n < args.size() ? args[n][i] : Interval{}; };
    const int j = (i + 1) % 3, k = (i + 2) % 3;
    Interval& part = result.parts[i];
    switch (expr.op) {
    case Op::Vector: part = args[0][0]; break;
    case Op::Swizzle: part = args[0][expr.picked(i)]; break;
    case Op::Argument:
    case Op::Column: part = {at(0).low, at(1).high}; break;
    case Op::Multiply: part = product(i); break;
    case Op::Cross: part = args[0][j] * args[1][k] - args[0][k] * args[1][j]; break;
    case Op::Normalize: part = applyInterval(Op::Clamp, at(0) / args[0].length(), {-1, -1}, {1, 1}); break;
    default: part = applyInterval(expr.op, at(0), at(1), at(2));
    }
  }
  return result;
}

} // namespace

Range ExprRanges::of(ExprId id) { return of(id, Box::everything()); }

Range ExprRanges::of(ExprId id, const Box& points) {
  Memo memo;
  return of(id, points, memo);
}

Range ExprRanges::of(ExprId id, const Box& points, Memo& memo) {
  const Expr& expr = scene.graph[id];
  if (expr.op == Op::Constant) return {{expr.value, expr.value}, expr.width};
  Memo& known = expr.reads & reads::point ? memo : scopes[context(expr.reads)].memo;
  if (const auto found = known.find(id); found != known.end()) return found->second;
  const Range range = compute(expr, points, memo);
  return known[id] = range;
}

Range ExprRanges::ofParam(int index) const {
  const SceneParam& param = scene.params[index];
  if (!horizon.settings) return {param.range.value_or(ArgumentRange{Vec4(0), Vec4(1)}), param.value.width};
  const auto set = horizon.settings->params.find(index);
  const Vec4 value = set == horizon.settings->params.end() ? param.value.value : set->second;
  return {{value, value}, param.value.width};
}

Bounds& ExprRanges::shapeBounds() {
  if (!bounds) bounds = std::make_shared<Bounds>(scene, horizon);
  return *bounds;
}

Slope ExprRanges::slopeOf(ShapeId shape) { return Slopes(shapeBounds()).of(shape, infinity); }

Range ExprRanges::compute(const Expr& expr, const Box& points, Memo& memo) {
  switch (expr.op) {
  case Op::Time: return Range(horizon.time);
  case Op::Mouse:
    if (!horizon.settings) return {{Vec4(0), Vec4(1)}, 2};
    return {{{horizon.settings->mouse, 0, 0}, {horizon.settings->mouse, 0, 0}}, 2};
  case Op::Resolution:
    if (!horizon.settings) return {{Vec4(1), Vec4(1 << 24)}, 2};
    return {{{usualResolution, 0, 0}, {usualResolution, 0, 0}}, 2};
  case Op::Sample: return {scene.graph.samplers[expr.index].range(), expr.width};
  case Op::Param: return ofParam(expr.index);
  case Op::Point: return Range(points);
  case Op::Normal:
    if (expr.index > lightOnSurface) return Range({Vec4(-infinity), Vec4(infinity)}, expr.width);
    return Range(expr.index == lightOnSurface ? Box{Vec3(0), Vec3(infinity)} : Box::around(Vec3(1)));
  case Op::Field:
    return Range(
        shapeBounds().field(static_cast<ShapeId>(expr.index), {of(expr.args[0], points, memo).box()}));
  case Op::Loop:
    if (expr.unrolled) return of(*expr.unrolled, points, memo);
    [[fallthrough]];
  case Op::State:
  case Op::Foreign:
    return expr.boolean ? Range(Interval{0, 1}) : Range({Vec4(-infinity), Vec4(infinity)}, expr.width);
  case Op::Cell:
    for (int at = scope; at != 0; at = scopes[at].outer)
      if (scopes[at].level == expr.index) return Range(scopes[at].cells);
    return Range(Box::everything());
  default: break;
  }
  std::vector<Range> args;
  args.reserve(expr.args.size());
  for (const ExprId arg : expr.args) args.push_back(of(arg, points, memo));
  return applyToRanges(expr, args);
}

ExprRanges::CellScope::CellScope(ExprRanges& owner, const Shape& repeat) : ranges(owner), outer(owner.scope) {
  if (repeat.level < 0) return;
  const auto [entry, isNew] =
      ranges.scopeOf.try_emplace({outer, &repeat}, static_cast<int>(ranges.scopes.size()));
  if (isNew) {
    const Range counts = ranges.of(repeat.args.back());
    Box cells;
    for (int i = 0; i < 3; ++i) {
      cells.low[i] = counts[i].low == infinity ? -infinity : 0;
      cells.high[i] = std::max(std::floor(counts[i].high) - 1, 0.0);
    }
    ranges.scopes.push_back({outer, repeat.level, cells, {}});
  }
  ranges.scope = entry->second;
}

ExprRanges::CellScope::~CellScope() { ranges.scope = outer; }

} // namespace sdfc
