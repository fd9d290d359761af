#pragma once
// The planner's state, shared by its files and the accelerators: planner.cpp for single shapes, groups.cpp
// for the choice of forms, rays.cpp for what a ray does once, matter.cpp for what is not opaque, and
// buffers.cpp for what is done beforehand.

#include "compiler/plan/accelerator.hpp"

#include <set>

namespace sdfc {

class Planner {
public:
  Planner(Scene& source, const PlanOptions& chosen, Plan& result)
      : scene(source), graph(source.graph), options(chosen), plan(result),
        bounds(source, {}, Bounds::Fit::Close), slopes(bounds), usualSlopes(bounds, NoiseSlope::Usual) {}

  void planRoot();
  void planSamplers();
  void planFields();
  void planBuffers();

  const PlanNode* planShape(ShapeId id, Request request);
  /// Gives the node its step bound, if it needs one. Its operands then need none.
  void planSteps(PlanNode& node, Request& request);
  /// `frame` is where a lone operand is evaluated, in its own space, if that is known.
  void planOperands(PlanNode& node, Request request, std::optional<Box> frame = {});
  void planPatterns(Table& table, Request request);

  /// A group's operands: those that stay in the code, and those that go in a table before `inlined[rowsAt]`.
  struct Split {
    std::vector<ShapeId> inlined, rows;
    std::size_t rowsAt = 0;
    /// What the rows would cost in the code, and what their patterns do.
    double rowsCost = 0, patternsCost = 0;
  };
  Split splitOperands(const Shape& group, double level);
  bool wantsTable(const Split& split);
  bool hasRoomFor(const Table& table, const Split& split) const;
  /// Whether any has a cut, whose flush faces no table may round apart.
  bool holdCuts(std::span<const ShapeId> shapes);
  bool outrunBoxes(const std::vector<ShapeId>& rows);
  void countMovingRows(const std::vector<ShapeId>& rows);

  /// For the shape written out in full.
  double flatCost(ShapeId id);
  /// For reading one row of a table and folding it in.
  double rowCost(const Table& table, double joinCost);
  /// How many array slots the scene has left for tables.
  std::size_t slotsLeft() const;
  /// One evaluation's share of getting at a table of this size.
  double copyCost(std::size_t slots) const;
  /// The buffers that tables leave, after `words` more of those.
  int buffersLeft(std::size_t words = 0) const;

  /// `level` is where the node moves the scene's surface.
  void addRayTests(const PlanNode& node, double level, std::vector<RayTest>& tests);
  /// The tests of what is inside a shape if they set bits, and else one around it.
  void addInnerTests(ShapeId id, double level, std::vector<RayTest> inner, std::vector<RayTest>& tests);
  /// One test around a whole shape, whose field matters up to `fullLevel`.
  void addRayTest(ShapeId id, double level, double fullLevel, std::vector<RayTest>& tests);

  Scene& scene;
  Graph& graph;
  const PlanOptions& options;
  Plan& plan;
  Bounds bounds;
  Slopes slopes, usualSlopes;
  /// Whether calls of the user's functions may stay calls, and the functions that are being planned.
  bool keepsCalls = true;
  std::vector<const UserFunction*> openFunctions;
  bool isPlanningRows = false;

private:
  struct Winner {
    std::string_view form;
    Bid bid;
  };

  void planOnlyOperand(PlanNode& node, const Request& request, const Box& frame);
  const PlanNode* addNode(PlanNode node);

  void planGroup(PlanNode& node, Request request);
  std::optional<Winner> bestBid(const Group& group, const Split* tabulated) const;
  std::optional<Winner> bestTable(Group group, const Split& split);
  void planPaintRows(PlanNode& node, const Group& group, const Split& split);

  /// Returns what is left of the root.
  ShapeId takeMatter(const Request& top);
  Region planRegion(ShapeId id, double level, bool isMarched);
  void planVolumes();

  std::set<const Primitive*> meshes;
  /// Of meshes, outlines and images.
  std::size_t dataWords = 0;
  std::unordered_map<ShapeId, bool> knownCuts;
  std::map<std::tuple<ShapeId, double, double, std::optional<NarrowBand>, int, bool, bool, bool, bool>,
           const PlanNode*>
      planned;
  std::map<std::pair<ShapeId, std::vector<const PlanNode*>>, const PlanNode*> plainNodes;
  std::unordered_map<ShapeId, double> flatCosts;
};

} // namespace sdfc
