// The planner's choice of a form for each group.
#include "compiler/plan/cost.hpp"
#include "compiler/plan/moving_rows.hpp"
#include "compiler/plan/planner.hpp"

#include <utility>

namespace sdfc {

namespace {

/// One with no bid, for `plainForm`.
Accelerator formNamed(std::string_view name) {
  const auto found = std::ranges::find(accelerators(), name, &Accelerator::form);
  return found == accelerators().end() ? Accelerator{} : *found;
}

/// The one that it calls, under any moves and paints.
const UserFunction* functionWithin(const Graph& graph, ShapeId id) {
  while (!graph.written.callOf(id) && graph[id].children.size() == 1) id = graph[id].child();
  const UserCall* call = graph.written.callOf(id);
  return call ? &graph.written.functions[call->function] : nullptr;
}

} // namespace

double Group::operandsCost() const {
  double total = 0;
  for (const PlanNode* operand : operands) total += joinCost + operand->cost;
  return total;
}

void Planner::planGroup(PlanNode& node, Request request) {
  const Shape& shape = *node.shape;
  const bool canCull = options.optimize && (isUnion(shape) || isCut(shape)) && request.level < infinity &&
                       request.depth < deepestTest;
  Group group{*this, shape, request, node.cost / static_cast<double>(shape.children.size()),
              !options.form.empty()};
  if (isBlend(shape)) node.blendWidth = bounds.blendWidth(shape);
  // Planning an operand spends room in the tables, so those that become rows must be known first.
  const Split split = canCull ? splitOperands(shape, request.level) : Split{};
  countMovingRows(split.rows);
  std::optional<Winner> winner = wantsTable(split) ? bestTable(group, split) : std::nullopt;

  if (winner) {
    plan.buffers.forGroups = std::max(plan.buffers.forGroups, winner->bid.buffers);
    plan.buffers.groupsShare += winner->bid.bufferShare;
  }

  request.byRays = request.byRays && shape.is(ops::unite) && !winner;
  request.depth += canCull && shape.primitives > 2 * graph[shape.child()].primitives ? 1 : 0;
  Request ofCutter = request;
  if (ofCutter.band) ofCutter.band = ofCutter.band->insideOut();
  node.cost = node.size = 0;
  for (const ShapeId child : winner ? split.inlined : shape.children) {
    const bool isCutter = isCut(shape) && !group.operands.empty();
    group.operands.push_back(planShape(child, isCutter ? ofCutter : request));
    node.size += group.joinCost + group.operands.back()->size;
  }
  if (winner) {
    planPatterns(*winner->bid.acceleration->table(), isCut(shape) ? ofCutter : request);
    node.cost = group.operandsCost();
    node.size += split.patternsCost;
  }
  if (!winner && isBlend(shape)) planPaintRows(node, group, split);
  // A guard skips what is farther than the total, and a layer shows even then.
  if (!winner && canCull && !shape.is(ops::layers)) winner = bestBid(group, nullptr);
  if (!winner) winner = {plainForm, {.cost = group.operandsCost()}};
  node.children = std::move(group.operands);
  node.form = winner->form;
  node.acceleration = winner->bid.acceleration;
  node.cost += winner->bid.cost;
  node.size += winner->bid.size;
}

std::optional<Planner::Winner> Planner::bestBid(const Group& group, const Split* tabulated) const {
  std::optional<Winner> best;
  const auto ask = [&](const Accelerator& form) {
    std::optional<Bid> bid =
        form.bid && form.tabulates == (tabulated != nullptr) ? form.bid(group) : std::nullopt;
    if (bid && tabulated) {
      if (!hasRoomFor(*bid->acceleration->table(), *tabulated)) return;
      bid->cost += copyCost(bid->acceleration->table()->slots()) +
                   cost::ofCopying(bid->acceleration->table()->plainSlots());
    }
    if (bid && (!best || bid->cost < best->bid.cost)) best = {form.form, std::move(*bid)};
  };
  if (!group.forced && !tabulated) best = {plainForm, {.cost = group.operandsCost()}};
  if (!group.forced) std::ranges::for_each(accelerators(), ask);
  for (std::string_view name = options.form; !best && !name.empty(); name = formNamed(name).fallback)
    ask(formNamed(name));
  return best;
}

std::optional<Planner::Winner> Planner::bestTable(Group group, const Split& split) {
  group.rows = split.rows;
  group.rowsAt = split.rowsAt;
  group.request.exact = group.request.exact || holdCuts(group.rows);
  std::optional<Winner> best = bestBid(group, &split);
  const double inCode = split.rowsCost + cost::ofOperation(graph, group.shape);
  const bool isTooLong = std::max(inCode, flatCost(scene.root) / 2) > 2 * cost::comfortableCode;
  return best && (group.forced || isTooLong || best->bid.cost < inCode / 2) ? best : std::nullopt;
}

Planner::Split Planner::splitOperands(const Shape& group, double level) {
  const bool forced = !options.form.empty() && formNamed(options.form).tabulates;
  const bool anyOrder = Group{*this, group}.takesAnyOrder();
  const std::size_t count = group.children.size();
  if (group.reads & (reads::anyCell | reads::column) || (!forced && (!options.form.empty() || count < 8)))
    return {};
  const std::vector<int> kinds = sortIntoKinds(graph, group.children);
  std::vector<int> members(count);
  for (const int kind : kinds) ++members[kind];
  // Folding may have made one call of a function unlike the rest, but it belongs with them.
  std::map<const UserFunction*, int> mostAlike;
  for (std::size_t i = 0; i < count; ++i)
    if (const UserFunction* function = functionWithin(graph, group.children[i]))
      mostAlike[function] = std::max(mostAlike[function], members[kinds[i]]);
  for (std::size_t i = 0; i < count && !mostAlike.empty(); ++i)
    if (const UserFunction* function = functionWithin(graph, group.children[i]))
      members[kinds[i]] = mostAlike[function];
  const auto isBounded = [&](std::size_t i) {
    const Box solid = bounds.of(group.children[i]);
    return solid.finite() && maxOf(solid.half()) > 0 && bounds.of(group.children[i], level).finite();
  };
  const auto suits = [&](std::size_t i) {
    return !(i == 0 && isCut(group)) && (forced || members[kinds[i]] > 2) && isBounded(i);
  };

  // An ordered fold gives its table one unbroken run, with any odd ones out in the middle as kinds of their
  // own.
  std::size_t first = 0, last = count;
  if (!anyOrder) {
    while (first < last && !suits(first)) ++first;
    while (first < last && !suits(last - 1)) --last;
  }
  Split split;
  std::vector<bool> isWritten(count);
  for (std::size_t i = 0; i < count; ++i) {
    const bool isRow = anyOrder ? suits(i) : i >= first && i < last;
    if (isRow && !isBounded(i)) return {};
    (isRow ? split.rows : split.inlined).push_back(group.children[i]);
    if (!isRow) continue;
    split.rowsCost += flatCost(group.children[i]);
    if (!isWritten[kinds[i]]) split.patternsCost += flatCost(group.children[i]);
    isWritten[kinds[i]] = true;
  }
  if (anyOrder && plan.room != Room::OneTab && anyMoves(graph, split.rows))
    std::ranges::copy(takeOutliers(bounds, split.rows), std::back_inserter(split.inlined));
  split.rowsAt = anyOrder ? split.inlined.size() : first;
  return split;
}

bool Planner::wantsTable(const Split& split) {
  if (split.rows.empty()) return false;
  if (!options.form.empty()) return true;
  const double share = flatCost(scene.root) > 2 * cost::comfortableCode ? 0.15 : 0.3;
  return split.rowsCost > share * cost::comfortableCode && split.patternsCost < split.rowsCost / 3;
}

double Planner::copyCost(std::size_t slots) const {
  return cost::ofCopying(plan.room == Room::OneTab ? slots : std::min(slots, cost::fewSlots));
}

std::size_t Planner::slotsLeft() const {
  const auto allowed = static_cast<std::size_t>(cost::slotsFor(std::min(graph[scene.root].primitives, 1e6)));
  return allowed - std::min(plan.tableSlots, allowed);
}

bool Planner::hasRoomFor(const Table& table, const Split& split) const {
  // Code that is too long to compile is worse than any copy.
  const bool fits = table.slots() <= slotsLeft() && plan.plainSlots + table.plainSlots() <= cost::plainSlots;
  return fits || !options.form.empty() || split.rowsCost > 5 * cost::comfortableCode;
}

double Planner::rowCost(const Table& table, double joinCost) {
  // A pattern works out at every visit what code of its own would work out once a frame.
  double total = joinCost + cost::rowWord * table.rowWords();
  for (const int kind : table.kindOfRow)
    total += flatCost(table.patterns[kind]) / static_cast<double>(table.rows.size());
  return total;
}

void Planner::planPaintRows(PlanNode& node, const Group& group, const Split& split) {
  if (!graph[scene.root].painted || flatCost(scene.root) < cost::tooLongToRepeat || split.rows.empty() ||
      split.patternsCost > split.rowsCost / 6)
    return;
  const bool exact = group.request.exact || holdCuts(split.rows);
  Table rows = tabulate(graph, split.rows, boxesOf(bounds, split.rows, 0), false,
                        exact ? precision::exact : precision::fine);
  if (rows.slots() > slotsLeft()) return;
  planPatterns(rows, {.level = group.request.level, .exact = exact});
  node.paintRows = std::make_shared<Table>(std::move(rows));
  node.paintRowsAt = split.rowsAt;
}

void Planner::planPatterns(Table& table, Request request) {
  const bool wasPlanningRows = std::exchange(isPlanningRows, true);
  for (const ShapeId pattern : table.patterns) table.kindNodes.push_back(planShape(pattern, request));
  isPlanningRows = wasPlanningRows;
  plan.tableWords += table.words();
  plan.tableSlots += table.slots();
  plan.plainSlots += table.plainSlots();
}

} // namespace sdfc
