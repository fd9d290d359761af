// ExprWriter's constants and functions that the user has named.
#include "compiler/glsl/literals.hpp"
#include "compiler/glsl/print.hpp"
#include "compiler/glsl/reliable.hpp"
#include "compiler/shader/formulas/exprs.hpp"

#include <algorithm>

namespace sdfc {
namespace {

std::string typeOf(const Expr& expr) { return expr.boolean ? "bool" : vectorType(expr.width); }

} // namespace

Term ExprWriter::userGlobal(const Origin& origin, const Term& value, Section section) {
  Term name = variable(value->type, module.names.fresh(origin.name));
  const std::string comment = origin.comment ? *origin.comment : "";
  if (section != Section::Motion) {
    module.add(section, printComment(comment) + printGlobal("const", name, value));
    return name;
  }
  module.add(section, printGlobal("", name, {}));
  animation.assign(name, value);
  animation.explain(comment);
  return name;
}

Term ExprWriter::spelled(const Numbers& numbers) {
  const Spelling* spelling = graph.written.spellingOf(numbers);
  if (!spelling) return constantTerm(numbers);
  if (const auto known = constants.find(spelling); known != constants.end()) return known->second;
  std::vector<Term> parts;
  parts.reserve(spelling->parts.size());
  for (const Numbers& part : spelling->parts) parts.push_back(spelled(part));
  if (spelling->op == Op::Vector) return call(vectorType(numbers.width), parts);
  if (spelling->op == Op::Swizzle) {
    std::string letters;
    for (const int component : spelling->components) letters += "xyzw"[component];
    return parts[0].swizzle(letters);
  }
  if (spelling->name.empty()) return reliably(spelling->op, parts, {});
  const bool isTurn = spelling->name == "PI" || spelling->name == "TAU";
  if (isTurn && !namesPi) return numbers;
  const Term name = userGlobal({.name = spelling->name, .comment = spelling->comment},
                               isTurn ? numbers : parts[0], Section::Constants);
  return constants[spelling] = Term(Numbers{*parts[0].constant(), numbers.width}).spelledAs(name);
}

Term ExprWriter::constant(const Numbers& numbers, const Origin* origin) {
  for (std::size_t i = 0; origin && i < origin->spellings.size(); ++i) {
    const Numbers& written = origin->spellings[i].second;
    for (const double sign : {1.0, -1.0})
      if (written.width == numbers.width && glm::distance(sign * written.value, numbers.value) < 1e-12)
        return sign * spelled(written);
  }
  return constantTerm(numbers);
}

const UserCall* ExprWriter::callOf(ExprId id) const {
  const UserCall* call = graph.written.callOf(id);
  if (!call || openFunctions.contains(call->function)) return nullptr;
  const auto hidesDrift = [&](ExprId arg) { return drifts(arg); };
  return !isPerFrame(graph[id]) && std::ranges::any_of(call->args, hidesDrift) ? nullptr : call;
}

const std::vector<ExprId>& ExprWriter::operandsOf(ExprId id) const {
  const UserCall* call = callOf(id);
  return call ? call->args : graph[id].args;
}

std::vector<Term> ExprWriter::parametersOf(const UserFunction& function) const {
  std::vector<Term> parameters;
  parameters.reserve(function.parameters.size());
  for (const ExprId symbol : function.parameters)
    parameters.push_back(variable(typeOf(graph[symbol]), localName(graph.origin(symbol).name)));
  return parameters;
}

std::vector<Term> ExprWriter::argumentsOf(const UserCall& call, const Scope& scope) {
  const UserFunction& function = graph.written.functions[call.function];
  std::vector<Wanted> wanted;
  wanted.reserve(call.args.size());
  for (std::size_t i = 0; i < call.args.size(); ++i)
    wanted.push_back({call.args[i], graph.origin(function.parameters[i]).name, true});
  const Origin origin{.spellings = call.spellings};
  Scope caller = scope;
  caller.origin = &origin;
  return write(wanted, caller);
}

void ExprWriter::writeLets(ShapeId shape, Scope& scope) {
  std::set<ExprId> seen;
  const auto addFormula = [&](const auto& self, ExprId id) -> void {
    const Expr& expr = graph[id];
    if (!(expr.reads & reads::column) || !seen.insert(id).second) return;
    for (const ExprId operand : operandsOf(id)) self(self, operand);
    if (graph.origin(id).isLet() && !(expr.reads & (reads::point | reads::normal | reads::anyCell)))
      scope.pose[id] = write({{id}}, scope)[0];
  };
  const auto addShape = [&](const auto& self, ShapeId id) -> void {
    if (!(graph[id].reads & reads::column)) return;
    for (const ShapeId child : graph[id].children) self(self, child);
    for (const ExprId arg : graph[id].args) addFormula(addFormula, arg);
  };
  addShape(addShape, shape);
}

Term ExprWriter::spellCall(ExprId id, const UserCall& call, Batch& batch, const Use& use) {
  const UserFunction& called = graph.written.functions[call.function];
  if (!functions.contains(call.function)) {
    const auto isNamesake = [&](const UserFunction& other) {
      return other.name == called.name && other.calls > 0;
    };
    const bool isCopy = called.calls == 1 && std::ranges::count_if(graph.written.functions, isNamesake) > 1;
    Function function{typeOf(graph[id]),
                      module.names.fresh(joinedName(isCopy ? batch.owner : "", called.name)),
                      {},
                      called.comment ? *called.comment : ""};
    Body body;
    for (const Term& parameter : parametersOf(called))
      function.parameters.emplace_back(body.reserve(parameter->type, parameter->text));
    const Scope scope{.body = &body, .owner = called.name};
    Batch inside{scope};
    openFunctions.insert(call.function);
    countUses(called.value, inside);
    body.give(spell(called.value, inside, {.isColor = use.isColor}));
    openFunctions.erase(call.function);
    module.add(Section::Formulas, function, std::move(body));
    functions.emplace(call.function, std::move(function));
  }
  std::vector<Term> args;
  args.reserve(call.args.size());
  for (std::size_t i = 0; i < call.args.size(); ++i)
    args.push_back(text(
        call.args[i], batch,
        {!isPerFrame(graph[id]), graph.origin(called.parameters[i]).name, &call.spellings, false, true}));
  return functions.at(call.function)(std::move(args));
}

} // namespace sdfc
