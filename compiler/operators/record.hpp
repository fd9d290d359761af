#pragma once
// The families of operators. Each settles what its members share, and leaves the rest to be filled in.

#include "compiler/analysis/boxes.hpp"
#include "compiler/analysis/slopes.hpp"
#include "compiler/cpu/field.hpp"
#include "compiler/library/call.hpp"
#include "compiler/shader/shapes.hpp"

namespace sdfc {

using Effect = Operator::Effect;

std::vector<Builtin> builtinsOf(std::initializer_list<const Operator*> records);

/// A shape's arguments in the shader, and the scope that it is written at.
struct Terms {
  ShapeWriter& writer;
  const Shape& shape;
  Scope& scope;
  std::vector<Term> args;

  const Term& operator[](int arg) const { return args[arg]; }
  /// To use once.
  const Term& point() const { return scope.point; }
  /// The point, to use any number of times.
  const Term& p() const { return scope.namePoint(); }
  /// Whether an argument changes from frame to frame, and with nothing else.
  bool changesByFrame(int arg) const {
    return !args[arg].constant() && isPerFrame(writer.graph[shape.args[arg]]);
  }
};

/// For operators whose operands lie in the shape's own space.
class InPlace : public Operator {
public:
  using Operator::Operator;
  Box outward(Ranges, const Box& inner) const final { return inner; }
  Box inward(Ranges, const Box& outer) const final { return outer; }
};

/// One operand, read at another point, whose field is then changed.
class Modifier : public Operator {
public:
  using Operator::Operator;

  virtual Vec3 pointAt(Values values, Vec3 p) const = 0;
  virtual Term writePoint(const Terms& terms) const = 0;
  /// A normal as the operand's paint sees it.
  virtual Vec3 normalAt(Values values, Vec3 p, Vec3 normal) const = 0;
  virtual Term writeNormal(const Terms& terms, const Term& normal) const = 0;
  /// The same for the scope's eye, whose length must stay a pixel's width.
  virtual Term writeEye(const Terms& terms, const Term& eye) const { return writeNormal(terms, eye); }
  /// The field, where the operand's is `d`.
  virtual double fieldAt(Values values, Vec3 p, double d) const = 0;
  virtual Interval rangeAt(Ranges ranges, const Box& points, Interval d) const = 0;
  virtual Term writeField(const Terms& terms, const Term& d) const = 0;
  virtual OrientedBox innerRegion(Ranges ranges, const OrientedBox& region) const {
    return {inward(ranges, region.bounds())};
  }

  double field(Values values, Vec3 p) const final;
  void fields(Values values, std::span<const Vec3> points, Vec3 shift,
              std::span<double> results) const override;
  Interval range(Ranges ranges, const OrientedBox& region) const final;
  Painted paint(Values values, Vec3 p, Vec3 normal, const MaterialValue& base) const final;
  Term write(ShapeWriter& writer, const PlanNode& node, Scope scope) const override;

protected:
  /// For `simplified`, where a first argument of zero does nothing.
  static ShapeId operandIfZero(const Graph& graph, ShapeId id);
};

/// Moves points, and leaves the field alone.
class SpaceMap : public Modifier {
public:
  using Modifier::Modifier;
  double fieldAt(Values, Vec3, double d) const final { return d; }
  Interval rangeAt(Ranges, const Box&, Interval d) const final { return d; }
  Term writeField(const Terms&, const Term& d) const final { return d; }
  Box bounds(Ranges ranges, double level) const final {
    return ranges.bounds.outward(ranges.shape, ranges.ofOperand(level));
  }
  double operandLevel(Ranges, double level) const final { return level; }
};

/// Turns or mirrors points and normals alike, in a way that may differ from point to point.
class Rotator : public SpaceMap {
public:
  using SpaceMap::SpaceMap;
  Vec3 pointAt(Values values, Vec3 p) const final { return normalAt(values, p, p); }
  Term writePoint(const Terms& terms) const override { return writeNormal(terms, Term(terms.point())); }
};

/// Changes the field, and leaves points alone.
class FieldMap : public Modifier {
public:
  using Modifier::Modifier;
  Vec3 pointAt(Values, Vec3 p) const final { return p; }
  Term writePoint(const Terms& terms) const final { return terms.point(); }
  OrientedBox innerRegion(Ranges, const OrientedBox& region) const final { return region; }
  Vec3 normalAt(Values, Vec3, Vec3 normal) const final { return normal; }
  Term writeNormal(const Terms&, const Term& normal) const final { return normal; }
  Box outward(Ranges, const Box& inner) const final { return inner; }
  Box inward(Ranges, const Box& outer) const final { return outer; }
  double radius(Ranges ranges, int axis, double level) const final {
    return ranges.operandRadius(axis, operandLevel(ranges, level));
  }
};

/// A family's member that is never steeper than its operands.
template <class Family>
class NoSteeper : public Family {
public:
  using Family::Family;
  Slope slope(const SlopeCase&, const Slope& operands) const final { return operands; }
};

/// An axis that does not vary.
inline Range fixedAxis(Vec3 axis) { return Range(Box{axis, axis}); }

/// As in GLSL: for a point that lies `gap` beyond the one where the field was read.
inline double withGap(double d, double gap) { return gap > 0 ? std::hypot(d, gap) : d; }

inline MaterialValue mixed(MaterialValue a, const MaterialValue& b, double t) {
  for (int i = 0; i < channelCount; ++i) a[i] = glm::mix(a[i], b[i], t);
  return a;
}

} // namespace sdfc
