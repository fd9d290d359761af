#include "compiler/analysis/gradient.hpp"

#include "compiler/analysis/slopes.hpp"

#include <numbers>
#include <utility>

namespace sdfc {
namespace {

Vec3 scaled(Vec3 v, double by) { return {times(v.x, by), times(v.y, by), times(v.z, by)}; }

/// Bounds on a vector's Jacobian. Each kind of bound is tight where another is loose, so all are carried.
struct Jacobian {
  /// For each component: the size of each partial derivative, and of the gradient.
  std::array<Vec3, 4> partials{};
  std::array<double, 4> gradients{};
  /// The operator norm.
  double norm = 0;

  /// How fast the whole vector moves along each axis.
  Vec3 alongAxes() const {
    Vec3 sum(0);
    for (const Vec3& row : partials) sum += row * row;
    return {std::sqrt(sum.x), std::sqrt(sum.y), std::sqrt(sum.z)};
  }

  void copyRow(int to, const Jacobian& source, int from) {
    partials[to] = source.partials[from];
    gradients[to] = source.gradients[from];
  }

  /// Adds `weight` times the motion of a whole vector to each of `width` components.
  void addWhole(const Jacobian& source, double weight, int width) {
    for (int i = 0; i < width; ++i) {
      partials[i] += scaled(source.alongAxes(), weight);
      gradients[i] += times(source.norm, weight);
    }
    norm += times(source.norm, weight);
  }

  void tighten() {
    double squares = 0, widestRow = 0;
    Vec3 columns(0);
    for (int i = 0; i < 4; ++i) {
      gradients[i] = std::min({gradients[i], glm::length(partials[i]), norm});
      partials[i] = glm::min(partials[i], gradients[i]);
      squares += gradients[i] * gradients[i];
      widestRow = std::max(widestRow, partials[i].x + partials[i].y + partials[i].z);
      columns += partials[i];
    }
    norm = std::min({norm, std::sqrt(squares), std::sqrt(times(widestRow, maxOf(columns)))});
  }
};

/// The largest derivative of a componentwise operation by each operand, between its jumps.
Vec3 sensitivity(Op op, Interval a, Interval b, Interval c) {
  const Interval one = Interval::at(1);
  const auto of = [&](Op function) { return applyInterval(function, a).magnitude(); };
  const auto only = [](double first) { return Vec3(first, 0, 0); };
  const auto inverseRoot = [](Interval x) { return 1 / std::sqrt(std::max(0.0, x.low)); };
  switch (op) {
  case Op::Add:
  case Op::Subtract: return {1, 1, 0};
  case Op::Multiply: return {b.magnitude(), a.magnitude(), 0};
  case Op::Divide: return {1 / b.leastMagnitude(), (a / square(b)).magnitude(), 0};
  case Op::Mod: return {1, (a / b).magnitude() + 1, 0};
  case Op::Pow:
    return {(b * applyInterval(Op::Pow, a, b - one)).magnitude(),
            (applyInterval(Op::Pow, a, b) * applyInterval(Op::Log, a)).magnitude(), 0};
  case Op::Negate:
  case Op::Abs:
  case Op::Fract: return only(1);
  case Op::Sin: return only(of(Op::Cos));
  case Op::Cos: return only(of(Op::Sin));
  case Op::Tan: return only(1 + of(Op::Tan) * of(Op::Tan));
  case Op::Asin:
  case Op::Acos: return only(inverseRoot(one - square(a)));
  case Op::Atan: return only(1 / (1 + square(a).low));
  case Op::Atan2: return Vec3(1, 1, 0) * inverseRoot(square(a) + square(b));
  case Op::Sinh: return only(of(Op::Cosh));
  case Op::Cosh: return only(of(Op::Sinh));
  case Op::Tanh: return only(1 - square(applyInterval(op, a)).low);
  case Op::Asinh: return only(inverseRoot(one + square(a)));
  case Op::Acosh: return only(inverseRoot(square(a) - one));
  case Op::Atanh: return only(1 / std::max(0.0, 1 - square(a).high));
  case Op::Exp: return only(of(op));
  case Op::Exp2: return only(of(op) * std::numbers::ln2);
  case Op::Log: return only(1 / std::max(0.0, a.low));
  case Op::Log2: return only(std::numbers::log2e / std::max(0.0, a.low));
  case Op::Sqrt: return only(inverseRoot(a) / 2);
  case Op::Min: return {a.low <= b.high, b.low <= a.high, 0};
  case Op::Max: return {a.high >= b.low, b.high >= a.low, 0};
  case Op::Clamp:
    return {a.high >= b.low && a.low <= c.high, b.high >= a.low, c.low <= std::max(a.high, b.high)};
  case Op::Mix: return {(one - c).magnitude(), c.magnitude(), (b - a).magnitude()};
  case Op::Smoothstep: {
    const Interval t = (c - a) / (b - a);
    return Vec3(t.high <= 0 || t.low >= 1 ? 0 : 1.5 / (b - a).leastMagnitude());
  }
  default: return Vec3(0);
  }
}

bool jumps(Op op, Interval result, Interval a, Interval b) {
  switch (op) {
  case Op::Mod: return !applyInterval(Op::Floor, a / b).single();
  case Op::Fract: return !applyInterval(Op::Floor, a).single();
  case Op::Atan2: return b.low < 0 && a.contains(0);
  case Op::Step: return !result.single();
  default: return op >= Op::Sign && op <= Op::Trunc && !result.single();
  }
}

class Differentiator {
public:
  Differentiator(const Graph& formulas, ExprRanges& values, const Box& domain,
                 NoiseSlope ofNoise = NoiseSlope::Worst)
      : graph(formulas), ranges(values), points(domain), noise(ofNoise) {}

