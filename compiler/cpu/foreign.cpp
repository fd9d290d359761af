#include "compiler/cpu/field.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

#include <unordered_set>

namespace sdfc {

void refuseForeign(const Scene& scene, bool alsoPaint, std::string_view user) {
  const Graph& graph = scene.graph;
  const auto isForeign = [&](ExprId id) { return graph[id].isForeign; };
  std::unordered_set<ShapeId> seen;
  for (std::vector pending{scene.root}; !graph.foreign.empty() && !pending.empty();) {
    const Shape& shape = graph[pending.back()];
    const bool isNew = seen.insert(pending.back()).second;
    pending.pop_back();
    if (!isNew) continue;
    pending.insert(pending.end(), shape.children.begin(), shape.children.end());
    if (isPaint(shape) && (!alsoPaint || !isMaterial(shape))) continue;
    std::span<const ExprId> args = std::span(shape.args).first(isPaint(shape) ? 1 : shape.args.size());
    for (auto found = args.begin(); (found = std::ranges::find_if(args, isForeign)) != args.end();) {
      const Expr& expr = graph[*found];
      args = expr.args;
      if (expr.op == Op::Field) pending.push_back(static_cast<ShapeId>(expr.index));
      if (expr.op != Op::Foreign) continue;
      const ForeignFunction& function = graph.foreign[expr.index];
      throw CompileError(function.span,
                         fmt::format("{} cannot run the GLSL function {}", user, ticked(function.name)),
                         isPaint(shape) ? "an .stl needs no paint"
                                        : "only shaders run GLSL: write the formula in the scene's language");
    }
  }
}

} // namespace sdfc
