#include "compiler/interpret/interpreter.hpp"
#include "compiler/std/standard.hpp"

namespace sdfc {
namespace {

void gatherLinks(const SceneModule& module, const Node& node, std::vector<ShapeMark::Link>& links) {
  const bool isCall = node.kind == NodeKind::Call && !node.bracketed && !module.isQualified(node);
  ShapeMark::Link link{.span = node.span};
  if (isCall && node.isDotCall()) {
    gatherLinks(module, node[1], links);
    link.span.begin = node[1].span.end;
  }
  if (const Binding* called = isCall ? module.uses[node[0].id] : nullptr; called && called->builtin) {
    link.name = called->name;
    for (const Node* given : node.children.subspan(node.isDotCall() ? 2 : 1))
      link.arguments.push_back(given->kind == NodeKind::Named
                                   ? ShapeMark::Given{std::string((*given)[0].text), (*given)[1].span}
                                   : ShapeMark::Given{"", given->span});
  }
  links.push_back(std::move(link));
}

} // namespace

Value Interpreter::marked(const Node& node, Value value) {
  const auto* shape = value.as<ShapeId>();
  const bool isWritten =
      node.kind == NodeKind::Call || node.kind == NodeKind::Name || node.kind == NodeKind::Infix;
  if (!shape || !isWritten || isStandard(sources[node.span.file].path)) return value;
  const auto [entry, isNew] = markNumbers.try_emplace(&node, marks->size());
  if (isNew) {
    ShapeMark& made =
        marks->emplace_back(ShapeMark{node.span, node.kind == NodeKind::Infix && !node.bracketed});
    gatherLinks(program.moduleOf(node.span.file), node, made.links);
  }
  return wrap(ops::mark, *shape, {graph.constant(static_cast<double>(entry->second))}, node.span);
}

} // namespace sdfc
