#pragma once
// How steep a shape's field can be.

#include "compiler/analysis/bounds.hpp"
#include "compiler/analysis/gradient.hpp"

namespace sdfc {

struct Slope {
  /// The most that the field changes over a unit of distance. It is never below 1, and may be infinite.
  double value = 1;
  /// A cautious figure that is always finite. It is `value` when that is proven.
  double guess = 1;
  /// The shape with no provable slope, if there is one, and the operation in its formula that is to blame.
  std::optional<ShapeId> unproven;
  std::optional<ExprId> culprit;
  /// The deformation that adds most to the slope.
  std::optional<ShapeId> steepest;

  Slope joined(const Slope& other, double (*join)(double, double)) const;
  /// After a map that pulls points apart by `factor`, which may be infinite.
  Slope stretched(double factor, ShapeId by) const;
};

/// Where a shape's slope is asked for: at `points`, where its field is within `level` of zero.
struct SlopeCase {
  Slopes& slopes;
  ShapeId id;
  double level;
  Box points;
  double operandLevel;
  Box operandPoints;
};

/// A slope that holds outside a box around the steep operands.
struct OuterSlope {
  double value = 1;
  Box steepParts;
};

class Slopes {
public:
  explicit Slopes(Bounds& shapeBounds, NoiseSlope ofNoise = NoiseSlope::Worst)
      : bounds(shapeBounds), graph(shapeBounds.graph), noise(ofNoise) {}

  /// Holds at those of `points` where the field is within `level` of zero.
  Slope of(ShapeId id, double level, const Box& points = Box::everything());
  /// Holds where the field is within `level` of zero. The box is where steep operands move the surface at
  /// `surfaceLevel`.
  OuterSlope outsideSteepParts(ShapeId id, double level, double surfaceLevel = 0);

  /// Whether something in it can make the field steeper than a distance.
  bool mayBeSteep(ShapeId id) { return traits(id).steep; }
  /// How many times smaller than the distance uneven scaling can make the field.
  double flattening(ShapeId id) { return traits(id).flattening; }
  /// Of the formula that is a shape's first argument. The second, if there is one, is the user's word for it.
  Slope ofFormula(ShapeId id, const Box& points, double level);

  Bounds& bounds;
  const Graph& graph;

private:
  struct Traits {
    bool steep = false;
    double flattening = 1;
  };

  Traits traits(ShapeId id);

  NoiseSlope noise;
  /// A close search takes tens of milliseconds, so each `Slopes` makes only so many.
  int searchesLeft = 16;
  std::unordered_map<ShapeId, Traits> knownTraits;
  std::map<std::tuple<ShapeId, int, std::array<double, 7>>, Slope> known;
};

} // namespace sdfc
