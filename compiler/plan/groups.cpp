// The planner's choice of a form for each group.
#include "compiler/plan/cost.hpp"
#include "compiler/plan/planner.hpp"

namespace sdfc {
namespace {

constexpr int deepestTestedGroup = 8;

bool takesAnyOrder(ShapeKind kind) { return kind == ShapeKind::Union || kind == ShapeKind::Subtract; }
bool isTable(GroupForm form) { return form == GroupForm::Tree || form == GroupForm::Grid; }

} // namespace

void Planner::planGroup(PlanNode& node, Place place) {
  const Shape& shape = graph[node.shape];
  const bool canCull = (isUnion(shape.kind) || isCut(shape.kind)) && place.level < infinity &&
                       place.depth < deepestTestedGroup;
  Split split = canCull ? splitOperands(shape, place.level) : Split{};
  std::optional<Table> table = wantsTable(split) ? chooseTable(shape, split, place.level) : std::nullopt;
  if (!table) split.inlined = shape.children;

  if (isBlend(shape.kind)) node.blendWidth = bounds.blendWidth(shape);
  Place inner = place;
  inner.aimable = place.aimable && shape.kind == ShapeKind::Union && !table;
  inner.depth += canCull && shape.primitives > 2 * graph[shape.child()].primitives ? 1 : 0;
  const double joinCost = node.cost / static_cast<double>(shape.children.size());
  node.cost = node.size = 0;
  for (const ShapeId child : split.inlined) {
    node.children.push_back(planShape(child, inner));
    node.cost += joinCost + plan.nodes[node.children.back()].cost;
    node.size += joinCost + plan.nodes[node.children.back()].size;
  }
  if (!table) {
    if (canCull) chooseTests(node, place);
    return;
  }
  node.form = table->tree ? GroupForm::Tree : GroupForm::Grid;
  node.cost += tableCost(*table, joinCost);
  node.size += split.patternsCost + cost::cellLookup + cost::rowVisit;
  node.tableAt = split.tableAt;
  node.table = addTable(std::move(*table), inner);
}

Planner::Split Planner::splitOperands(const Shape& group, double level) {
  const bool forced = options.form && isTable(*options.form);
  const std::size_t count = group.children.size();
  if (group.reads & (reads::anyCell | reads::column) || (!forced && (options.form || count < 8))) return {};
  const std::vector<int> kinds = sortIntoKinds(graph, group.children);
  std::vector<int> members(count);
  for (const int kind : kinds) ++members[kind];
  const auto isBounded = [&](std::size_t i) {
    const Box solid = bounds.of(group.children[i]);
    return solid.finite() && maxOf(solid.half()) > 0 && bounds.of(group.children[i], level).finite();
  };
  const auto suits = [&](std::size_t i) {
    return !(i == 0 && isCut(group.kind)) && (forced || members[kinds[i]] > 2) && isBounded(i);
  };

  // An ordered fold gives its table one unbroken run, with any odd ones out in the middle as kinds of their
  // own.
  std::size_t first = 0, last = count;
  if (!takesAnyOrder(group.kind)) {
    while (first < last && !suits(first)) ++first;
    while (first < last && !suits(last - 1)) --last;
  }
  Split split;
  std::vector<bool> isWritten(count);
  for (std::size_t i = 0; i < count; ++i) {
    const bool isRow = takesAnyOrder(group.kind) ? suits(i) : i >= first && i < last;
    if (isRow && !isBounded(i)) return {};
    (isRow ? split.rows : split.inlined).push_back(group.children[i]);
    if (!isRow) continue;
    split.rowsCost += flatCost(group.children[i]);
    if (!isWritten[kinds[i]]) split.patternsCost += flatCost(group.children[i]);
    isWritten[kinds[i]] = true;
  }
  split.tableAt = takesAnyOrder(group.kind) ? split.inlined.size() : first;
  return split;
}

bool Planner::wantsTable(const Split& split) {
  if (split.rows.empty()) return false;
  if (options.form) return true;
  const double share = flatCost(scene.root) > 2 * cost::comfortableCode ? 0.15 : 0.3;
  return split.rowsCost > share * cost::comfortableCode && split.patternsCost < split.rowsCost / 3;
}

double Planner::tableCost(const Table& table, double joinCost) {
  // A pattern works out at every visit what code of its own would work out once a frame.
  double rowCost = joinCost + cost::rowWord * table.shapes.packed.width;
  for (const int kind : table.kindOfRow)
    rowCost += flatCost(table.patterns[kind]) / static_cast<double>(table.rows.size());
  if (table.grid) return cost::cellLookup + table.grid->meanLength * (cost::rowVisit + rowCost);
  return cost::ofTreeWalk(table.tree->fan, table.tree->levels.size()) + 3 * rowCost;
}

std::optional<Table> Planner::chooseTable(const Shape& group, const Split& split, double level) {
  const bool treeWillDo = takesAnyOrder(group.kind);
  if (options.form == GroupForm::Tree && treeWillDo) return makeTreeTable(graph, bounds, split.rows, level);

  // Each group gets room in proportion to its shapes, and no more than its lists can use.
  const double share = std::min(1.0, 1.1 * group.primitives / graph[scene.root].primitives);
  const std::size_t left = cost::tableWords - std::min(tableWords, cost::tableWords);
  const std::size_t room =
      std::min({static_cast<std::size_t>(share * cost::tableWords), left, 40 * split.rows.size()});
  // Where a blend is deepest, the band's outer edge gives up the faint pull of far rows. The surface stays
  // exact.
  const double depth = isBlend(group.kind) ? bounds.blendDepth(group) : 0;
  const double relief = depth > 0 ? std::min({depth, plan.look.band, level - depth - bounds.blendWidth(group),
                                              bounds.blendWidth(group)})
                                  : 0;
  Table grid = makeGridTable(scene, slopes, bounds, group, split.rows, level - relief,
                             std::max(room, 4 * split.rows.size()));
  if (options.form) return grid;

  const double joinCost = cost::ofOperation(graph, group) / static_cast<double>(group.children.size());
  if (treeWillDo) {
    Table tree = makeTreeTable(graph, bounds, split.rows, level);
    if (tableCost(tree, joinCost) < tableCost(grid, joinCost)) return tree;
  }
  const double inCode = split.rowsCost + cost::ofOperation(graph, group);
  const bool isTooLong = std::max(inCode, flatCost(scene.root) / 2) > 2 * cost::comfortableCode;
  return isTooLong || tableCost(grid, joinCost) < inCode / 2 ? std::optional(std::move(grid)) : std::nullopt;
}

int Planner::addTable(Table table, Place place) {
  place.aimable = false;
  for (const ShapeId pattern : table.patterns) table.kindNodes.push_back(planShape(pattern, place));
  tableWords += table.words();
  plan.tables.push_back(std::move(table));
  return static_cast<int>(plan.tables.size()) - 1;
}

void Planner::chooseTests(PlanNode& node, Place place) {
  if (options.form && (*options.form == GroupForm::Flat || isTable(*options.form))) return;
  const Shape& shape = graph[node.shape];
  const double joinCost = cost::ofOperation(graph, shape) / static_cast<double>(shape.children.size());
  std::vector<Operand> operands;
  double headCost = 0;
  for (int i = 0; i < std::ssize(node.children); ++i) {
    const PlanNode& child = plan.nodes[node.children[i]];
    if (i == 0 && isCut(shape.kind))
      headCost = child.cost;
    else
      operands.push_back({i, bounds.of(child.shape, place.level), child.cost + joinCost});
  }
  const bool masks = place.aimable && options.form != GroupForm::Guards;
  // Drivers' compile time grows with branches times code, so a long shader must get more out of each test.
  const double copies = canRelay() ? 1 : 3;
  const double crowding = std::clamp(copies * flatCost(scene.root) / (3 * cost::comfortableCode), 1.0, 2.0);
  const double testCost =
      masks ? crowding * (cost::bitTest + cost::rayBox / cost::evaluationsPerRay) : cost::guard;
  Guarded guarded = guardOperands(operands, {takesAnyOrder(shape.kind), testCost, options.form.has_value()});
  // Small groups are so quick that a test's branch costs more than it saves.
  const bool pays = node.cost > 8 * cost::guard && headCost + guarded.cost < 0.8 * node.cost;
  if (guarded.tests == 0 || !(pays || options.form)) return;
  node.form = masks ? GroupForm::Masks : GroupForm::Guards;
  node.steps = std::move(guarded.steps);
  node.cost = headCost + guarded.cost;
  node.size += guarded.tests * cost::guard;
}

} // namespace sdfc
