#include "compiler/scene/replacer.hpp"

namespace sdfc {

ExprId Replacer::operator()(ExprId id) {
  const Expr& expr = graph[id];
  if ((expr.reads & bits) == 0) return id;
  if ((expr.args.empty() && expr.op != Op::Foreign) || expr.op == Op::Argument) return replace(id);
  if (const auto known = exprs.find(id); known != exprs.end()) return known->second;
  std::vector<ExprId> args = expr.args;
  for (ExprId& arg : args) arg = (*this)(arg);
  // A shape's formulas have a point of their own.
  const bool entersShape = expr.op == Op::Field && !(bits & reads::point);
  const ExprId rebuilt = entersShape ? graph.field((*this)(static_cast<ShapeId>(expr.index)), args[0])
                                     : graph.withArgs(id, std::move(args));
  graph.annotate(rebuilt, {graph.origin(id).span});
  return exprs[id] = rebuilt;
}

ShapeId Replacer::operator()(ShapeId id) {
  if ((graph[id].reads & bits) == 0) return id;
  if (const auto known = shapes.find(id); known != shapes.end()) return known->second;
  Shape shape = graph[id];
  for (ExprId& arg : shape.args) arg = (*this)(arg);
  for (ShapeId& child : shape.children) child = (*this)(child);
  return shapes[id] = graph.add(std::move(shape));
}

} // namespace sdfc
