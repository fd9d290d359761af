#pragma once
// The planner's state, shared by its files and the forms: planner.cpp for single shapes, groups.cpp for the
// choice of forms, rays.cpp and cells.cpp for what a ray does once, matter.cpp for what is not opaque, and
// buffers.cpp for what is done beforehand.

#include "compiler/plan/form.hpp"
#include "compiler/plan/nearest_copies.hpp"
#include "compiler/plan/usual_slopes.hpp"

#include <set>

namespace sdfc {

class Planner {
public:
  Planner(Scene& source, const PlanOptions& chosen, Plan& result, std::set<ShapeId> liddedCuts)
      : scene(source), graph(source.graph), plan(result), bounds(source, {}, Bounds::Fit::Close),
        slopes(bounds), options(chosen), usualSlopes(source, bounds, result.look.size),
        nearestCopies(source, bounds), lidded(std::move(liddedCuts)) {}

  void planRoot();
  void planFields();
  void planBuffers();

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
  /// One test around a whole shape, whose field matters up to `fullLevel`.
  void addRayTest(ShapeId id, double level, double fullLevel, std::vector<RayTest>& tests);

  Scene& scene;
  Graph& graph;
  Plan& plan;
  Bounds bounds;
  Slopes slopes;

private:
  /// A group's operands: those that stay in the code, and those that go in a table before `inlined[rowsAt]`.
  struct Split {
    std::vector<ShapeId> inlined, rows;
    std::size_t rowsAt = 0;
    /// What the rows would cost in the code, and what their patterns do.
    double rowsCost = 0, patternsCost = 0;
  };
  struct Winner {
    std::string_view form;
    Bid bid;
  };

  const PlanNode* planShape(ShapeId id, Request request);
  void planOperands(PlanNode& node, Request request);
  void planSteps(PlanNode& node, const Request& request);
  void planOnlyOperand(PlanNode& node, const Request& request, const Box& frame);
  const PlanNode* addNode(PlanNode node);
  bool holdsLid(ShapeId id);

  void planGroup(PlanNode& node, Request request);
  std::optional<Winner> bestBid(const Group& group, const Split* tabulated) const;
  std::optional<Winner> bestTable(Group group, const Split& split);
  Split splitOperands(const Shape& group, double level);
  bool wantsTable(const Split& split);
  bool hasRoomFor(const Table& table, const Split& split) const;
  void planPaintRows(PlanNode& node, const Group& group, const Split& split);
  void planPatterns(Table& table, Request request);

  std::optional<Plane> asPlane(ShapeId id, const Request& top);
  bool takeCells(ShapeId member, const Request& top);
  std::vector<ShapeId> takeInstances(const std::vector<ShapeId>& members);

  /// Returns what is left of the root.
  ShapeId takeMatter(const Request& top);
  Region planRegion(ShapeId id, double level, bool isMarched);
  void planVolumes();

  bool outrunBoxes(const std::vector<ShapeId>& rows);
  void countMovingRows(const std::vector<ShapeId>& rows);

  const PlanOptions& options;
  std::set<const Primitive*> meshes;
  std::size_t meshWords = 0;
  UsualSlopes usualSlopes;
  NearestCopies nearestCopies;
  std::set<ShapeId> lidded;
  std::unordered_map<ShapeId, bool> holdsLids;
  std::map<std::tuple<ShapeId, double, std::optional<NarrowBand>, int, bool, bool, bool, bool>,
           const PlanNode*>
      planned;
  std::map<std::pair<ShapeId, std::vector<const PlanNode*>>, const PlanNode*> plainNodes;
  std::unordered_map<ShapeId, double> flatCosts;
};

} // namespace sdfc
