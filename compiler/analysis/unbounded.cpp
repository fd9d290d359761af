#include "compiler/analysis/unbounded.hpp"

#include <algorithm>
#include <set>

namespace sdfc {

std::vector<UnboundedShape> findUnbounded(Bounds& bounds, ShapeId root) {
  const auto isEndless = [&](ShapeId id) { return !bounds.of(id).finite() && !bounds.of(id).empty(); };
  std::set<ShapeId> seen;
  std::vector<UnboundedShape> found;
  const auto search = [&](const auto& self, ShapeId id, Span span) -> void {
    if (!isEndless(id) || !seen.insert(id).second) return;
    if (const Span own = bounds.graph.origin(id).span; own.file != Span::noFile) span = own;
    const Shape& shape = bounds.graph[id];
    const ExprRanges::CellScope cells(bounds.ranges, shape);
    if (std::ranges::none_of(shape.children, isEndless)) found.push_back({id, span});
    for (const ShapeId child : shape.children) self(self, child, span);
  };
  search(search, root, {});
  return found;
}

} // namespace sdfc
