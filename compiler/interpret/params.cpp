// Params: their declarations, and which of them stay live in the shader.
#include "compiler/interpret/interpreter.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

bool isWrittenAsColor(const Program& program, const Node& node) {
  if (node.kind == NodeKind::Call) return node[0].text == "hsv";
  if (node.kind != NodeKind::Name) return node.kind == NodeKind::Color;
  const Binding& binding = program.bindingOf(node);
  if (binding.builtin || binding.function) return false;
  return isWrittenAsColor(program, (*program.moduleOf(binding.span.file).tree.root)[binding.slot][1]);
}

bool hasDegrees(const Node& node) {
  if (node.kind == NodeKind::Number) return node.text.ends_with("deg");
  // `sin(30deg)` is no angle.
  return node.kind != NodeKind::Call &&
         std::ranges::any_of(node.children, [](const Node* child) { return hasDegrees(*child); });
}

std::string_view sourceOfChange(std::uint32_t bits) {
  if ((bits & reads::time) != 0) return "`time`";
  if ((bits & reads::input) != 0) return "`mouse`, `resolution` or a channel";
  return (bits & reads::anyCell) != 0 ? "a repeat's cell or a loop's state" : "the point";
}

void requireInRange(const SceneParam& param, const ArgumentRange& range, Span valueSpan, Span rangeSpan) {
  const int width = param.value.width;
  for (int i = 0; i < width; ++i)
    if (param.value.value[i] < range.low[i] || param.value.value[i] > range.high[i])
      throw CompileError(
          {valueSpan,
           fmt::format("{} is outside the range of {}, from {} to {}", spell(param.value), ticked(param.name),
                       spell({range.low, width}), spell({range.high, width})),
           "",
           {{rangeSpan, "the range is given here"}}});
}

void warnIfOffSteps(Context& context, const SceneParam& param, Span span) {
  const Vec4 low = param.range.value().low, steps = (param.value.value - low) / param.step;
  for (int i = 0; i < param.value.width; ++i)
    if (std::abs(steps[i] - std::round(steps[i])) > 1e-6)
      context.warn({span,
                    fmt::format("a slider for {} cannot reach {:.6g}: it goes from {:.6g} in steps of {:.6g}",
                                ticked(param.name), param.value.value[i], low[i], param.step),
                    fmt::format("start at {:.6g}, or change the range or the step",
                                low[i] + std::floor(steps[i]) * param.step)});
}

} // namespace

Numbers Interpreter::paramValue(const Node& node, bool& isBooleanValue) {
  const Value value = evaluate(node, nullptr);
  isBooleanValue = isBoolean(graph, value);
  if (!isBooleanValue && widthOf(value) == 0)
    throw CompileError(node.span,
                       "a param is a number, a boolean, a vector or a colour, not " + describe(value));
  const Expr& known = graph[toExpr(settle(value, "a param", node.span), node.span)];
  return {known.value, known.width};
}

ArgumentRange Interpreter::paramRange(const Node& node, int width) {
  const auto ends = itemsOf(evaluate(node, nullptr), node.span);
  const auto fits = [&](const Value& end) { return widthOf(end) == 1 || widthOf(end) == width; };
  if (!ends || ends->items.size() != 2 || !fits(ends->items[0]) || !fits(ends->items[1]))
    throw CompileError(node.span, "a range is `[low, high]`", decimalCommaHelp(sources.textOf(node.span)));
  const auto endOf = [&](const Value& end) {
    const Value known = settle(end, "a param's range", node.span);
    return graph[toExpr(join({&known, 1}, width, node.span), node.span)].value;
  };
  const ArgumentRange range{endOf(ends->items[0]), endOf(ends->items[1])};
  if (glm::any(glm::greaterThan(range.low, range.high)))
    throw CompileError(node.span, "this range ends below its start");
  return range;
}

Value Interpreter::declareParam(const Node& statement) {
  SceneParam param{
      .name = std::string(statement[0].text), .span = statement[0].span, .inDegrees = hasDegrees(statement)};
  bool boolean = false;
  param.value = paramValue(statement[1], boolean);
  const int width = param.value.width;
  using Type = SceneParam::Type;
  param.type = boolean                                                 ? Type::Boolean
               : width == 1                                            ? Type::Number
               : width == 3 && isWrittenAsColor(program, statement[1]) ? Type::Color
                                                                       : Type::Vector;
  const auto constant = [&] { return boolean ? Value(param.value.value.x != 0) : Value(param.value); };

  if (statement.children.size() > 2) {
    if (boolean) throw CompileError(statement[2].span, "a boolean param has no range");
    param.range = paramRange(statement[2], width);
  }
  if (statement.children.size() > 3) {
    bool isBooleanStep = false;
    const Numbers step = paramValue(statement[3], isBooleanStep);
    if (isBooleanStep || step.width != 1 || step.value.x <= 0)
      throw CompileError(statement[3].span, "a param's step is a number above zero");
    param.step = step.value.x;
  }
  if (param.range) requireInRange(param, *param.range, statement[1].span, statement[2].span);
  if (param.range && param.step > 0) warnIfOffSteps(*this, param, statement[1].span);
  if (program.params.at(param.name) != &statement) return constant();

  if (const auto define = program.defines.find(param.name); define != program.defines.end()) {
    if (!define->second) throw Spoiled();
    const Span span = define->second->span;
    bool isBooleanDefine = false;
    const Numbers given = paramValue(*define->second, isBooleanDefine);
    if (isBooleanDefine != boolean || given.width != width)
      throw CompileError({span,
                          fmt::format("{} must be {}", ticked(param.name), describe(constant())),
                          "",
                          {{statement.span, "it is declared here"}}});
    param.value = given;
    if (param.range) requireInRange(param, *param.range, span, statement[2].span);
  }
  param.live = (param.range || boolean) && !folded.contains(param.name);
  param.comment = originOf(statement, Origin::Naming::Global).comment;
  scene.params.push_back(param);
  if (!param.range && !boolean) return named(constant(), statement, Origin::Naming::Global);
  if (!param.live) return constant();
  return graph.variable(Op::Param, width, static_cast<int>(scene.params.size()) - 1, boolean);
}

ExprId Interpreter::fold(ExprId param) {
  folded.insert(scene.params[graph[param].index].name);
  return param;
}

void Interpreter::foldOpenCondition() {
  for (std::size_t i = openConditions.size(); i-- > 0;)
    if ((graph[openConditions[i]].reads & reads::param) != 0) {
      foldingParams(openConditions[i]);
      return;
    }
}

ExprId Interpreter::presentValueOf(ExprId param) {
  const Numbers& value = scene.params[graph[param].index].value;
  return graph[param].boolean ? graph.boolean(value.value.x != 0) : graph.constant(value);
}

Value Interpreter::presentValue(const Value& value, std::string_view what, Span span) {
  const auto* expr = value.as<ExprId>();
  if (!expr) return value;
  const ExprId present = workedOut(toPresentValues(*expr));
  if (!graph.isConstant(present))
    throw CompileError(
        span, fmt::format("{} must be known while compiling, but depends on {}", what,
                          graph[present].isForeign ? "your own GLSL" : sourceOfChange(graph[present].reads)));
  return fromExpr(present);
}

Value Interpreter::settle(const Value& value, std::string_view what, Span span) {
  if (const auto* expr = value.as<ExprId>()) foldingParams(*expr);
  return presentValue(value, what, span);
}

} // namespace sdfc
