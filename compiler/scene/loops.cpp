// Graph's builders of loops.
#include "compiler/scene/replacer.hpp"

#include <numeric>
#include <unordered_set>

namespace sdfc {
namespace {

/// The operations of one round that read a bit of `reads`, with inner loops at their longest.
double sizeOf(const Graph& graph, ExprId id, std::uint32_t bit, std::unordered_set<ExprId>& seen) {
  const Expr& expr = graph[id];
  if (!(expr.reads & bit) || !seen.insert(id).second) return 0;
  double size = expr.op == Op::Loop ? 50 * expr.value.y : 1;
  for (const ExprId arg : expr.args) size += sizeOf(graph, arg, bit, seen);
  return size;
}

} // namespace

ExprId Graph::state(int level, int number, std::string_view name, int width, bool isBoolean) {
  const int ofName = std::accumulate(name.begin(), name.end(), 0,
                                     [](int hash, char c) { return (hash * 31 + c) % 1000003; });
  const ExprId id = intern({.op = Op::State,
                            .width = width,
                            .boolean = isBoolean,
                            .index = level,
                            .value = {number, ofName, 0, 0},
                            .reads = reads::cell(level)});
  annotate(id, {{}, std::string(name)});
  return id;
}

std::vector<ExprId> Graph::unroll(const Loop& loop, int rounds) {
  std::vector<ExprId> values(loop.size());
  for (std::size_t i = 0; i < loop.size(); ++i) values[i] = loop.start(i);
  for (int round = 0; round < rounds; ++round) {
    Replacer inRound(*this, (*this)[loop.counter()].reads, [&](ExprId variable) {
      return variable == loop.counter() ? constant(round)
                                        : values[static_cast<std::size_t>((*this)[variable].value.x)];
    });
    const ExprId isOver = apply(Op::Less, {loop.count(), constant(round + 1)}), stops = inRound(loop.until());
    std::vector<ExprId> next = values;
    for (std::size_t i = 0; i < loop.size(); ++i)
      next[i] = apply(Op::Choose,
                      {isOver, values[i], apply(Op::Choose, {stops, values[i], inRound(loop.next(i))})});
    values = std::move(next);
  }
  return values;
}

ExprId Graph::loop(std::vector<ExprId> args, int number, double mostRounds) {
  constexpr double mostOperations = 3000;
  const Loop parts{args};
  const Expr& variable = (*this)[parts.variable(number)];
  const auto [inFull, isNew] = unrolledLoops.try_emplace(args);
  if (isNew) {
    std::unordered_set<ExprId> seen;
    double size = 0;
    for (const ExprId arg : args) size += sizeOf(*this, arg, variable.reads, seen);
    if (size * mostRounds <= mostOperations) inFull->second = unroll(parts, static_cast<int>(mostRounds));
  }
  return intern({.op = Op::Loop,
                 .width = variable.width,
                 .boolean = variable.boolean,
                 .index = variable.index,
                 .args = std::move(args),
                 .value = {number, mostRounds, 0, 0},
                 .unrolled = inFull->second.empty() ? std::nullopt : std::optional(inFull->second[number])});
}

} // namespace sdfc
