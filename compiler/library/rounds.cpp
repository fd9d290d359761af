#include "compiler/library/rounds.hpp"

namespace sdfc {

double roundsIn(const Graph& graph, ExprId id, double unknown) {
  std::unordered_map<ExprId, double> known;
  const std::function<double(ExprId)> visit = [&](ExprId part) {
    if (const auto found = known.find(part); found != known.end()) return found->second;
    const Expr& expr = graph[part];
    double most = 1;
    for (const ExprId arg : expr.args) {
      // A loop that only gives another its start is not inside it.
      const bool repeats = expr.op == Op::Loop && (graph[arg].reads & reads::cell(expr.index)) != 0;
      const bool hasTop = expr.value.y < mostRounds.most || graph.isConstant(expr.args[0]);
      most = std::max(most, visit(arg) * (!repeats ? 1 : hasTop ? expr.value.y : unknown));
    }
    return known[part] = most;
  };
  return visit(id);
}

} // namespace sdfc