  const Jacobian& of(ExprId id) {
    static const Jacobian still;
    if (!(graph[id].reads & reads::point)) return still;
    if (const auto found = known.find(id); found != known.end()) return found->second;
    Jacobian jacobian = isComponentwise(graph[id].op) ? componentwise(id) : structural(id);
    if (const Expr& expr = graph[id]; noise == NoiseSlope::Usual && isSum(expr) && octaves(id))
      jacobian.norm = std::hypot(of(expr.args[0]).norm, of(expr.args[1]).norm);
    jacobian.tighten();
    if (jacobian.norm == infinity) blame(id);
    return known[id] = jacobian;
  }

  /// The least and the greatest frequency in a weighted sum of noises, each about an octave from the next.
  std::optional<Interval> octaves(ExprId id) {
    if (const auto found = knownOctaves.find(id); found != knownOctaves.end()) return found->second;
    const Expr& expr = graph[id];
    const auto isEven = [&](int arg) { return !(graph[expr.args[arg]].reads & reads::point); };
    std::optional<Interval> all;
    if (expr.op == Op::Noise) {
      all = Interval::at(of(expr.args[0]).norm);
    } else if (expr.op == Op::Negate || ((expr.op == Op::Multiply || expr.op == Op::Divide) && isEven(1))) {
      all = octaves(expr.args[0]);
    } else if (expr.op == Op::Multiply && isEven(0)) {
      all = octaves(expr.args[1]);
    } else if (isSum(expr)) {
      const auto a = octaves(expr.args[0]), b = octaves(expr.args[1]);
      if (a && b && std::max(a->low, b->low) > 1.5 * std::min(a->high, b->high)) all = hull(*a, *b);
    }
    return knownOctaves[id] = expr.width == 1 ? all : std::nullopt;
  }

  std::optional<ExprId> culprit;

private:
  static bool isSum(const Expr& expr) { return expr.op == Op::Add || expr.op == Op::Subtract; }
  Range range(ExprId id) { return ranges.of(id, points, memo); }
  void blame(ExprId id) { culprit = culprit.value_or(id); }

