#pragma once
// How steep fields are over most of their surface, by measuring. A proof adds up worst cases that never meet.

#include "compiler/analysis/slopes.hpp"
#include "compiler/estimate/sampling.hpp"

namespace sdfc {

class UsualSlopes {
public:
  UsualSlopes(const Scene& source, Bounds& shapeBounds, double sceneSize);

  /// For a shape whose slope is proven where its field is within `level` of zero.
  double of(ShapeId id, double level) { return tempered.of(id, level).guess; }
  /// For a formula that displaces `plane`, and is proven to be no steeper than `proven`.
  double ofHeight(ExprId height, ShapeId plane, double proven);

private:
  double temper(ShapeId id, double proven);
  double measure(ShapeId id, const Instant& instant, int samples);

  const Scene& scene;
  Bounds& bounds;
  Slopes tempered;
  double size;
  CpuWork work;
  /// Evaluations of primitives and their formulas, which take about a tenth of a second in all.
  double budget = 2e6;
  Dice dice;
  std::unordered_map<ShapeId, double> measured;
};

} // namespace sdfc
