#include "compiler/cpu/exprs.hpp"

#include <utility>

namespace sdfc {

Vec4 ExprEvaluator::at(ExprId id, Vec3 p, Vec3 n) {
  point = p;
  normal = n;
  ++age;
  return (*this)(id);
}

Vec3 ExprEvaluator::setCell(int level, Vec3 cell) {
  ++age;
  return std::exchange(cells[level], cell);
}

Vec4 ExprEvaluator::recall(ExprId id) {
  const Expr& expr = scene.graph[id];
  if (known.size() < scene.graph.exprCount()) known.resize(scene.graph.exprCount());
  Known& entry = known[static_cast<std::size_t>(id)];
  const bool varies = expr.reads & (reads::point | reads::normal | reads::anyCell);
  if (entry.age == 0 || (varies && entry.age != age)) entry = {compute(expr), age};
  return entry.value;
}

Vec4 ExprEvaluator::compute(const Expr& expr) {
  Vec4 result(0);
  switch (expr.op) {
  case Op::Time: return {instant.time, 0, 0, 0};
  case Op::Mouse: return {instant.mouse, 0, 0};
  case Op::Point: return {point, 0};
  case Op::Normal: return {normal, 0};
  case Op::Cell: return {cells[expr.index], 0};
  case Op::Param: {
    const auto set = instant.params.find(expr.index);
    return set == instant.params.end() ? scene.params[expr.index].value.value : set->second;
  }
  case Op::Vector:
    for (int next = 0, n = 0; next < expr.width; ++n) {
      const ExprId part = expr.args[n % expr.args.size()];
      const Vec4 value = (*this)(part);
      for (int i = 0; i < scene.graph[part].width; ++i) result[next++] = value[i];
    }
    return result;
  case Op::Swizzle: {
    const Vec4 source = (*this)(expr.args[0]);
    for (int i = 0; i < expr.width; ++i) result[i] = source[expr.picked(i)];
    return result;
  }
  default: break;
  }
  std::array<Numbers, 3> few;
  std::vector<Numbers> many(expr.args.size() > few.size() ? expr.args.size() : 0);
  const std::span<Numbers> args = many.empty() ? std::span(few).first(expr.args.size()) : std::span(many);
  for (std::size_t n = 0; n < args.size(); ++n)
    args[n] = {(*this)(expr.args[n]), scene.graph[expr.args[n]].width};
  return applyOp(expr.op, args).value;
}

} // namespace sdfc
