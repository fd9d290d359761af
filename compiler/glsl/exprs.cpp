#include "compiler/glsl/exprs.hpp"

#include "compiler/plan/likeness.hpp"

#include <fmt/format.h>

#include <cmath>

namespace sdfc {
namespace {

/// Longer text goes into a variable, which also keeps nesting within what browsers allow.
constexpr std::size_t longestInline = 90;
/// Drivers' time to compile their own sines grows faster than the count, and shows past this many.
constexpr int fewSines = 48;

bool isPerFrame(const Expr& expr) { return !(expr.reads & ~(reads::time | reads::mouse | reads::param)); }
bool isFrameSine(const Expr& expr) {
  return (expr.op == Op::Sin || expr.op == Op::Cos) && expr.width == 1 && isPerFrame(expr);
}
std::string typeOf(const Expr& expr) { return expr.boolean ? "bool" : typeName(expr.width); }

int countFrameSines(const Graph& graph) {
  int count = 0;
  for (std::size_t i = 0; i < graph.exprCount(); ++i)
    count += isFrameSine(graph[static_cast<ExprId>(i)]) ? 1 : 0;
  return count;
}

std::string stemOf(const Expr& expr) {
  static constexpr std::array<std::string_view, 4> stems{"value", "pair", "triple", "quad"};
  return std::string(expr.boolean ? "test" : stems.at(expr.width - 1));
}

bool isWhole(const Expr& expr) {
  return expr.op == Op::Constant && expr.width == 1 && expr.value.x == std::floor(expr.value.x);
}
bool isSmallPower(const Expr& exponent) {
  return isWhole(exponent) && exponent.value.x >= 2 && exponent.value.x <= 4;
}

} // namespace

std::string columnName(int index) {
  static constexpr std::array<std::string_view, roleCount> roles{"offset", "turn", "size", "value", "paint"};
  const int number = index / roleCount + 1;
  return fmt::format("{}{}", roles.at(index % roleCount), number > 1 ? std::to_string(number) : "");
}

ExprWriter::ExprWriter(const Graph& written, Names& shaderNames, std::vector<std::string> params)
    : graph(written), names(shaderNames), paramNames(std::move(params)),
      hasManySines(countFrameSines(written) > fewSines) {}

std::vector<Text> ExprWriter::write(std::span<const ExprId> ids, const Site& site) {
  Batch batch{site};
  for (const ExprId id : ids) countUses(id, batch);
  std::vector<Text> texts;
  for (const ExprId id : ids) texts.push_back(text(id, batch, true));
  return texts;
}

void ExprWriter::countUses(ExprId id, Batch& batch) {
  const Expr& expr = graph[id];
  if (expr.args.empty() || globals.contains(id) || batch.uses[id]++ > 0) return;
  for (const ExprId arg : expr.args) countUses(arg, batch);
  if (expr.op == Op::Pow && isSmallPower(graph[expr.args[1]])) countUses(expr.args[0], batch);
}

Text ExprWriter::global(const std::string& type, std::string_view name, const Text& value) {
  Text variable{names.fresh(name)};
  declarations += fmt::format("{} {};\n", type, variable.code);
  animation.assign(variable, value);
  return variable;
}

Text ExprWriter::text(ExprId id, Batch& batch, bool parentVaries) {
  const Expr& expr = graph[id];
  if (expr.args.empty() || expr.op == Op::Column) return spell(expr, {}, batch.site);
  const bool perFrame = isPerFrame(expr);
  auto& known = perFrame ? globals : batch.held;
  if (const auto found = known.find(id); found != known.end()) return found->second;

  std::vector<Text> args;
  args.reserve(expr.args.size());
  for (const ExprId arg : expr.args) args.push_back(text(arg, batch, !perFrame));
  Text value = spell(expr, args, batch.site);
  const std::string& name = graph.origin(id).name;
  const bool isWorthSaving =
      perFrame && parentVaries && (expr.depth > 2 || expr.op >= Op::Mod || expr.op == Op::Pick);
  if (value.isName() ||
      (name.empty() && batch.uses[id] < 2 && value.code.size() <= longestInline && !isWorthSaving))
    return value;
  if (perFrame) return known[id] = global(typeOf(expr), name.empty() ? "motion" : name, value);
  if (!name.empty() && !localNames.contains(id)) localNames[id] = names.fresh(name);
  return known[id] = batch.site.body->hold(typeOf(expr), name.empty() ? stemOf(expr) : localNames[id], value);
}

Text ExprWriter::spell(const Expr& expr, const std::vector<Text>& args, const Site& site) {
  switch (expr.op) {
  case Op::Constant:
    return expr.boolean ? Text{expr.value.x != 0 ? "true" : "false"} : literal({expr.value, expr.width});
  case Op::Time: return {"iTime"};
  case Op::Mouse: return call("mousePosition", {});
  case Op::Param: return {"@" + paramNames[expr.index]};
  case Op::Point: return site.point;
  case Op::Normal: return site.normal;
  case Op::Cell: return site.cells.at(expr.index);
  case Op::Column: return member({"row"}, columnName(expr.index));
  case Op::Vector: return call(typeName(expr.width), args);
  case Op::Swizzle: {
    std::string letters;
    for (int i = 0; i < expr.width; ++i) letters += "xyzw"[expr.picked(i)];
    return member(args[0], letters);
  }
  case Op::Choose:
    return {fmt::format("{} ? {} : {}", args[0].within(Precedence::Or), args[1].within(Precedence::Or),
                        args[2].within(Precedence::Or)),
            Precedence::Choice};
  case Op::Pick: {
    const std::string type = fmt::format("{}[{}]", typeOf(expr), args.size() - 1);
    const Text items = call(type, {args.begin() + 1, args.end()});
    const Text list = isPerFrame(expr) ? global(type, "choices", items)
                                       : site.body->hold(type, names.fresh("choices"), items);
    return {fmt::format("{}[int(clamp({}, 0.0, {}.0))]", list.code, args[0].code, args.size() - 2)};
  }
  case Op::Random: {
    Text state{"0u"};
    for (const Text& seed : args) state = call("hashSeed", {state, seed});
    return call("hashToUnit", {state});
  }
  case Op::Not: return {"!" + args[0].within(Precedence::Atom), Precedence::Unary};
  case Op::Negate: return negative(args[0]);
  case Op::Pow: return spellPower(expr, args);
  default:
    return expr.op <= Op::Divide ? infix(args[0], opName(expr.op), args[1]) : spellFunction(expr, args);
  }
}

Text ExprWriter::spellFunction(const Expr& expr, std::vector<Text> args) const {
  // GLSL lets a scalar stand for a vector in some places only, so the one form that always works is used.
  const bool lastMayBeScalar =
      expr.op == Op::Min || expr.op == Op::Max || expr.op == Op::Mod || expr.op == Op::Mix;
  for (std::size_t i = 0; i < args.size() && isComponentwise(expr.op); ++i)
    if (graph[expr.args[i]].width < expr.width && !(lastMayBeScalar && i + 1 == args.size()))
      args[i] = call(typeName(expr.width), {args[i]});
  if (expr.op == Op::Sqrt) args[0] = call("max", {args[0], literal(0)});
  if (expr.op == Op::Asin || expr.op == Op::Acos) args[0] = call("clamp", {args[0], literal(-1), literal(1)});
  // Some drivers work it out from exp, which overflows long after the result has settled.
  if (expr.op == Op::Tanh) args[0] = call("clamp", {args[0], literal(-20), literal(20)});
  if (isFrameSine(expr) && hasManySines) return call(expr.op == Op::Sin ? "sine" : "cosine", args);
  return call(expr.op == Op::Atan2 && expr.width == 1 ? "angleOf" : opName(expr.op), args);
}

Text ExprWriter::spellPower(const Expr& expr, const std::vector<Text>& args) const {
  if (const Expr& exponent = graph[expr.args[1]]; isSmallPower(exponent)) {
    Text product = args[0];
    for (int i = 1; i < exponent.value.x; ++i) product = infix(product, "*", args[0]);
    return product;
  }
  if (expr.width == 1) return call("power", args);
  const auto padded = [&](int n) {
    const int width = graph[expr.args[n]].width;
    std::vector<Text> parts(width == 1 ? 1 : 5 - width, literal(1));
    parts[0] = args[n];
    return call("vec4", parts);
  };
  return member(call("powers", {padded(0), padded(1)}), std::string_view("xyzw").substr(0, expr.width));
}

std::string ExprWriter::definitions() const {
  return fmt::format("// What changes from frame to frame, worked out once and not at every step.\n{}\n{}",
                     declarations, animation.under("void animate()"));
}

} // namespace sdfc
