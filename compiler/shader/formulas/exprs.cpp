#include "compiler/shader/formulas/exprs.hpp"

#include "compiler/glsl/literals.hpp"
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
  if (expr.boolean) return "condition";
  const auto found = stems.find(expr.op);
  return found == stems.end() ? fmt::format("{}Value", opName(expr.op)) : std::string(found->second);
}

std::string lettersOf(const Expr& swizzle) {
  std::string letters;
  for (int i = 0; i < swizzle.width; ++i) letters += "xyzw"[swizzle.picked(i)];
  return letters;
}

/// Of a function in image/image.glsl, or of one like it.
Term sampleCall(const Sampler& sampler, std::vector<Term> args) {
  if (!sampler.givesColor()) return call("float", sampler.name, std::move(args));
  const bool isPanorama = sampler.wrap == Wrap::Panorama;
  if (args.size() > 1) return call("vec4", sampler.name + (isPanorama ? "Toward" : ""), std::move(args));
  return call("vec4", sampler.name + "Level",
              {isPanorama ? call("panoramaPlace", args) : args[0], integer(0)});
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
  // An argument that falls back on another is seldom written twice.
  for (const Wanted& one : wanted)
    if (graph[one.id].depth > 2 || !batch.uses.contains(one.id)) countUses(one.id, batch);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const auto [id, stem, isParameter] = wanted[i];
    const bool isColor =
        stem == "color" || stem == "emission" || stem == "radiance" || stem.ends_with("Color");
    use(i, text(id, batch,
                {true, stem, scope.origin ? &scope.origin->spellings : nullptr, isColor, isParameter}));
  }
}

void ExprWriter::countUses(ExprId id, Batch& batch) {
  const Expr& expr = graph[id];
  if (expr.args.empty() || perFrameValues.contains(id) || batch.uses[id]++ > 0) return;
  // A loop's results share its body.
  if (expr.op == Op::Loop && !callOf(id) && !batch.loops.try_emplace(expr.args).second) return;
  for (const ExprId arg : operandsOf(id)) countUses(arg, batch);
}

Term ExprWriter::global(std::string_view name, const Term& value) {
  if (value.isTrivial()) return value;
  Term& known = globals[print(value)];
  if (known) return known;
  known = variable(value->type, module.names.fresh(name));
  module.add(Section::Motion, printGlobal("", known, {}));
  animation.assign(known, value);
  return known;
}

Term ExprWriter::shared(Section section, std::string_view name, const Term& value, std::string_view comment) {
  if (!value.constant()) return global(name, value);
  Term& known = globals[print(value)];
  if (known) return known;
  known = variable(value->type, module.names.fresh(capitalized(name)));
  module.add(section, printGlobal("const", known, value, comment));
  return known;
}

Term ExprWriter::heading(const Term& angle, std::string_view owner) {
  return global(joinedName(owner, "heading"), call("vec2", {call(hasManySines ? "cosine" : "cos", {angle}),
                                                            call(hasManySines ? "sine" : "sin", {angle})}));
}

void ExprWriter::setting(const std::string& name, const Term& value, std::string_view comment) {
  const Term named = variable(value->type, name);
  const bool isConstant = value.constant().has_value();
  module.add(isConstant ? Section::Settings : Section::Motion,
             printGlobal(isConstant ? "const" : "", named, isConstant ? value : Term(), comment));
  if (!isConstant) animation.assign(named, value);
}

void ExprWriter::setting(const std::string& name, ExprId id, std::string_view comment) {
  const Scope scope;
  Batch batch{scope};
  std::string owner = name.substr(0, name.find('_'));
  for (char& letter : owner) letter += 'a' - 'A';
  batch.owner = owner;
  countUses(id, batch);
  const Term value = text(id, batch, {.varies = false, .isColor = name.ends_with("COLOR")});
  setting(name, value, comment);
  if (!value.constant() && !value.isTrivial()) perFrameValues.emplace(id, variable(value->type, name));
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
      Section::Motion,
      {"void", "animate", {}, "What changes from frame to frame, worked out once and not at every step."},
      animation);
}

Term ExprWriter::text(ExprId id, Batch& batch, const Use& use) {
  const Expr& expr = graph[id];
  if (const auto posed = batch.scope.pose.find(id); posed != batch.scope.pose.end()) return posed->second;
  if (expr.op == Op::State) return batch.held.at(id);
  if ((expr.args.empty() && expr.op != Op::Foreign) || expr.op == Op::Column || expr.op == Op::Argument)
    return leaf(id, batch.scope, use);
  const bool perFrame = isPerFrame(expr);
  auto& known = perFrame ? perFrameValues : batch.held;
  if (const auto found = known.find(id); found != known.end()) return found->second;

  const Origin& origin = graph.origin(id);
  const std::string_view outer =
      std::exchange(batch.owner, origin.isLet() && perFrame ? origin.name : batch.owner);
  Term value = spell(id, batch, use);
  batch.owner = outer;
  const bool isWorthSaving =
      perFrame && (expr.op == Op::Pick || (use.varies && (expr.depth > 2 || expr.op >= Op::Mod)));
  // A name that we make up tells less than a line that is wrapped.
  const bool isShort = value->length <= (perFrame ? 3 : 1) * Scope::longestInline;
  if (value.isTrivial() || (!origin.isLet() && batch.uses[id] < 2 && isShort && !isWorthSaving)) return value;
  return known[id] = hold(id, value, batch, use);
}

