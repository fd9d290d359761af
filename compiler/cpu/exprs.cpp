#include "compiler/cpu/field.hpp"

#include <utility>

namespace sdfc {

Vec4 ExprEvaluator::at(ExprId id, Vec3 p, Vec3 n) {
  point = p;
  normal = n;
  age = ++latestAge;
  return (*this)(id);
}

Vec3 ExprEvaluator::setCell(int level, Vec3 cell) {
  age = ++latestAge;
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

Vec4 ExprEvaluator::run(const Expr& expr) {
  const Loop loop{expr.args};
  const auto wanted = static_cast<std::size_t>(expr.value.x);
  if (finished.age == age && finished.args == expr.args) return finished.results[wanted];
  std::vector<Vec4> values(loop.size() + 1), outer = states[expr.index];
  for (std::size_t i = 0; i < loop.size(); ++i) values[i] = (*this)(loop.start(i));
  const double rounds = std::min((*this)(loop.count()).x, expr.value.y);
  const std::uint64_t outerAge = age;
  for (double& round = values.back().x; round + 1 <= rounds; ++round) {
    states[expr.index] = values;
    age = ++latestAge;
    if ((*this)(loop.until()).x != 0) break;
    for (std::size_t i = 0; i < loop.size(); ++i) values[i] = (*this)(loop.next(i));
  }
  states[expr.index] = std::move(outer);
  finished = {expr.args, age = outerAge, std::move(values)};
  return finished.results[wanted];
}

double ExprEvaluator::fieldAt(const Expr& field) {
  const Vec3 p((*this)(field.args[0]));
  if (!fields) fields = std::make_shared<FieldEvaluator>(scene, instant);
  for (int level = 0; level < reads::cellLevels; ++level) fields->value.setCell(level, cells[level]);
  return fields->field(static_cast<ShapeId>(field.index), p);
}

Vec4 ExprEvaluator::compute(const Expr& expr) {
  Vec4 result(0);
  switch (expr.op) {
  case Op::Time: return {instant.time, 0, 0, 0};
  case Op::Mouse: return {instant.mouse, 0, 0};
  case Op::Resolution: return {usualResolution, 0, 0};
  case Op::Point: return {point, 0};
  case Op::Normal: return {expr.index < lightOnSurface ? normal : Vec3(expr.index == lightOnSurface), 0};
  case Op::Sample: return scene.graph.samplers[expr.index].at((*this)(expr.args[0]));
  case Op::Cell: return {cells[expr.index], 0};
  case Op::State: return states[expr.index][static_cast<std::size_t>(expr.value.x)];
  case Op::Loop: return run(expr);
  case Op::Field: return {fieldAt(expr), 0, 0, 0};
  case Op::Foreign: return result;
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
