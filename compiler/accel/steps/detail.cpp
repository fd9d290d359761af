#include "compiler/accel/steps/detail.hpp"

#include "compiler/plan/cost.hpp"

#include <set>

namespace sdfc {
namespace {

/// A sum of noises, over the root of the sum of their squared amplitudes, passes the first at one point in
/// two thousand. In millions of points it did not reach the second.
constexpr double likelyNoise = 0.7, mostNoise = 1.1;
constexpr double costlyTerm = 2 * cost::guard;
/// A level leaves at most this share of the amplitude to the next ones.
constexpr double refinement = 1.0 / 3;
constexpr std::uint32_t varying = reads::point | reads::anyCell;
constexpr std::size_t mostTerms = 32;

struct Summand {
  ExprId value;
  Interval range;
  bool isNoise;
};

class Summands {
public:
  Summands(Graph& formulas, ExprRanges& known) : graph(formulas), ranges(known) {}

  /// Adds the terms of `factor * id`.
  void gather(ExprId id, ExprId factor, int depth = 0) {
    const Expr& expr = graph[id];
    const auto isEven = [&](int arg) { return !(graph[expr.args[arg]].reads & varying); };
    const auto inner = [&](int arg, ExprId by) { gather(expr.args[arg], by, depth + 1); };
    const bool opens = expr.reads & varying && depth < static_cast<int>(mostTerms) && all.size() < mostTerms;
    if (opens && (expr.op == Op::Add || expr.op == Op::Subtract)) {
      inner(0, factor);
      inner(1, expr.op == Op::Add ? factor : graph.apply(Op::Negate, {factor}));
    } else if (opens && expr.op == Op::Negate) {
      inner(0, graph.apply(Op::Negate, {factor}));
    } else if (opens && (expr.op == Op::Multiply || expr.op == Op::Divide) && isEven(1)) {
      inner(0, graph.apply(expr.op, {factor, expr.args[1]}));
    } else if (opens && expr.op == Op::Multiply && isEven(0)) {
      inner(1, graph.apply(Op::Multiply, {factor, expr.args[0]}));
    } else {
      const ExprId value = graph.apply(Op::Multiply, {factor, id});
      all.push_back({value, ranges.of(value)[0], expr.op == Op::Noise && isNewOctave(id)});
    }
  }

  std::vector<Summand> all;

private:
  /// Noises of about one frequency may rise and fall together.
  bool isNewOctave(ExprId noise) {
    const double own = frequencyOf(graph[noise].args[0]);
    const auto isApart = [&](double other) { return std::max(own, other) > 1.5 * std::min(own, other); };
    return std::ranges::all_of(frequencies, isApart) && frequencies.insert(own).second;
  }

  double frequencyOf(ExprId id, int depth = 0) {
    const Expr& expr = graph[id];
    if (!(expr.reads & varying)) return 0;
    if (depth > 8 || (expr.op != Op::Add && expr.op != Op::Multiply && expr.op != Op::Vector)) return 1;
    double most = 0, factor = 1;
    for (const ExprId arg : expr.args) {
      most = std::max(most, frequencyOf(arg, depth + 1));
      if (expr.op == Op::Multiply && !(graph[arg].reads & varying))
        factor = maxOf(ranges.of(arg).box().reach());
    }
    return most * factor;
  }

  Graph& graph;
  ExprRanges& ranges;
  std::set<double> frequencies;
};

double swingOf(std::span<const Summand> terms) {
  double swing = 0;
  for (const Summand& term : terms) swing += (term.range.high - term.range.low) / 2;
  return swing;
}

/// The values of their sum, where noises count by `share`.
Interval rangeOf(std::span<const Summand> terms, double share) {
  Interval others;
  double noise = 0, squares = 0;
  for (const Summand& term : terms) {
    if (!term.isNoise) others = others + term.range;
    const double amplitude = term.isNoise ? term.range.magnitude() : 0;
    noise += amplitude;
    squares += amplitude * amplitude;
  }
  noise = std::min(noise, share * std::sqrt(squares));
  return others + Interval{-noise, noise};
}

} // namespace

std::vector<Detail> levelsOfDetail(Graph& graph, ExprRanges& ranges, ExprId formula) {
  Summands summands(graph, ranges);
  summands.gather(formula, graph.constant(1));
  std::vector<Summand>& terms = summands.all;
  const auto isAlwaysRead = [&](const Summand& term) {
    return cost::ofFormula(graph, term.value) < costlyTerm || swingOf({&term, 1}) == infinity;
  };
  const std::span costly(std::stable_partition(terms.begin(), terms.end(), isAlwaysRead), terms.end());
  std::ranges::stable_sort(costly, std::greater(), [](const Summand& term) { return swingOf({&term, 1}); });

  std::vector<Detail> levels;
  std::span<const Summand> left(terms);
  for (std::size_t count = terms.size() - costly.size(); levels.empty() || !left.empty();) {
    ExprId sum = graph.constant(0);
    for (const Summand& term : left.first(count)) sum = graph.apply(Op::Add, {sum, term.value});
    left = left.subspan(count);
    levels.push_back({sum, rangeOf(left, likelyNoise), rangeOf(left, mostNoise)});
    for (count = 1; count < left.size() && swingOf(left.subspan(count)) > refinement * swingOf(left);)
      ++count;
    // A test is not worth one last term among several.
    if (count > 1 && count + 1 == left.size()) ++count;
  }
  return levels;
}

} // namespace sdfc
