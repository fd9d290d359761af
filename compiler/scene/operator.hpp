#pragma once
// What a shape does with its operands. Each operator is one record in operators/, and every stage asks the
// record. The types that are only named here belong to those stages.

#include "compiler/scene/material.hpp"

#include <glm/mat3x3.hpp>

#include <string_view>
#include <vector>

namespace sdfc {

enum class ShapeId : std::uint32_t {};
struct Shape;
class Graph;
struct Builtin;
struct Values;
struct Ranges;
struct Interval;
struct OrientedBox;
struct Slope;
struct SlopeCase;
class Slopes;
struct PlanNode;
class ShapeWriter;
struct Scope;
class Term;

/// What an argument does, which decides how finely a table stores it. A `Structure` chooses code.
enum class Role : std::uint8_t { Offset, Rotation, Size, Value, Paint, Structure };

struct OperatorTraits {
  /// What it does to a field that is a distance.
  enum class Effect : std::uint8_t {
    Keeps,    ///< It stays one.
    Reshapes, ///< It gets no steeper.
    Rescales, ///< The same, but an error in the operand's lengths may grow.
    Steepens,
  };
  /// How it folds any number of operands.
  enum class Join : std::uint8_t { None, Union, Intersection, Cut };
  struct Argument {
    /// Also names the shader's variables.
    std::string_view name;
    Role role;
  };

  std::string_view name;
  Effect effect;
  /// Points and vectors are vec3 in 2D too, where z is 0 and stays 0.
  std::vector<Argument> arguments;
  Join join = Join::None;
  bool blends = false;
  /// 0 for those of its operands.
  int dimensions = 0;
  /// If its operands are even along each axis and never fall outward, so is it.
  bool keepsGrowth = false;
  /// It turns its operand through many angles, so a box around the operand's box is loose.
  bool sweeps = false;
  /// Its operand's inside may be its outside.
  bool hollows = false;
  /// It changes its operand's look, and leaves the field alone.
  bool paints = false;
};

/// Takes an operand's point p to `linear * p + offset`.
struct Affine {
  glm::dmat3 linear{1};
  std::optional<ExprId> offset;
};

/// A field, and the material that goes with it.
struct Painted {
  double field;
  MaterialValue material;
};

class Operator : public OperatorTraits {
public:
  explicit Operator(OperatorTraits traits) : OperatorTraits(std::move(traits)) {}
  virtual ~Operator() = default;

  /// How a scene writes it: signatures, docs and examples.
  virtual std::vector<Builtin> builtins() const = 0;
  virtual double field(Values values, Vec3 p) const = 0;
  /// `base` is the material of what is unpainted.
  virtual Painted paint(Values values, Vec3 p, Vec3 normal, const MaterialValue& base) const = 0;
  /// These four are as `Bounds` describes them.
  virtual Box bounds(Ranges ranges, double level) const = 0;
  virtual double operandLevel(Ranges ranges, double level) const = 0;
  virtual Box outward(Ranges ranges, const Box& inner) const = 0;
  virtual Box inward(Ranges ranges, const Box& outer) const = 0;
  virtual Slope slope(const SlopeCase& where, const Slope& operands) const = 0;
  /// Rough instructions, without its operands' and its formulas'. A sphere takes 6.
  virtual double cost(const Shape& shape) const = 0;
  /// A `float`, or a `Surface` at a painted scope.
  virtual Term write(ShapeWriter& writer, const PlanNode& node, Scope scope) const = 0;

  // The rest only make things faster or finer.

  /// The field at each of the points less `shift`.
  virtual void fields(Values values, std::span<const Vec3> points, Vec3 shift,
                      std::span<double> results) const;
  /// As `Bounds::field`, where it knows better than its boxes.
  virtual Interval range(Ranges ranges, const OrientedBox& region) const;
  /// For a transform whose linear part never changes.
  virtual std::optional<Affine> affine(Ranges ranges) const;
  /// A cheaper shape with the same field and paint, or `id` itself.
  virtual ShapeId simplified(Graph& graph, ShapeId id) const;
  virtual bool keepsDistances(Slopes& slopes, ShapeId id) const;
  /// As `Bounds::radius`, where it knows better than its box.
  virtual double radius(Ranges ranges, int axis, double level) const;
  /// The vector whose parts, where they differ, make the field smaller than the distance by their ratio.
  virtual std::optional<ExprId> unevenScale(const Graph& graph, const Shape& shape) const;
  virtual Argument argument(const Shape& shape, std::size_t index) const;
};

/// The operators that other stages build, or look for.
namespace ops {
extern const Operator &empty, &primitive, &field;
extern const Operator &unite, &layers, &intersect, &subtract, &morph, &choice;
extern const Operator &translate, &rotate, &orient, &scale, &flip, &symmetry, &offset, &shell;
extern const Operator &repeat, &repeatRadial, &extrude, &bevelled, &capped, &slice, &revolve, &dressed, &mark,
    &sweep, &mitre, &displace;
extern const Operator &paint, &repaint, &bump, &light, &volume;
} // namespace ops

} // namespace sdfc