  Jacobian componentwise(ExprId id) {
    const Expr& expr = graph[id];
    std::array<Range, 3> args;
    for (std::size_t n = 0; n < expr.args.size(); ++n) args[n] = range(expr.args[n]);
    const bool selects = expr.op == Op::Min || expr.op == Op::Max || expr.op == Op::Clamp;
    Jacobian result;
    for (int n = 0; n < std::ssize(expr.args); ++n) {
      const Jacobian& arg = of(expr.args[n]);
      if (!(graph[expr.args[n]].reads & reads::point)) continue;
      const bool isScalar = args[n].width == 1;
      double largest = 0, squares = 0;
      for (int i = 0; i < expr.width; ++i) {
        if (jumps(expr.op, range(id)[i], args[0][i], args[1][i])) blame(id);
        const double weight = sensitivity(expr.op, args[0][i], args[1][i], args[2][i])[n];
        const Vec3 partials = scaled(arg.partials[isScalar ? 0 : i], weight);
        const double gradient = times(arg.gradients[isScalar ? 0 : i], weight);
        result.partials[i] = selects ? glm::max(result.partials[i], partials) : result.partials[i] + partials;
        result.gradients[i] =
            selects ? std::max(result.gradients[i], gradient) : result.gradients[i] + gradient;
        largest = std::max(largest, weight);
        squares += weight * weight;
      }
      result.norm += times(arg.norm, isScalar ? std::sqrt(squares) : largest);
    }
    return result;
  }

  Jacobian structural(ExprId id) {
    const Expr& expr = graph[id];
    Jacobian result;
    const auto arg = [&](int n) -> const Jacobian& { return of(expr.args[n]); };
    const auto length = [&](int n) { return range(expr.args[n]).length(); };
    switch (expr.op) {
    case Op::Point:
      for (int i = 0; i < 3; ++i) result.partials[i][i] = result.gradients[i] = 1;
      result.norm = 1;
      break;
    case Op::Vector: return joined(expr);
    case Op::Swizzle: {
      // Its distances are as gentle as any, though its seed jumps.
      if (const Expr& source = graph[expr.args[0]];
          source.op == Op::Voronoi && expr.width <= 2 && expr.picked(0) < 2 && expr.picked(1) < 2) {
        result.addWhole(of(source.args[0]), 1, expr.width);
        result.norm *= expr.width;
        break;
      }
      std::array<int, 4> uses{};
      for (int i = 0; i < expr.width; ++i) {
        result.copyRow(i, arg(0), expr.picked(i));
        ++uses[expr.picked(i)];
      }
      result.norm = arg(0).norm * std::sqrt(std::ranges::max(uses));
      break;
    }
    case Op::Choose:
    case Op::Pick: return chosen(id);
    case Op::Length: result.addWhole(arg(0), 1, 1); break;
    case Op::Noise:
      result.addWhole(arg(0), noise == NoiseSlope::Usual ? usualNoiseSlope : noiseSlope(), 1);
      break;
    case Op::Normalize: result.addWhole(arg(0), 1 / length(0).low, expr.width); break;
    case Op::Dot:
    case Op::Cross:
      result.addWhole(arg(0), length(1).high, expr.width);
      result.addWhole(arg(1), length(0).high, expr.width);
      break;
    case Op::Turn:
    case Op::Flip:
    case Op::Fold:
      result.addWhole(arg(0), 1, 3);
      for (int n = 1; n < std::ssize(expr.args); ++n)
        result.addWhole(arg(n), (n == 1 ? 4 : 1) * length(0).high, 3);
      break;
    case Op::Field: {
      const Slope slope = ranges.slopeOf(static_cast<ShapeId>(expr.index));
      if (slope.unproven) blame(id);
      result.addWhole(arg(0), slope.guess, 1);
      break;
    }
    case Op::Loop: return looped(id);
    case Op::Sample: return sampled(id);
    default: blame(id);
    }
    return result;
  }

  Jacobian sampled(ExprId id) {
    const Expr& expr = graph[id];
    const Sampler& sampler = graph.samplers[expr.index];
    const Jacobian& place = of(expr.args[0]);
    const double perUnit = sampler.wrap == Wrap::Panorama ? 1 / range(expr.args[0]).length().low : 1;
    Jacobian result;
    if (sampler.steepest().x == infinity) {
      blame(id);
      return result;
    }
    for (int i = 0; i < expr.width; ++i) {
      const double slope = times(sampler.steepest()[i], perUnit);
      result.partials[i] = scaled(place.alongAxes(), slope);
      result.gradients[i] = times(place.norm, slope);
    }
    result.norm = infinity;
    return result;
  }

