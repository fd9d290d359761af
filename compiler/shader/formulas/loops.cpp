// ExprWriter's formulas that are more than an operation on values: loops, shapes' fields and the user's GLSL.
#include "compiler/shader/formulas/exprs.hpp"

#include <fmt/format.h>

namespace sdfc {

/// Adds the variables of `loop` that a formula reads, and those that their next values read.
void ExprWriter::findVariables(const Loop& loop, ExprId id, std::set<ExprId>& seen) const {
  const Expr& expr = graph[id];
  if (!(expr.reads & graph[loop.counter()].reads) || !seen.insert(id).second || id == loop.counter()) return;
  if (expr.op == Op::State) findVariables(loop, loop.next(static_cast<std::size_t>(expr.value.x)), seen);
  for (const ExprId arg : operandsOf(id)) findVariables(loop, arg, seen);
}

void ExprWriter::hoist(ExprId id, std::uint32_t bits, Batch& batch, std::set<ExprId>& seen) {
  const Expr& expr = graph[id];
  if (expr.args.empty() || !seen.insert(id).second) return;
  if (!(expr.reads & bits)) {
    const Term value = text(id, batch);
    if (!isPerFrame(expr)) batch.held[id] = batch.scope.body->named("steady", value);
    return;
  }
  for (const ExprId arg : operandsOf(id))
    hoist(arg, bits | (expr.op == Op::Loop ? reads::cell(expr.index) : 0), batch, seen);
}

std::vector<Term> ExprWriter::writeLoop(const Expr& expr, Batch& batch) {
  const Loop loop{expr.args};
  Body& body = *batch.scope.body;
  std::set<ExprId> read, seen;
  findVariables(loop, loop.until(), read);
  findVariables(loop, loop.variable(static_cast<std::size_t>(expr.value.x)), read);
  for (const auto& [id, count] : batch.uses)
    if (graph[id].op == Op::Loop && graph[id].args == expr.args)
      findVariables(loop, loop.variable(static_cast<std::size_t>(graph[id].value.x)), read);
  std::vector<std::size_t> kept;
  for (std::size_t i = 0; i < loop.size(); ++i)
    if (read.contains(loop.variable(i))) kept.push_back(i);

  std::vector<Term> variables(loop.size());
  hoist(loop.until(), reads::cell(expr.index), batch, seen);
  for (const std::size_t i : kept) hoist(loop.next(i), reads::cell(expr.index), batch, seen);
  for (const std::size_t i : kept) {
    const std::string name = localName(graph.origin(loop.variable(i)).name);
    const Term start = text(loop.start(i), batch);
    variables[i] = body.hold(body.isFree(name, start->type) ? name : "state", start);
  }
  const Term count = text(loop.count(), batch);
  const Term rounds =
      body.named("rounds", call("int", {count.constant() ? count : call("min", {count, expr.value.y})}));

  const std::size_t mark = body.mark();
  Batch inner{batch.scope, {}, batch.held};
  countUses(loop.until(), inner);
  for (const std::size_t i : kept) countUses(loop.next(i), inner);
  // Drivers may unroll a few short rounds.
  const bool isShort = count.constant() && expr.unrolled && expr.value.y <= 8;
  inner.held[loop.counter()] = call("float", {body.openFor("round_", isShort ? integer(0) : zero(), rounds)});
  for (const std::size_t i : kept) inner.held[loop.variable(i)] = variables[i];
  if (!graph.isConstant(loop.until(), 0)) body.breakIf(text(loop.until(), inner));
  // Each next value is of the round's old ones, so all but the last wait in variables of their own.
  std::vector<Term> next;
  for (const std::size_t i : kept) {
    const Term value = text(loop.next(i), inner);
    next.push_back(i == kept.back() || value.constant() ? value : body.hold("next", value));
  }
  for (std::size_t at = kept.size(); at-- > 0;) body.assign(variables[kept[at]], next[at]);
  body.close();
  body.release(mark);
  return variables;
}

Term ExprWriter::spellWithStatements(const Expr& expr, Batch& batch) {
  const auto write = [&](Batch& into) {
    if (expr.op == Op::Field) {
      Scope scope = into.scope.unpainted();
      scope.point = scope.body->named("q", text(expr.args[0], into));
      return scope.body->named("d", writeField(static_cast<ShapeId>(expr.index), scope));
    }
    const auto wanted = static_cast<std::size_t>(expr.value.x);
    if (const std::vector<Term>& known = into.loops[expr.args]; known.empty() || !known[wanted])
      into.loops[expr.args] = writeLoop(expr, into);
    return into.loops[expr.args][wanted];
  };
  if (!isPerFrame(expr)) return write(batch);
  Body body;
  const Scope scope{.body = &body};
  Batch own{scope};
  body.give(write(own));
  const Function function{
      expr.boolean ? "bool" : vectorType(expr.width),
      module.names.fresh(joinedName(batch.owner, expr.op == Op::Loop ? "loop" : "distance"))};
  module.add(Section::Scene, function, std::move(body));
  return global(joinedName(batch.owner, "result"), function({}));
}

Term ExprWriter::foreignCall(const Expr& expr, std::vector<Term> args) {
  const ForeignFunction& function = graph.foreign[expr.index];
  const auto [entry, isNew] = foreignNames.try_emplace(function.file.get());
  auto& names = entry->second;
  if (isNew) {
    Definition whole;
    for (const std::string& name : function.file->names)
      whole.names.push_back(names[name] = module.names.fresh(name));
    std::string code = function.file->code;
    for (const std::string& macro : function.file->macros) code += fmt::format("\n#undef {}", macro);
    whole.code = "// Your own GLSL.\n" + renamed(code, [&](std::string_view name) {
                   const auto found = names.find(name);
                   return found == names.end() ? std::string(name) : found->second;
                 });
    module.add(Section::Shapes, std::move(whole));
  }
  for (std::size_t i = 0; i < args.size(); ++i)
    if (function.parameterTypes[i] == "int") args[i] = call("int", {args[i]});
  const Term result = call(function.type, names.at(function.name), std::move(args));
  return function.type == "int" ? call("float", {result}) : result;
}

} // namespace sdfc
