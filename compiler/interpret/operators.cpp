#include "compiler/interpret/interpreter.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

Op opOf(Punctuator op) {
  switch (op) {
  case Punctuator::Less:
  case Punctuator::Greater: return Op::Less;
  case Punctuator::LessEqual:
  case Punctuator::GreaterEqual: return Op::LessEqual;
  case Punctuator::Equal: return Op::Equal;
  case Punctuator::NotEqual: return Op::NotEqual;
  case Punctuator::Plus: return Op::Add;
  case Punctuator::Minus: return Op::Subtract;
  case Punctuator::Times: return Op::Multiply;
  case Punctuator::Divide: return Op::Divide;
  case Punctuator::Mod: return Op::Mod;
  default: return Op::Pow;
  }
}

std::string_view misuseHelp(Punctuator op, const Value& left, const Value& right) {
  if (left.as<ShapeId>() || right.as<ShapeId>())
    return op == Punctuator::Times
               ? "resize a shape with `scale`"
               : "join shapes with `|`, move one with `translate`, and grow one with `offset`";
  if (op == Punctuator::Plus && (left.as<std::string_view>() || right.as<std::string_view>()))
    return "`str(x)` makes a string of a number";
  if (left.as<List>() || right.as<List>())
    return "only lists of 2 to 4 numbers have arithmetic; `concat` joins lists";
  return "";
}

} // namespace

Value Interpreter::prefix(const Node& node, const Scope& scope) {
  const Maths maths{*this, node.span};
  if (node.op == Punctuator::Not) return maths(Op::Not, condition(node[0], scope));
  Value value = evaluate(node[0], scope);
  if (widthOf(value) == 0)
    throw CompileError(node.span, fmt::format("cannot apply `{}` to {}", symbolOf(node.op), describe(value)),
                       "to continue a statement, end the line above with the operator");
  return node.op == Punctuator::Minus ? maths(Op::Negate, value) : std::move(value);
}

Value Interpreter::infix(const Node& node, const Scope& scope) {
  if (node.op == Punctuator::And || node.op == Punctuator::Or) return logical(node, scope);
  if (node.op == Punctuator::Union || node.op == Punctuator::Intersect) return setOperation(node, scope);
  const Value left = evaluate(node[0], scope), right = evaluate(node[1], scope);
  return arithmetic(node, left, right);
}

Value Interpreter::logical(const Node& node, const Scope& scope) {
  const bool needsRight = node.op == Punctuator::And;
  Value left = condition(node[0], scope);
  if (const auto* known = left.as<bool>())
    return *known == needsRight ? condition(node[1], scope) : std::move(left);
  const Value right = assuming(node, *left.as<ExprId>(), needsRight, node[1], scope);
  if (!isBoolean(graph, right))
    throw CompileError(node[1].span, "expected `true` or `false`, but this is " + describe(right));
  if (const auto* known = right.as<bool>()) return *known == needsRight ? left : right;
  return Maths{*this, node.span}(needsRight ? Op::And : Op::Or, left, right);
}

Value Interpreter::setOperation(const Node& node, const Scope& scope) {
  Shape shape{.op = node.op == Punctuator::Union ? &ops::unite : &ops::intersect};
  int dimensions = 0;
  for (const Node* operand : node.children) {
    const Value value = evaluate(*operand, scope);
    if (isBoolean(graph, value))
      throw CompileError(operand->span,
                         fmt::format("`{}` needs shapes, but this is a boolean", symbolOf(node.op)),
                         "booleans combine with `and` and `or`");
    gatherShapes(value, operand->span, symbolOf(node.op), shape.children, dimensions);
  }
  return add(std::move(shape), node.span);
}

Value Interpreter::arithmetic(const Node& node, const Value& left, const Value& right) {
  const Maths maths{*this, node.span};
  const Op op = opOf(node.op);
  const int leftWidth = widthOf(left), rightWidth = widthOf(right);
  if (leftWidth == 1 && rightWidth == 1)
    return node.op == Punctuator::Greater || node.op == Punctuator::GreaterEqual ? maths(op, right, left)
                                                                                 : maths(op, left, right);
  if (op == Op::Equal) return equal(left, right, node.span);
  if (op == Op::NotEqual) return maths(Op::Not, equal(left, right, node.span));
  if (op == Op::Add && left.as<std::string_view>() && right.as<std::string_view>())
    return makeString(std::string(*left.as<std::string_view>()).append(*right.as<std::string_view>()),
                      node.span);
  if (op == Op::Subtract && left.as<ShapeId>() && rightWidth == 0) {
    Shape shape{.op = &ops::subtract};
    int dimensions = 0;
    gatherShapes(left, node[0].span, "-", shape.children, dimensions);
    gatherShapes(right, node[1].span, "-", shape.children, dimensions);
    return add(std::move(shape), node.span);
  }
  const bool fits =
      leftWidth > 0 && rightWidth > 0 && (leftWidth == rightWidth || leftWidth == 1 || rightWidth == 1);
  if (fits && op != Op::Less && op != Op::LessEqual) return maths(op, left, right);
  throw CompileError(
      node.span,
      fmt::format("cannot apply `{}` to {} and {}", symbolOf(node.op), describe(left), describe(right)),
      std::string(misuseHelp(node.op, left, right)));
}

} // namespace sdfc
