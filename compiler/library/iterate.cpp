// `iterate`, which becomes a loop in the shader.
#include "compiler/analysis/ranges.hpp"
#include "compiler/library/call.hpp"
#include "compiler/library/rounds.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

constexpr Limit nestedRounds{"round", 100'000, " of loops inside one another", mostRounds.help};
constexpr Limit mostVariables{"value", 64, " in a loop's state",
                              "keep what does not change outside the state"};

/// A state is a tree of lists and records, with a variable of the loop at each leaf.
class States {
public:
  explicit States(Call& looping) : call(looping), context(looping.context) {}

  /// The same tree with other leaves.
  Value rebuilt(const Value& state, std::string_view name,
                const std::function<Value(const Value&, std::string_view)>& leaf) {
    const auto* record = state.as<Record>();
    if (!record && !state.as<List>()) return leaf(state, name);
    mostVariables.check(++depth, call.span);
    std::vector<Value> items = (record ? record->cells : state.as<List>()->cells)->items;
    for (std::size_t i = 0; i < items.size(); ++i)
      items[i] = rebuilt(items[i], record ? (*record->names)[i] : name, leaf);
    --depth;
    const auto cells = context.heap.make(std::move(items), call.span);
    return record ? Value(Record{record->names, cells}) : Value(List{cells});
  }

  /// Appends the leaves of `next`, which must be laid out as `start` is.
  void gather(const Value& start, const Value& next, const std::string& where, std::vector<ExprId>& leaves) {
    const auto *a = start.as<Record>(), *b = next.as<Record>();
    const auto cellsOf = [](const Value& value) {
      return value.as<Record>() ? value.as<Record>()->cells
             : value.as<List>() ? value.as<List>()->cells
                                : nullptr;
    };
    const auto first = cellsOf(start), second = cellsOf(next);
    const bool fits = first ? second && !a == !b &&
                                  (a ? *a->names == *b->names : first->items.size() == second->items.size())
                            : context.widthOf(start) == context.widthOf(next) &&
                                  isBoolean(context.graph, start) == isBoolean(context.graph, next);
    if (!fits)
      throw CompileError(call[2].span,
                         fmt::format("{} starts as {}, but a round makes it {}", where,
                                     context.describe(start), context.describe(next)),
                         "each round must give back the same fields, of the same sizes");
    if (!first) return leaves.push_back(context.toExpr(next, call[2].span));
    for (std::size_t i = 0; i < first->items.size(); ++i)
      gather(first->items[i], second->items[i], a ? ticked((*a->names)[i]) : "an item of " + where, leaves);
  }

private:
  Call& call;
  Context& context;
  int depth = 0;
};

/// A count with no known top stops at the limit.
double roundsOf(Call& call, ExprId count) {
  const double most = ExprRanges(call.context.scene, {}).of(count)[0].high;
  if (call.context.graph.isConstant(count)) mostRounds.check(most, call[1].span);
  return std::floor(std::min(most, static_cast<double>(mostRounds.most)));
}

Value iterate(Call& call) {
  Context& context = call.context;
  Graph& graph = context.graph;
  constexpr Limit nested{"loop", reads::cellLevels, " and per-cell functions inside one another"};
  const int level = context.cellLevel;
  nested.check(level + 1, call.span);
  if (!call[2].value.isFunction()) call[2].reject("a function", "write one as `(state, i) => ...`");
  const ExprId count = call[1].with(call[1].count(0)).number();

  States states(call);
  std::vector<ExprId> variables, starts, nexts;
  const Value state =
      states.rebuilt(call[0].value, "state", [&](const Value& start, std::string_view name) -> Value {
        const bool holds = isBoolean(graph, start);
        if (!holds && context.widthOf(start) == 0)
          call[0].with(start).reject("numbers, vectors or booleans, or a list or a record of them",
                                     start.as<ShapeId>() ? "`fold` repeats a step on shapes" : "");
        mostVariables.check(static_cast<double>(starts.size() + 1), call[0].span);
        starts.push_back(context.toExpr(start, call[0].span));
        return variables.emplace_back(graph.state(level, static_cast<int>(variables.size()), name,
                                                  std::max(context.widthOf(start), 1), holds));
      });
  const ExprId counter = graph.state(level, static_cast<int>(variables.size()), "i", 1, false);

  ++context.cellLevel;
  context.loopLevels |= reads::cell(level);
  const Arg until = call[3] ? call[3].resultFor({state}) : call[3].with(false);
  if (!isBoolean(graph, until.value)) until.reject("`true` or `false`");
  states.gather(state, call[2].resultForSome({state, counter}).value, "the state", nexts);
  context.loopLevels &= ~reads::cell(level);
  --context.cellLevel;

  std::vector args{count, context.toExpr(until.value, until.span), counter};
  for (std::size_t i = 0; i < variables.size(); ++i)
    args.insert(args.end(), {variables[i], starts[i], nexts[i]});
  const double rounds = roundsOf(call, count);
  int number = 0;
  return states.rebuilt(state, "", [&](const Value&, std::string_view) {
    const std::size_t before = graph.exprCount();
    const ExprId result = graph.loop(args, number++, rounds);
    context.spend(graph.exprCount() - before, call.span);
    graph.annotate(result, {call.span});
    if (context.loopLevels == 0 && graph[result].reads != 0)
      nestedRounds.check(roundsIn(graph, result, 1), call.span);
    return context.fromExpr(context.workedOut(result));
  });
}

} // namespace

Builtin iterateBuiltin() {
  return {
      "iterate(start, count, next; until)",
      "A loop in the shader. From `start`, each of `count` rounds replaces the state with `next(state, i)`. "
      "`until(state)` is "
      "tested before each round, and ends the loop. The state is a number, a vector, or a list or a record "
      "of those, and "
      "`count` may be live.",
      "field(p => {\n"
      "  let q = iterate(p, 4, q => 2 * q.symmetry([1, 1, 0]).symmetry([1, 0, 1]).symmetry([0, 1, 1]) - 1)\n"
      "  (length(q) - 1.4) / 16\n"
      "}, bounds=[[-1.1, -1.1, -1.1], [1.1, 1.1, 1.1]])",
      iterate};
}

} // namespace sdfc
