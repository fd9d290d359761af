// Graph's builders of expressions, which fold as they build.
#include "compiler/scene/graph.hpp"

#include <algorithm>

namespace sdfc {
namespace {

/// The operand that an operation with a neutral constant leaves unchanged.
std::optional<ExprId> unchangedOperand(const Graph& graph, Op op, const std::vector<ExprId>& args) {
  switch (op) {
  case Op::Add:
  case Op::Multiply: {
    const double neutral = op == Op::Add ? 0 : 1;
    if (graph.isConstant(args[0], neutral)) return args[1];
    if (graph.isConstant(args[1], neutral)) return args[0];
    return std::nullopt;
  }
  case Op::Subtract: return graph.isConstant(args[1], 0) ? std::optional(args[0]) : std::nullopt;
  case Op::Divide:
  case Op::Pow: return graph.isConstant(args[1], 1) ? std::optional(args[0]) : std::nullopt;
  case Op::Negate:
  case Op::Not: return graph[args[0]].op == op ? std::optional(graph[args[0]].args[0]) : std::nullopt;
  case Op::Choose:
    if (args[1] == args[2] || graph.isConstant(args[0], 1)) return args[1];
    return graph.isConstant(args[0], 0) ? std::optional(args[2]) : std::nullopt;
  default: return std::nullopt;
  }
}

int resultWidth(const Graph& graph, Op op, const std::vector<ExprId>& args) {
  if (op == Op::Length || op == Op::Dot || op == Op::Noise) return 1;
  if (op == Op::Voronoi) return 3;
  int width = 1;
  for (const ExprId arg : args) width = std::max(width, graph[arg].width);
  return width;
}

} // namespace

ExprId Graph::constant(Numbers numbers) {
  // Adding zero turns -0 into 0.
  for (int i = 0; i < 4; ++i) numbers.value[i] = i < numbers.width ? numbers.value[i] + 0.0 : 0;
  return intern({.width = numbers.width, .value = numbers.value});
}

ExprId Graph::boolean(bool value) { return intern({.boolean = true, .value = {value ? 1 : 0, 0, 0, 0}}); }

bool Graph::isConstant(ExprId id, double value) const {
  const Expr& expr = (*this)[id];
  for (int i = 0; i < expr.width; ++i)
    if (expr.value[i] != value) return false;
  return expr.op == Op::Constant;
}

ExprId Graph::variable(Op op, int width, int index, bool isBoolean) {
  const std::uint32_t bit = op == Op::Time                            ? reads::time
                            : op == Op::Mouse || op == Op::Resolution ? reads::input
                            : op == Op::Param                         ? reads::param
                            : op == Op::Point                         ? reads::point
                            : op == Op::Normal                        ? reads::normal
                                                                      : reads::cell(index);
  return intern({.op = op, .width = width, .boolean = isBoolean, .index = index, .reads = bit});
}

ExprId Graph::column(int index, const ArgumentRange& range) {
  return intern({.op = Op::Column,
                 .width = 4,
                 .index = index,
                 .args = {constant(Numbers{range.low, 4}), constant(Numbers{range.high, 4})},
                 .reads = reads::column});
}

ExprId Graph::argument(int index, int width, bool isBoolean, const ArgumentRange& range) {
  return intern({.op = Op::Argument,
                 .width = width,
                 .boolean = isBoolean,
                 .index = index,
                 .args = {constant(Numbers{range.low, 4}), constant(Numbers{range.high, 4})},
                 .reads = reads::column});
}

ExprId Graph::vector(std::vector<ExprId> parts, int width) {
  if (parts.size() == 1 && (*this)[parts[0]].width == width) return parts[0];
  if (std::ranges::all_of(parts, [&](ExprId part) { return isConstant(part); })) {
    Numbers joined{Vec4((*this)[parts[0]].value.x), width};
    int next = 0;
    for (const ExprId part : parts)
      for (int i = 0; i < (*this)[part].width; ++i) joined.value[next++] = (*this)[part].value[i];
    return constant(joined);
  }
  const auto isFromFirstSource = [&](ExprId part) {
    return (*this)[part].op == Op::Swizzle && (*this)[part].args == (*this)[parts[0]].args;
  };
  if (parts.size() > 1 && std::ranges::all_of(parts, isFromFirstSource)) {
    std::vector<int> components;
    for (const ExprId part : parts)
      for (int i = 0; i < (*this)[part].width; ++i) components.push_back((*this)[part].picked(i));
    return swizzle((*this)[parts[0]].args[0], components);
  }
  if ((*this)[parts[0]].width == 1 && std::ranges::count(parts, parts[0]) == width) parts.resize(1);
  return intern({.op = Op::Vector, .width = width, .args = std::move(parts)});
}

ExprId Graph::swizzle(ExprId vectorId, std::span<const int> components) {
  const Expr& source = (*this)[vectorId];
  const int width = static_cast<int>(components.size());
  if (source.width == 1) return vector({vectorId}, width);
  if (source.op == Op::Vector && source.args.size() == 1) return vector(source.args, width);

  Numbers picked{Vec4(0), width};
  std::vector<int> throughSource;
  int index = 0;
  bool isWhole = width == source.width;
  for (int i = 0; i < width; ++i) {
    picked.value[i] = source.value[components[i]];
    throughSource.push_back(source.picked(components[i]));
    index |= components[i] << (2 * i);
    isWhole &= components[i] == i;
  }
  if (isWhole) return vectorId;
  if (source.op == Op::Constant) return constant(picked);
  if (source.op == Op::Swizzle) return swizzle(source.args[0], throughSource);
  if (source.op == Op::Vector && std::ssize(source.args) == source.width) {
    std::vector<ExprId> parts;
    for (const int component : components) parts.push_back(source.args[component]);
    return vector(std::move(parts), width);
  }
  return intern({.op = Op::Swizzle, .width = width, .index = index, .args = {vectorId}});
}

ExprId Graph::apply(Op op, std::vector<ExprId> args) {
  const int width = resultWidth(*this, op, args);
  const bool isBoolean =
      (op >= Op::Less && op <= Op::Not) || ((op == Op::Choose || op == Op::Pick) && (*this)[args[1]].boolean);
  if (std::ranges::all_of(args, [&](ExprId arg) { return isConstant(arg); })) {
    std::vector<Numbers> values;
    values.reserve(args.size());
    for (const ExprId arg : args) values.push_back({(*this)[arg].value, (*this)[arg].width});
    const Numbers result = applyOp(op, values);
    return isBoolean ? boolean(result.value.x != 0) : constant(result);
  }
  if (const auto operand = unchangedOperand(*this, op, args)) return vector({*operand}, width);
  if (op == Op::Multiply && (isConstant(args[0], 0) || isConstant(args[1], 0)))
    return constant(Numbers{Vec4(0), width});
  if (op == Op::Subtract && isConstant(args[0], 0)) return vector({apply(Op::Negate, {args[1]})}, width);
  return intern({.op = op, .width = width, .boolean = isBoolean, .args = std::move(args)});
}

ExprId Graph::field(ShapeId shape, ExprId point) {
  return intern({.op = Op::Field,
                 .index = static_cast<int>(shape),
                 .args = {point},
                 .reads = (*this)[shape].reads & ~reads::normal,
                 .isForeign = (*this)[shape].isForeign});
}

ExprId Graph::sample(int sampler, std::vector<ExprId> args) {
  return intern({.op = Op::Sample,
                 .width = samplers[sampler].givesColor() ? 4 : 1,
                 .index = sampler,
                 .args = std::move(args),
                 .reads = samplers[sampler].comesFromHost() ? reads::input : 0,
                 .isSampled = true});
}

ExprId Graph::foreignCall(int function, std::vector<ExprId> args, int width, bool isBoolean) {
  return intern({.op = Op::Foreign,
                 .width = width,
                 .boolean = isBoolean,
                 .index = function,
                 .args = std::move(args),
                 .reads = foreign[function].reads,
                 .isForeign = true});
}

ExprId Graph::withArgs(ExprId id, std::vector<ExprId> args) {
  const Expr& expr = (*this)[id];
  if (args == expr.args) return id;
  if (expr.op == Op::Vector) return vector(std::move(args), expr.width);
  if (expr.op == Op::Loop) return loop(std::move(args), static_cast<int>(expr.value.x), expr.value.y);
  if (expr.op == Op::Field) return field(static_cast<ShapeId>(expr.index), args[0]);
  if (expr.op == Op::Sample) return sample(expr.index, std::move(args));
  if (expr.op == Op::Foreign) return foreignCall(expr.index, std::move(args), expr.width, expr.boolean);
  if (expr.op != Op::Swizzle) return apply(expr.op, std::move(args));
  std::vector<int> components(expr.width);
  for (int i = 0; i < expr.width; ++i) components[i] = expr.picked(i);
  return swizzle(args[0], components);
}

} // namespace sdfc
