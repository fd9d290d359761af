#include "compiler/scene/print.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

class ScenePrinter {
public:
  explicit ScenePrinter(const Scene& printed) : scene(printed), graph(printed.graph) {}

  /// Turns on naming of whatever `id` reaches twice, which keeps the text as small as the graph.
  void countUses(ShapeId id) {
    if (shapeUses[id]++ > 0) return;
    for (const ExprId arg : graph[id].args) countUses(arg);
    for (const ShapeId child : graph[id].children) countUses(child);
  }

  std::string operation(ShapeId id, const std::vector<std::string>& operands) {
    const Shape& shape = graph[id];
    std::vector<std::string> parts;
    if (isBlend(shape)) parts.emplace_back(blendNames.at(static_cast<std::size_t>(shape.blend)));
    const std::size_t shown = isBlend(shape) && shape.blend != Blend::Stairs ? 1 : shape.args.size();
    for (std::size_t i = 0; i < shown; ++i) {
      if (!isMaterial(shape))
        parts.push_back(expr(shape.args[i]));
      else if (i == 0 || !graph.isConstant(shape.args[i], defaultMaterial.at(i).value.x))
        parts.push_back(fmt::format("{}={}", channelNames.at(i), expr(shape.args[i])));
    }
    parts.insert(parts.end(), operands.begin(), operands.end());
    return fmt::format("{}({})", shape.name(), fmt::join(parts, ", "));
  }

  std::string line(ShapeId id) {
    std::vector<std::string> operands;
    for (const ShapeId child : graph[id].children) operands.push_back(line(child));
    return operation(id, operands);
  }

  std::string whole(ShapeId root) {
    std::string body;
    tree(root, 0, body);
    return definitions + body;
  }

private:
  void countUses(ExprId id) {
    if (exprUses[id]++ > 0) return;
    for (const ExprId arg : graph[id].args) countUses(arg);
  }

  void tree(ShapeId id, std::size_t depth, std::string& out) {
    constexpr std::size_t deepestIndent = 40;
    out.append(2 * std::min(depth, deepestIndent), ' ');
    if (shapeUses[id] < 2 || graph[id].children.empty()) return expand(id, depth, out);
    if (!shapeNames.contains(id)) {
      std::string body;
      expand(id, 0, body);
      shapeNames[id] = fmt::format("shape{}", shapeNames.size() + 1);
      definitions += fmt::format("{} = {}", shapeNames[id], body);
    }
    out += shapeNames[id] + '\n';
  }

  void expand(ShapeId id, std::size_t depth, std::string& out) {
    out += operation(id, {}) + '\n';
    for (const ShapeId child : graph[id].children) tree(child, depth + 1, out);
  }

  std::string expr(ExprId id) {
    if (const auto named = exprNames.find(id); named != exprNames.end()) return named->second;
    std::string text = spell(graph[id]);
    if (exprUses[id] < 2 || graph[id].depth < 2) return text;
    const std::string name = fmt::format("value{}", exprNames.size() + 1);
    definitions += fmt::format("{} = {}\n", name, text);
    return exprNames[id] = name;
  }

  std::string spell(const Expr& node) {
    std::vector<std::string> args;
    for (const ExprId arg : node.args) args.push_back(expr(arg));
    switch (node.op) {
    case Op::Constant:
      if (node.boolean) return node.value.x != 0 ? "true" : "false";
      for (int i = 0; i < node.width; ++i) args.push_back(fmt::format("{:.6g}", node.value[i]));
      return node.width == 1 ? args[0] : fmt::format("[{}]", fmt::join(args, ", "));
    case Op::Param: return scene.params[node.index].name;
    case Op::Normal:
      return node.index == toTheEye         ? "eye"
             : node.index == lightOnSurface ? "light"
                                            : std::string(opName(node.op));
    case Op::Sample: return fmt::format("{}({})", graph.samplers[node.index].name, args[0]);
    case Op::Cell:
    case Op::Argument:
    case Op::Column: return fmt::format("{}{}", opName(node.op), node.index);
    case Op::Vector: return fmt::format("vec{}({})", node.width, fmt::join(args, ", "));
    case Op::Swizzle:
      args[0] += '.';
      for (int i = 0; i < node.width; ++i) args[0] += "xyzw"[node.picked(i)];
      return args[0];
    default:
      if (args.empty()) return std::string(opName(node.op));
      if (node.op >= Op::Less && node.op <= Op::Divide && args.size() == 2)
        return fmt::format("({} {} {})", args[0], opName(node.op), args[1]);
      return fmt::format("{}({})", opName(node.op), fmt::join(args, ", "));
    }
  }

  const Scene& scene;
  const Graph& graph;
  std::unordered_map<ShapeId, int> shapeUses;
  std::unordered_map<ExprId, int> exprUses;
  std::unordered_map<ShapeId, std::string> shapeNames;
  std::unordered_map<ExprId, std::string> exprNames;
  std::string definitions;
};

} // namespace

std::string printShape(const Scene& scene, ShapeId id) { return ScenePrinter(scene).line(id); }

std::string printOperation(const Scene& scene, ShapeId id) {
  const Shape& shape = scene.graph[id];
  constexpr std::uint32_t deepestFormula = 6;
  for (const ExprId arg : shape.args)
    if (scene.graph[arg].depth > deepestFormula) return fmt::format("{}(...)", shape.name());
  return ScenePrinter(scene).operation(id, {});
}

std::string printScene(const Scene& scene) {
  ScenePrinter printer(scene);
  printer.countUses(scene.root);
  return printer.whole(scene.root);
}

} // namespace sdfc