Term ExprWriter::hold(ExprId id, const Term& value, Batch& batch, const Use& use) {
  const Expr& expr = graph[id];
  const Origin& origin = graph.origin(id);
  const std::string stem =
      use.stem.empty() || (use.isParameter && !isPerFrame(expr)) ? stemOf(expr) : legalName(use.stem);
  if (isPerFrame(expr)) {
    if (origin.isLet()) return userGlobal(origin, value, Section::Motion);
    const std::string role = stem.size() == 1 ? joinedName("point", stem) : stem;
    return global(batch.owner.empty() ? role + "Now" : joinedName(batch.owner, role), value);
  }
  Body& body = *batch.scope.body;
  // A second variable of the user's name would get a number, which another of the user's names may have.
  if (!origin.isLet() || !body.isFree(localName(origin.name), value->type))
    return body.hold(body.isFree(localName(stem), "") ? stem : stemOf(expr), value);
  Term named = body.hold(localName(origin.name), value);
  if (origin.comment) body.explain(*origin.comment);
  return named;
}

Term ExprWriter::leaf(ExprId id, const Scope& scope, const Use& use) {
  const Expr& expr = graph[id];
  switch (expr.op) {
  case Op::Time: return variable("float", "iTime");
  case Op::Mouse: return call("mousePosition", {});
  case Op::Resolution: return variable("vec3", "iResolution").swizzle("xy");
  case Op::Param: return paramNames[expr.index];
  case Op::Point: return scope.point;
  case Op::Normal:
    if (expr.index == lightOnSurface) return call("vec3", {variable("float", "surfaceLight")});
    if (expr.index == blurOfSky) return variable("float", "skyBlur");
    if (expr.index >= alongPixel)
      return call(expr.index == alongPixel ? "alongPixel" : "acrossPixel", {scope.normal, scope.eye});
    return expr.index == toTheEye ? call("normalize", {scope.eye}) : scope.normal;
  case Op::Cell: return scope.cells.at(expr.index);
  case Op::Column: return scope.row.member("vec4", columnName(expr.index));
  case Op::Argument: return parametersOf({.parameters = {id}})[0];
  default: break;
  }
  if (expr.boolean) return boolean(expr.value.x != 0);
  for (std::size_t i = 0; use.spellings && i < use.spellings->size(); ++i)
    if (const auto& [own, numbers] = (*use.spellings)[i]; own == id) return spelled(numbers);
  return use.isColor && expr.width == 3 ? colorTerm(expr.value) : constantTerm({expr.value, expr.width});
}

Term ExprWriter::spell(ExprId id, Batch& batch, const Use& use) {
  const Expr& expr = graph[id];
  if (const UserCall* call = callOf(id)) return spellCall(id, *call, batch, use);
  if (auto wrapped = withDriftWrapped(expr, batch)) return *wrapped;
  if (expr.op == Op::Loop || expr.op == Op::Field) return spellWithStatements(expr, batch);
  const bool perFrame = isPerFrame(expr), isSum = expr.op == Op::Add || expr.op == Op::Subtract;
  const bool isPhase = expr.op == Op::Sin || expr.op == Op::Cos || (isSum && use.stem == "phase");
  const Use ofArgs{.varies = !perFrame,
                   .stem = isPhase                                           ? "phase"
                           : expr.op >= Op::Less && expr.op <= Op::LessEqual ? "threshold"
                                                                             : "",
                   .spellings = &graph.origin(id).spellings,
                   .isColor =
                       use.isColor && (expr.op == Op::Mix || expr.op == Op::Choose || expr.op == Op::Pick)};
  std::vector<Term> args;
  args.reserve(expr.args.size());
  for (const ExprId arg : expr.args) args.push_back(text(arg, batch, ofArgs));
  Body* body = perFrame ? &animation : batch.scope.body;
  switch (expr.op) {
  case Op::Vector: return call(vectorType(expr.width), args);
  case Op::Swizzle: return args[0].swizzle(lettersOf(expr));
  case Op::Choose: return choose(args[0], args[1], args[2]);
  case Op::Pick: {
    const Term index = call("int", {call("clamp", {args[0], 0.0, static_cast<double>(args.size() - 2)})});
    return list("choices", {args.begin() + 1, args.end()}, body)(index);
  }
  case Op::Sample: return sampleCall(graph.samplers[expr.index], std::move(args));
  case Op::Foreign: return foreignCall(expr, std::move(args));
  case Op::Random: {
    if (args.size() == 1 || args.size() == 2)
      return call(args.size() == 1 ? "randomOf" : "randomOfPair", args);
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
