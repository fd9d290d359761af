#pragma once

#include "compiler/scene/instant.hpp"
#include "compiler/scene/scene.hpp"

namespace sdfc {

/// The values of a scene's expressions at one instant.
class ExprEvaluator {
public:
  ExprEvaluator(const Scene& evaluated, Instant when) : scene(evaluated), instant(std::move(when)) {}

  Vec4 operator()(ExprId id) {
    const Expr& expr = scene.graph[id];
    return expr.op == Op::Constant ? expr.value : recall(id);
  }
  Vec4 at(ExprId id, Vec3 p, Vec3 n = Vec3(0));
  /// Returns the cell's earlier value.
  Vec3 setCell(int level, Vec3 cell);

private:
  struct Known {
    Vec4 value{0};
    std::uint64_t age = 0;
  };

  Vec4 recall(ExprId id);
  Vec4 compute(const Expr& expr);

  const Scene& scene;
  Instant instant;
  Vec3 point{0}, normal{0};
  std::array<Vec3, reads::cellLevels> cells{};
  /// Counts changes of the point and the cells, which outdate the values that read them.
  std::uint64_t age = 1;
  std::vector<Known> known;
};

} // namespace sdfc
