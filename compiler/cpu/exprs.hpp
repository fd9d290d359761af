#pragma once

#include "compiler/scene/instant.hpp"
#include "compiler/scene/scene.hpp"

namespace sdfc {

class FieldEvaluator;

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
  Vec4 run(const Expr& loop);
  double fieldAt(const Expr& field);

  const Scene& scene;
  Instant instant;
  Vec3 point{0}, normal{0};
  std::array<Vec3, reads::cellLevels> cells{};
  /// Counts changes of the point and the cells, which outdate the values that read them.
  std::uint64_t age = 1, latestAge = 1;
  std::vector<Known> known;
  /// By level: the running loop's variables, and then its counter.
  std::array<std::vector<Vec4>, reads::cellLevels> states;
  /// The last loop that ran, whose other results are likely to be asked for next.
  struct {
    std::vector<ExprId> args;
    std::uint64_t age = 0;
    std::vector<Vec4> results;
  } finished;
  std::shared_ptr<FieldEvaluator> fields;
};

} // namespace sdfc