  /// What is unproven inside a loop is blamed on the loop, and adds nothing to the guess.
  Jacobian looped(ExprId id) {
    const std::optional<ExprId> earlier = std::exchange(culprit, std::nullopt), unrolled = graph[id].unrolled;
    const bool exits = graph[Loop{graph[id].args}.until()].reads != 0;
    const Jacobian result = unrolled && !exits ? of(*unrolled) : Jacobian{};
    const bool isProven = unrolled && !exits && !culprit;
    culprit = earlier;
    if (!isProven) blame(id);
    return isProven ? result : Jacobian{};
  }

  Jacobian joined(const Expr& expr) {
    Jacobian result;
    int next = 0;
    for (std::size_t n = 0; next < expr.width; ++n) {
      const ExprId part = expr.args[n % expr.args.size()];
      for (int i = 0; i < graph[part].width; ++i) result.copyRow(next++, of(part), i);
      result.norm = std::hypot(result.norm, of(part).norm);
    }
    return result;
  }

  Jacobian chosen(ExprId id) {
    const Expr& expr = graph[id];
    if (graph[expr.args[0]].reads & reads::point && !range(expr.args[0]).single()) blame(id);
    Jacobian result;
    for (const ExprId option : std::span(expr.args).subspan(1)) {
      const Jacobian& other = of(option);
      for (int i = 0; i < expr.width; ++i) {
        result.partials[i] = glm::max(result.partials[i], other.partials[i]);
        result.gradients[i] = std::max(result.gradients[i], other.gradients[i]);
      }
      result.norm = std::max(result.norm, other.norm);
    }
    return result;
  }

  const Graph& graph;
  ExprRanges& ranges;
  Box points;
  NoiseSlope noise;
  std::unordered_map<ExprId, std::optional<Interval>> knownOctaves;
  ExprRanges::Memo memo;
  std::unordered_map<ExprId, Jacobian> known;
};

/// Of those with a finite width above zero, or -1 if there is none.
int widestAxis(const Box& points) {
  int axis = -1;
  double widest = 0;
  for (int i = 0; i < 3; ++i) {
    const double width = points.high[i] - points.low[i];
    if (width <= widest || width == infinity) continue;
    widest = width;
    axis = i;
  }
  return axis;
}

std::array<Box, 2> halves(const Box& points, int axis) {
  Box lower = points, upper = points;
  lower.high[axis] = upper.low[axis] = points.centre()[axis];
  return {lower, upper};
}

/// Halves the domain for as long as that may help, since intervals are tighter on small boxes.
void refine(const Graph& graph, ExprRanges& ranges, ExprId formula, const Box& points, NoiseSlope noise,
            int halvings, FormulaSlope& found) {
  Differentiator whole(graph, ranges, points, noise);
  const double slope = whole.of(formula).norm;
  if (slope <= found.finiteSlope && (!whole.culprit || found.culprit)) return;
  const int axis = widestAxis(points);
  if (halvings == 0 || axis < 0) {
    found.slope = std::max(found.slope, slope);
    if (slope < infinity) found.finiteSlope = std::max(found.finiteSlope, slope);
    if (!found.culprit) found.culprit = whole.culprit;
    return;
  }
  for (const Box& half : halves(points, axis))
    refine(graph, ranges, formula, half, noise, halvings - 1, found);
}

} // namespace

FormulaSlope formulaSlope(const Graph& graph, ExprRanges& ranges, ExprId formula, const Box& points,
                          NoiseSlope noise) {
  constexpr int halvings = 6;
  FormulaSlope found;
  refine(graph, ranges, formula, points, noise, halvings, found);
  return found;
}

double slopeBelow(const Graph& graph, ExprRanges& ranges, ExprId formula, const Box& points, double level,
                  int splits) {
  std::multimap<double, Box, std::greater<>> parts;
  const auto keep = [&](const Box& box) {
    if (ranges.of(formula, box)[0].low > level) return;
    parts.emplace(Differentiator(graph, ranges, box).of(formula).norm, box);
  };
  keep(points);
  for (int i = 0; i < splits && !parts.empty() && widestAxis(parts.begin()->second) >= 0; ++i) {
    const Box steepest = parts.extract(parts.begin()).mapped();
    for (const Box& half : halves(steepest, widestAxis(steepest))) keep(half);
  }
  return parts.empty() ? 0 : parts.begin()->first;
}

} // namespace sdfc
