#include "compiler/outline/filled.hpp"

#include "compiler/glsl/files.hpp"
#include "compiler/glsl/print.hpp"
#include "compiler/outline/curve_tree.hpp"

#include <fmt/format.h>

namespace sdfc {

Primitive filled(const std::vector<Curve>& edge, const std::string& name, const std::string& function) {
  Box all;
  for (const Curve& curve : edge) all = hull(all, curve.box());
  if (edge.empty())
    return {.name = name,
            .dimensions = 2,
            .function = function,
            .definitions = fmt::format("float {}(vec2 p) {{ return NOTHING; }}", function),
            .evaluate = [](Vec3, std::span<const Vec4>) { return 1e20; },
            .bounds = [](std::span<const ArgumentRange>, double) { return Box{}; }};
  const CurveGrid grid(all);
  const auto tree = std::make_shared<const CurveTree>(edgeOnGrid(edge, grid));
  const std::string code = grid.constants() +
                           printConstant("outlineFirstLeaf", integer(std::ssize(tree->curves))) +
                           withSwitches("outline/edge.glsl", {}) + withSwitches("outline/filled.glsl", {});
  return {
      .name = name,
      .dimensions = 2,
      .function = function,
      .definitions = withStem(code, "outline", function),
      .words = tree->words(),
      .wordsEach = 4,
      .evaluate = [=](Vec3 p,
                      std::span<const Vec4>) { return grid.unit * tree->distanceTo(grid.placeOf(p)); },
      .bounds = [box = grid.inSpace(tree->box())](std::span<const ArgumentRange>,
                                                  double level) { return box.grown(Vec3(level, level, 0)); },
      .cost = 900,
      .isExact = true};
}

} // namespace sdfc
