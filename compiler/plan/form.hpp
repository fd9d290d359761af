#pragma once
// The ways to write a group. Each is one file in forms/, and bids for the groups that it can serve.

#include "compiler/plan/plan.hpp"

namespace sdfc {

class Fold;
class Planner;
class PlanPrinter;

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

/// What a form made of one group.
class Layout {
public:
  virtual ~Layout() = default;
  /// Folds in every operand that can matter.
  virtual void write(Fold& fold) const = 0;
  /// For `--dump plan`.
  virtual void describe(const PlanNode& node, PlanPrinter& printer) const = 0;
  virtual Table* table() { return nullptr; }
  /// Adds the tests that it needs of each ray, and says whether it has any. `level` is where the node moves
  /// the scene's surface.
  virtual bool addRayTests(Planner&, const PlanNode&, double /*level*/, std::vector<RayTest>&) {
    return false;
  }
};

struct Bid {
  std::shared_ptr<Layout> layout;
  /// Estimated instructions for one evaluation: of the rows if it has a table, and else of all operands.
  double cost = 0;
  /// The instructions that it adds to the shader's text.
  double size = 0;
  bool readsReach = false;
  /// The buffers that it fills, and its share of each.
  int buffers = 0;
  double bufferShare = 0;
};

struct GroupForm {
  std::string_view name;
  /// Takes its place where the user asks for it and it cannot serve.
  std::string_view fallback;
  /// Whether it keeps `Group::rows` in a table.
  bool tabulates;
  std::optional<Bid> (*bid)(const Group& group);
};

/// The form that serves every group, and skips nothing.
constexpr std::string_view plainForm = "flat";

} // namespace sdfc
