#include "compiler/library/context.hpp"

#include <fmt/format.h>

namespace sdfc {

void Context::checkGraphSize(Span span) const {
  limits::distinctNodes.check(static_cast<double>(graph.exprCount() + graph.shapeCount()), span);
}

void Context::warn(Problem problem) { addOnce(scene.warnings, std::move(problem)); }

Value Context::makeString(std::string text, Span span) {
  spend(4 + text.size(), span);
  return std::string_view(strings.emplace_back(std::move(text)));
}

ShapeId Context::add(Shape shape, Span span) {
  spend(8 + shape.children.size() + shape.args.size(), span);
  const ShapeId id = graph.add(std::move(shape));
  limits::primitives.check(graph[id].primitives, span);
  limits::operations.check(graph[id].nodes, span);
  limits::chain.check(graph[id].depth, span);
  checkGraphSize(span);
  Origin origin{span};
  for (const ExprId arg : graph[id].args)
    if (const auto pending = pendingSpellings.extract(arg))
      origin.spellings.emplace_back(arg, pending.mapped());
  graph.annotate(id, origin);
  return id;
}

ShapeId Context::wrap(const Operator& op, ShapeId child, std::vector<ExprId> args, Span span) {
  return add({.op = &op, .children = {child}, .args = std::move(args)}, span);
}

void Context::gatherShapes(const Value& value, Span span, std::string_view who, std::vector<ShapeId>& shapes,
                           int& dimensions) {
  std::vector<const Value*> pending{&value};
  while (!pending.empty()) {
    const Value& next = *pending.back();
    pending.pop_back();
    if (const auto* list = next.as<List>()) {
      const std::vector<Value>& items = list->cells->items;
      spend(items.size(), span);
      for (std::size_t i = items.size(); i-- > 0;) pending.push_back(&items[i]);
      continue;
    }
    const auto* shape = next.as<ShapeId>();
    if (!shape)
      throw CompileError(span, fmt::format("`{}` needs shapes, but this {} {}", who,
                                           &next == &value ? "is" : "list holds", describe(next)));
    const int own = graph[*shape].dimensions;
    if (own != 0 && dimensions != 0 && own != dimensions)
      throw CompileError(span, fmt::format("`{}` cannot mix 2D and 3D shapes", who),
                         "make the 2D shape solid with `extrude` or `revolve`");
    dimensions = std::max(dimensions, own);
    shapes.push_back(*shape);
    limits::primitives.check(static_cast<double>(shapes.size()), span);
  }
}

} // namespace sdfc
