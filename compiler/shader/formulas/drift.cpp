// ExprWriter's waves and noise that drift with time. A large time added to a point takes the point's digits,
// so whole periods come off the time first.
#include "compiler/glsl/reliable.hpp"
#include "compiler/shader/formulas/exprs.hpp"

#include <algorithm>
#include <numbers>

namespace sdfc {
namespace {

/// Keeps the search from unfolding a long chain of shared sums.
constexpr int deepestDrift = 6;

/// The argument that a product or a ratio only scales, if the other is the same for every point.
std::optional<std::size_t> scaledArgument(const Graph& graph, const Expr& expr) {
  if ((expr.op == Op::Multiply || expr.op == Op::Divide) && isPerFrame(graph[expr.args[1]])) return 0;
  if (expr.op == Op::Multiply && isPerFrame(graph[expr.args[0]])) return 1;
  return std::nullopt;
}

} // namespace

bool ExprWriter::drifts(ExprId id, int depth) const {
  const Expr& expr = graph[id];
  if (!(expr.reads & reads::time) || depth > deepestDrift) return false;
  // What a wave or a remainder gives stays small by itself.
  if (isPerFrame(expr))
    return expr.op == Op::Time || (expr.op < Op::Mod && std::ranges::any_of(expr.args, [&](ExprId arg) {
                                     return drifts(arg, depth + 1);
                                   }));
  if (const auto scaled = scaledArgument(graph, expr)) return drifts(expr.args[*scaled], depth + 1);
  const bool isSum =
      expr.op == Op::Add || expr.op == Op::Subtract || expr.op == Op::Negate || expr.op == Op::Vector;
  return isSum && std::ranges::any_of(expr.args, [&](ExprId arg) { return drifts(arg, depth + 1); });
}

ExprWriter::Drifting ExprWriter::split(ExprId id, Batch& batch, int depth) {
  const Expr& expr = graph[id];
  const Term none = Numbers{Vec4(0), expr.width};
  if (!drifts(id, depth)) return {text(id, batch), none};
  if (isPerFrame(expr)) return {none, text(id, batch, {.varies = false})};
  const auto scaled = scaledArgument(graph, expr);
  std::vector<Term> rests, drifting;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    const Term factor = scaled && i != *scaled ? text(expr.args[i], batch) : Term();
    const Drifting part = factor ? Drifting{factor, factor} : split(expr.args[i], batch, depth + 1);
    rests.push_back(part.rest);
    drifting.push_back(part.drift);
  }
  if (expr.op == Op::Vector)
    return {call(vectorType(expr.width), rests), call(vectorType(expr.width), drifting)};
  return {reliably(expr.op, rests, {}), reliably(expr.op, drifting, {})};
}

std::optional<Term> ExprWriter::withDriftWrapped(const Expr& expr, Batch& batch) {
  const bool isWave = expr.op == Op::Sin || expr.op == Op::Cos || expr.op == Op::Tan;
  const bool isRemainder = expr.op == Op::Mod && isPerFrame(graph[expr.args[1]]);
  const bool repeats = isWave || isRemainder || expr.op == Op::Fract || expr.op == Op::Noise;
  if (!repeats || isPerFrame(graph[expr.args[0]]) || !drifts(expr.args[0])) return std::nullopt;
  const auto [rest, drift] = split(expr.args[0], batch);
  const auto inFrame = [&](const Term& term) { return global(joinedName(batch.owner, "drift"), term); };
  if (expr.op == Op::Noise)
    return call("noiseFrom", {global(joinedName(batch.owner, "cells"), call("floor", {drift})),
                              rest + global(joinedName(batch.owner, "phase"), call("fract", {drift}))});
  const Term period = isRemainder ? text(expr.args[1], batch) : isWave ? 2 * std::numbers::pi : 1.0;
  // Either end of a period will do, so GLSL's own remainder is safe here.
  const Term wrapped =
      isRemainder ? reliably(Op::Mod, {drift, period}, inFrame) : call("mod", {drift, period});
  std::vector<Term> args{rest + global(joinedName(batch.owner, "phase"), wrapped)};
  if (isRemainder) args.push_back(period);
  return reliably(expr.op, args, [&](const Term& term) { return batch.scope.body->named("sum", term); });
}

} // namespace sdfc
