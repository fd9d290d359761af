#include "compiler/shader/exprs.hpp"

#include "compiler/glsl/print.hpp"
#include "compiler/glsl/reliable.hpp"
#include "compiler/tables/likeness.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sdfc {
namespace {

/// Drivers' time to compile their own sines grows faster than the count, and shows past this many.
constexpr int fewSines = 48;

bool isFrameSine(const Expr& expr) {
  return (expr.op == Op::Sin || expr.op == Op::Cos) && expr.width == 1 && isPerFrame(expr);
}

int countFrameSines(const Graph& graph) {
  int count = 0;
  for (std::size_t i = 0; i < graph.exprCount(); ++i)
    count += isFrameSine(graph[static_cast<ExprId>(i)]) ? 1 : 0;
  return count;
}

/// A name for a value that the user has not named, from the operation that gives it.
std::string stemOf(const Expr& expr) {
  static const std::map<Op, std::string_view> stems{{Op::Vector, "vector"},    {Op::Swizzle, "part"},
                                                    {Op::Choose, "chosen"},    {Op::Pick, "picked"},
                                                    {Op::Add, "sum"},          {Op::Subtract, "difference"},
                                                    {Op::Multiply, "product"}, {Op::Divide, "ratio"},
                                                    {Op::Negate, "opposite"},  {Op::Mod, "remainder"},
                                                    {Op::Pow, "raised"},       {Op::Sin, "wave"},
                                                    {Op::Cos, "wave"},         {Op::Atan2, "angle"},
                                                    {Op::Min, "least"},        {Op::Max, "most"},
                                                    {Op::Mix, "mixed"},        {Op::Clamp, "clamped"},
                                                    {Op::Smoothstep, "ramp"},  {Op::Normalize, "direction"},
                                                    {Op::Random, "chance"},    {Op::Sqrt, "root"},
                                                    {Op::Abs, "magnitude"}};
  if (expr.boolean) return "holds";
  const auto found = stems.find(expr.op);
  return found == stems.end() ? fmt::format("{}Value", opName(expr.op)) : std::string(found->second);
}

std::string lettersOf(const Expr& swizzle) {
  std::string letters;
  for (int i = 0; i < swizzle.width; ++i) letters += "xyzw"[swizzle.picked(i)];
  return letters;
}

} // namespace

std::string columnName(int index) {
  static constexpr std::array<std::string_view, roleCount> roles{"offset", "rotation", "size", "value",
                                                                 "paint"};
  const int number = index / roleCount + 1;
  return fmt::format("{}{}", roles.at(index % roleCount), number > 1 ? std::to_string(number) : "");
}

ExprWriter::ExprWriter(const Graph& written, Module& target, std::vector<Term> params)
    : graph(written), module(target), paramNames(std::move(params)),
      hasManySines(countFrameSines(written) > fewSines) {}

std::vector<Term> ExprWriter::write(const std::vector<Wanted>& wanted, const Scope& scope) {
  std::vector<Term> terms;
  writeInTurn(wanted, scope, [&](std::size_t, const Term& term) { terms.push_back(term); });
  return terms;
}

void ExprWriter::writeInTurn(const std::vector<Wanted>& wanted, const Scope& scope,
                             const std::function<void(std::size_t, const Term&)>& use) {
  Batch batch{scope};
  for (const Wanted& one : wanted) countUses(one.id, batch);
  for (std::size_t i = 0; i < wanted.size(); ++i) use(i, text(wanted[i].id, batch, true, wanted[i].stem));
}

void ExprWriter::countUses(ExprId id, Batch& batch) {
  const Expr& expr = graph[id];
  if (expr.args.empty() || perFrameValues.contains(id) || batch.uses[id]++ > 0) return;
  // A loop's results share its body.
  if (expr.op == Op::Loop && !batch.loops.try_emplace(expr.args).second) return;
  for (const ExprId arg : expr.args) countUses(arg, batch);
}

Term ExprWriter::global(std::string_view name, const Term& value) {
  if (value.isTrivial()) return value;
  Term& known = globals[print(value)];
  if (known) return known;
  known = variable(value->type, module.names.fresh(name));
  module.add(Section::Scene, printGlobal("", known, {}));
  animation.assign(known, value);
  return known;
}

Term ExprWriter::heading(const Term& angle) {
  return global("heading", call("vec2", {call(hasManySines ? "cosine" : "cos", {angle}),
                                         call(hasManySines ? "sine" : "sin", {angle})}));
}

void ExprWriter::setting(const std::string& name, const Term& value, std::string_view comment) {
  const Term named = variable(value->type, name);
  const bool isConstant = value.constant() || value->text == "true" || value->text == "false";
  module.add(Section::Settings,
             printGlobal(isConstant ? "const" : "", named, isConstant ? value : Term(), comment));
  if (!isConstant) animation.assign(named, value);
}

