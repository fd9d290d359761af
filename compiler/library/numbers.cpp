// Context's operations on numbers, vectors and booleans.
#include "compiler/cpu/exprs.hpp"
#include "compiler/library/context.hpp"
#include "compiler/library/rounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sdfc {
namespace {

void requireFinite(const Numbers& numbers, Span span) {
  for (int i = 0; i < numbers.width; ++i) {
    const double x = numbers.value[i];
    if (std::abs(x) <= std::numeric_limits<float>::max()) continue;
    throw CompileError(span, fmt::format("a shader cannot hold the number {}", spell({Vec4(x), 1})),
                       std::isnan(x)
                           ? "look for 0 / 0, a root or logarithm of a negative, or a zero vector normalized"
                       : std::isinf(x) ? "look for a division by zero; in place of `inf`, use a large number"
                                       : "its floats end at 3.4e38");
  }
}

bool isEverywhere(const Value& value, double x) {
  const auto* numbers = value.as<Numbers>();
  return numbers && numbers->width == 1 && numbers->value.x == x;
}

bool hasZero(const Value& value) {
  const auto* numbers = value.as<Numbers>();
  for (int i = 0; numbers && i < numbers->width; ++i)
    if (numbers->value[i] == 0) return true;
  return false;
}

Value applyToConstants(Op op, std::span<const Value> operands) {
  std::array<Numbers, 3> few;
  std::vector<Numbers> many(operands.size() > few.size() ? operands.size() : 0);
  const std::span<Numbers> numbers = many.empty() ? std::span<Numbers>(few).first(operands.size()) : many;
  for (std::size_t i = 0; i < operands.size(); ++i)
    if (const auto* truth = operands[i].as<bool>())
      numbers[i].value.x = *truth;
    else
      numbers[i] = *operands[i].as<Numbers>();
  const Numbers result = applyOp(op, numbers);
  if (op >= Op::Less && op <= Op::Not) return result.value.x != 0;
  return result;
}

bool isKnown(const Value& value) { return !value.as<ExprId>(); }

} // namespace

Value Context::fromExpr(ExprId id) const {
  const Expr& expr = graph[id];
  if (expr.op != Op::Constant) return id;
  if (expr.boolean) return expr.value.x != 0;
  return Numbers{expr.value, expr.width};
}

ExprId Context::workedOut(ExprId id) {
  const Expr& expr = graph[id];
  if (expr.reads != 0 || expr.isForeign || expr.op == Op::Constant) return id;
  // Capped, so that it fits a 32-bit size.
  spend(static_cast<std::size_t>(std::min(5 * roundsIn(graph, id, mostRounds.most), 1e9)),
        graph.origin(id).span);
  const Vec4 value = ExprEvaluator(scene, {})(id);
  return expr.boolean ? graph.boolean(value.x != 0) : graph.constant(Numbers{value, expr.width});
}

ExprId Context::toExpr(const Value& value, Span span) {
  spend(4, span);
  checkGraphSize(span);
  if (const auto* truth = value.as<bool>()) return graph.boolean(*truth);
  if (const auto* numbers = value.as<Numbers>()) {
    requireFinite(*numbers, span);
    const ExprId id = graph.constant(*numbers);
    if (graph.written.spellingOf(*numbers))
      pendingSpellings[id] = *numbers;
    else
      pendingSpellings.erase(id);
    return id;
  }
  // Only a vector can bring `inf` into the graph, so that a repeat's counts may mix it with params.
  const ExprId id = *value.as<ExprId>();
  if (graph[id].op == Op::Vector)
    for (const ExprId part : graph[id].args) requireFinite({graph[part].value, graph[part].width}, span);
  return id;
}

Value Context::apply(Op op, std::span<const Value> operands, Span span) {
  if (std::ranges::all_of(operands, isKnown)) {
    Value result = applyToConstants(op, operands);
    if (auto* numbers = std::get_if<Numbers>(&result))
      *numbers = spelled({numbers->value, numbers->width}, op, operands);
    return result;
  }
  if (op == Op::Min || op == Op::Max)
    for (std::size_t i = 0; i < 2; ++i)
      if (isEverywhere(operands[i], op == Op::Min ? infinity : -infinity)) return operands[1 - i];
  if ((op == Op::Divide || op == Op::Mod) && hasZero(operands[1]))
    throw CompileError(span, "division by zero");

  spend(6, span);
  std::vector<ExprId> args;
  args.reserve(operands.size());
  for (const Value& operand : operands) args.push_back(toExpr(operand, span));
  const ExprId id = graph.apply(op, std::move(args));
  limits::chain.check(graph[id].depth, span);
  const bool isPlain = op == Op::Add || op == Op::Subtract || op == Op::Multiply || op == Op::Negate;
  Spellings spellings = spellingsOf(operands);
  if ((!isPlain || !spellings.empty()) && graph[id].op == op)
    graph.annotate(id, {.span = isPlain ? Span{} : span, .spellings = std::move(spellings)});
  return fromExpr(id);
}

Value Context::component(const Value& vector, int index) { return swizzle(vector, {&index, 1}); }

Value Context::swizzle(const Value& vector, std::span<const int> components) {
  const auto* numbers = vector.as<Numbers>();
  if (!numbers) return fromExpr(graph.swizzle(*vector.as<ExprId>(), components));
  if (numbers->width == 1 && components.size() == 1) return vector;
  Numbers picked{Vec4(0), static_cast<int>(components.size())};
  for (int i = 0; i < picked.width; ++i)
    picked.value[i] = numbers->value[numbers->width == 1 ? 0 : components[i]];
  return numbers->width == 1 ? picked : spelled(picked, Op::Swizzle, {&vector, 1}, components);
}

Value Context::join(std::span<const Value> parts, int width, Span span) {
  if (parts.size() == 1 && parts[0].as<Numbers>() && widthOf(parts[0]) == width) return parts[0];
  std::array<Value, 4> scalars;
  int count = 0;
  for (const Value& part : parts)
    for (int i = 0; i < widthOf(part); ++i) scalars.at(count++) = component(part, i);
  for (; count < width; ++count) scalars.at(count) = scalars[0];

  if (std::ranges::all_of(parts, isKnown)) {
    Numbers joined{Vec4(0), width};
    for (int i = 0; i < width; ++i) joined.value[i] = scalars.at(i).as<Numbers>()->value.x;
    return spelled(joined, Op::Vector, std::span(scalars).first(width));
  }
  spend(6, span);
  checkGraphSize(span);
  std::vector<ExprId> args;
  for (int i = 0; i < width; ++i) {
    const auto* numbers = scalars.at(i).as<Numbers>();
    args.push_back(numbers ? graph.constant(*numbers) : *scalars.at(i).as<ExprId>());
  }
  const ExprId id = graph.vector(std::move(args), width);
  if (Spellings spellings = spellingsOf(scalars); !spellings.empty())
    graph.annotate(id, {.spellings = std::move(spellings)});
  return fromExpr(id);
}

} // namespace sdfc
