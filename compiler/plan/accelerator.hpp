#pragma once
// The one interface to all that spares a ray some work. The accelerators themselves are in accel/.

#include "compiler/plan/plan.hpp"

namespace sdfc {

class Body;
class Planner;
class PlanPrinter;
struct Tracing;

/// Browsers refuse deep nesting, so what lies deeper is not tested.
constexpr int deepestTest = 8;

/// What is asked of a shape where it stands.
struct Request {
  /// How far from zero its field must be right.
  double level = 0;
  /// The part of that which one step of a ray needs, if rays say.
  std::optional<NarrowBand> band;
  /// Only operations that keep distances stand above it, so it must make its own step safe.
  bool exposed = false;
  /// It is in the world's space, under unions and paint only, so rays can cull its operands.
  bool byRays = false;
  /// Nothing above it turns or scales it.
  bool unturned = false;
  /// How many of its units make one of the world's, or 0 if no ray marches it.
  double scale = 0;
  /// Its faces may be flush with others, so no table may round its lengths.
  bool exact = false;
  /// Tests that may be open around it.
  int depth = 0;
};

/// A combination, as forms see it.
struct Group {
  Planner& planner;
  const Shape& shape;
  Request request;
  /// Of folding in one operand.
  double joinCost = 0;
  /// Whether the user asked for the form, whatever it costs.
  bool forced = false;
  /// For forms with a table: the like operands, which stand before the `rowsAt`th of the others.
  std::vector<ShapeId> rows;
  std::size_t rowsAt = 0;
  /// For the other forms: all operands, planned.
  std::vector<const PlanNode*> operands;

  bool takesAnyOrder() const { return shape.is(ops::unite) || shape.is(ops::subtract); }
  double operandsCost() const;
  /// The `precision` of its table.
  double rounding() const {
    if (request.exact) return precision::exact;
    return shape.is(ops::subtract) ? precision::forRims : precision::fine;
  }
};

/// What an accelerator made of one shape.
class Acceleration {
public:
  virtual ~Acceleration() = default;
  /// In place of `Operator::write`.
  virtual Term write(ShapeWriter& writer, const PlanNode& node, Scope scope) const = 0;
  /// For `--dump plan`: a few words for the shape's own line, and the lines below it.
  virtual std::string summary(const PlanNode& node) const;
  virtual void describe(const PlanNode& node, PlanPrinter& printer) const;

  virtual Table* table() { return nullptr; }
  /// Whether it limits the steps of rays itself, so that the node's step bound is left to `map`.
  virtual bool limitsRays() const { return false; }
  /// Whether it only calls a function of the user's.
  virtual bool isCall() const { return false; }
  /// How many times the shader spells out the operands.
  virtual int writings() const { return 1; }
  /// Adds the tests that it needs of each ray, and says whether it has any. `level` is where the node moves
  /// the scene's surface.
  virtual bool addRayTests(Planner&, const PlanNode&, double /*level*/, std::vector<RayTest>&) {
    return false;
  }
};

/// Members of the scene's top union that a ray meets in a way of their own, apart from the march.
class Traversal {
public:
  virtual ~Traversal() = default;
  /// Lowers what `trace` has found.
  virtual void meet(ShapeWriter& writer, const Tracing& trace, Body& body) const = 0;
  /// For `map`: `total`, lowered by a safe distance to them.
  virtual Term lowered(ShapeWriter& writer, const Scope& scope, const Term& total) const = 0;
  virtual void describe(PlanPrinter& printer) const = 0;

  // One that marches its parts one by one tells `marchPart` which through these fields of the subset, and
  // names the part that was hit.
  virtual std::vector<std::pair<std::string, Term>> subsetFields() const;
  virtual Term fieldOfPart(ShapeWriter& writer, const Term& subset, const Term& p) const;
  virtual Term surfaceOfPart(ShapeWriter& writer, const Term& id, const Scope& scope) const;

  /// The shapes that it writes. If it marches no parts, their materials compete with the marched shapes'.
  std::vector<const PlanNode*> nodes;
  const Table* table = nullptr;
  bool marchesParts = false;
  /// As a `PlanNode`'s.
  double cost = 0, size = 0;
};

struct Bid {
  std::shared_ptr<Acceleration> acceleration;
  /// Estimated instructions for one evaluation: of the rows if it has a table, and else of all operands.
  double cost = 0;
  /// The instructions that it adds to the shader's text.
  double size = 0;
  /// The buffers that it fills, and its share of each.
  int buffers = 0;
  double bufferShare = 0;
};

/// Each has one of the three functions.
struct Accelerator {
  /// Takes members out of the top union.
  std::shared_ptr<Traversal> (*take)(Planner& planner, std::vector<ShapeId>& members,
                                     const Request& top) = nullptr;
  /// Plans a shape and its operands, or says that it has nothing to offer.
  bool (*plan)(Planner& planner, PlanNode& node, Request request) = nullptr;
  /// A form of a group. The cheapest bid wins.
  std::optional<Bid> (*bid)(const Group& group) = nullptr;

  /// For a form: its name, and that of the one which takes its place where the user asks for it and it cannot
  /// serve.
  std::string_view form, fallback;
  /// Whether it keeps `Group::rows` in a table.
  bool tabulates = false;
};

/// In the order in which they are asked.
std::span<const Accelerator> accelerators();

} // namespace sdfc
