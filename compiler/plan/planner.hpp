#pragma once
// The planner's state, shared by its files: planner.cpp for single shapes, groups.cpp for the choice of
// forms, and rays.cpp for what a ray does once.

#include "compiler/plan/guards.hpp"

namespace sdfc {

class Planner {
public:
  Planner(Scene& source, const PlanOptions& chosen, Plan& result)
      : scene(source), graph(source.graph), options(chosen), plan(result), bounds(source, {}),
        slopes(bounds) {}

  void planRoot();

private:
  /// Where a shape stands.
  struct Place {
    /// How far from zero its field must be right.
    double level = 0;
    /// Only operations that keep distances stand above it, so it must make its own step safe.
    bool exposed = false;
    /// It is in the world's space, under unions and paint only, so rays can cull its operands.
    bool aimable = false;
    /// Groups around it. Browsers refuse deep nesting, so deep groups stay flat.
    int depth = 0;
  };

  /// A group's operands: those that stay in the code, and those that go in a table before `inlined[tableAt]`.
  struct Split {
    std::vector<ShapeId> inlined, rows;
    std::size_t tableAt = 0;
    /// What the rows would cost in the code, and what their patterns do.
    double rowsCost = 0, patternsCost = 0;
  };

  int planShape(ShapeId id, Place place);
  void planOperands(PlanNode& node, Place place);
  bool keepsDistances(ShapeId id);
  int addNode(PlanNode node);
  /// For the shape written out in full.
  double flatCost(ShapeId id);

  void planGroup(PlanNode& node, Place place);
  Split splitOperands(const Shape& group, double level);
  bool wantsTable(const Split& split);
  std::optional<Table> chooseTable(const Shape& group, const Split& split, double level);
  int addTable(Table table, Place place);
  double tableCost(const Table& table, double joinCost);
  void chooseTests(PlanNode& node, Place place);

  bool canRelay() const;
  std::optional<Ground> asGround(ShapeId id);
  std::vector<ShapeId> takeParts(const std::vector<ShapeId>& members);
  void addAims(int node, double level, std::vector<Aim>& aims);
  void addAims(const PlanNode& node, std::vector<Step>& steps, double level, std::vector<Aim>& aims);
  void addLeafAim(ShapeId id, double level, double fullLevel, std::vector<Aim>& aims);

  Scene& scene;
  Graph& graph;
  const PlanOptions& options;
  Plan& plan;
  Bounds bounds;
  Slopes slopes;
  std::map<std::tuple<ShapeId, double, int, bool, bool>, int> planned;
  std::map<std::pair<ShapeId, std::vector<int>>, int> plainNodes;
  std::unordered_map<ShapeId, double> flatCosts;
  std::size_t tableWords = 0;
};

} // namespace sdfc