Reader ExprWriter::list(const std::string& name, const std::vector<Term>& items, Body* body) {
  const std::string type = items[0]->type, arrayType = fmt::format("{}[{}]", type, items.size());
  const Term array = call(arrayType, arrayType, items);
  if (std::ranges::all_of(items, [](const Term& item) { return item.constant().has_value(); })) {
    Reader& known = lists[print(array)];
    if (!known) known = store(module, name, items);
    return known;
  }
  return [type, held = body ? body->hold(name, array) : global(name, array)](const Term& index) {
    return held.element(type, index);
  };
}

bool ExprWriter::animatesAnyOf(const std::set<std::string>& names) const {
  return std::ranges::any_of(animation.statements(), [&](const Statement& statement) {
    return statement.target && names.contains(statement.target->text);
  });
}

void ExprWriter::finish() {
  module.add(
      Section::Scene,
      {"void", "animate", {}, "What changes from frame to frame, worked out once and not at every step."},
      animation);
}

Term ExprWriter::text(ExprId id, Batch& batch, bool parentVaries, std::string_view stem) {
  const Expr& expr = graph[id];
  if (const auto posed = batch.scope.pose.find(id); posed != batch.scope.pose.end()) return posed->second;
  if (expr.op == Op::State) return batch.held.at(id);
  if ((expr.args.empty() && expr.op != Op::Foreign) || expr.op == Op::Column) return leaf(expr, batch.scope);
  const bool perFrame = isPerFrame(expr);
  auto& known = perFrame ? perFrameValues : batch.held;
  if (const auto found = known.find(id); found != known.end()) return found->second;

  Term value = spell(expr, batch);
  const std::string& name = graph.origin(id).name;
  const bool isWorthSaving =
      perFrame && (expr.op == Op::Pick || (parentVaries && (expr.depth > 2 || expr.op >= Op::Mod)));
  if (value.isTrivial() ||
      (name.empty() && batch.uses[id] < 2 && value->length <= Scope::longestInline && !isWorthSaving))
    return value;
  const std::string plainStem = stem.empty() ? stemOf(expr) : legalName(stem);
  if (perFrame) return known[id] = global(name.empty() ? plainStem + "Now" : name, value);
  if (!name.empty() && !localNames.contains(id)) localNames[id] = module.names.fresh(name);
  Body& body = *batch.scope.body;
  // A second variable of the user's name would get a number, which another of the user's names may have.
  return known[id] = body.hold(
             name.empty() || body.holds(localNames[id], value->type) ? plainStem : localNames[id], value);
}

Term ExprWriter::leaf(const Expr& expr, const Scope& scope) const {
  switch (expr.op) {
  case Op::Time: return variable("float", "iTime");
  case Op::Mouse: return call("mousePosition", {});
  case Op::Param: return paramNames[expr.index];
  case Op::Point: return scope.point;
  case Op::Normal: return expr.index == toTheEye ? call("normalize", {scope.eye}) : scope.normal;
  case Op::Cell: return scope.cells.at(expr.index);
  case Op::Column: return scope.row.member("vec4", columnName(expr.index));
  default: return expr.boolean ? boolean(expr.value.x != 0) : Term(Numbers{expr.value, expr.width});
  }
}

Term ExprWriter::spell(const Expr& expr, Batch& batch) {
  if (auto wrapped = withDriftWrapped(expr, batch)) return *wrapped;
  if (expr.op == Op::Loop || expr.op == Op::Field) return spellWithStatements(expr, batch);
  const bool perFrame = isPerFrame(expr);
  std::vector<Term> args;
  args.reserve(expr.args.size());
  for (const ExprId arg : expr.args) args.push_back(text(arg, batch, !perFrame));
  Body* body = perFrame ? &animation : batch.scope.body;
  switch (expr.op) {
  case Op::Vector: return call(vectorType(expr.width), args);
  case Op::Swizzle: return args[0].swizzle(lettersOf(expr));
  case Op::Choose: return choose(args[0], args[1], args[2]);
  case Op::Pick: {
    const Term index = call("int", {call("clamp", {args[0], 0.0, static_cast<double>(args.size() - 2)})});
    return list("choices", {args.begin() + 1, args.end()}, body)(index);
  }
  case Op::Foreign: return foreignCall(expr, std::move(args));
  case Op::Random: {
    Term state = unsignedInteger(0);
    for (const Term& seed : args) state = call("hashSeed", {state, seed});
    return call("hashToUnit", {state});
  }
  default:
    if (isFrameSine(expr) && hasManySines) return call(expr.op == Op::Sin ? "sine" : "cosine", args);
    return reliably(expr.op, args, [&](const Term& term) {
      return perFrame ? global("factor", term) : body->named("factor", term);
    });
  }
}

} // namespace sdfc
