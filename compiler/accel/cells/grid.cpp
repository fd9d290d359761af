// A table under cells with short, ordered lists, after Lipschitz Pruning (Barbier et al. 2025).
#include "compiler/accel/accelerators.hpp"
#include "compiler/accel/cells/levels.hpp"
#include "compiler/cpu/field.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/plan/moving_rows.hpp"
#include "compiler/plan/planner.hpp"
#include "compiler/plan/print.hpp"
#include "compiler/shader/fold.hpp"
#include "compiler/shader/tables.hpp"

#include <fmt/format.h>

#include <bit>

namespace sdfc {
namespace {

/// Cells that list, in order, the rows that matter inside them.
struct CellGrid {
  Vec3 low{0};
  double cellSize = 1;
  std::array<int, 3> counts{};
  /// For each cell: where its list starts, its length, and how far above `floor` the other rows are at its
  /// centre.
  Packed cells;
  /// Row numbers, `perWord` to a word. Each list starts a word.
  std::vector<std::uint32_t> lists;
  int perWord = 3;
  /// The rows that a cell leaves out are above this.
  double floor = 0;
  /// Over the cells that list anything.
  double meanLength = 0;

  std::size_t slots() const { return cells.slots() + (lists.size() + 3) / 4; }
};

struct GridRow {
  ShapeId shape;
  /// Outside it, the row is above the grid's level.
  Box box;
  /// Whether one value of its field bounds those nearby: it never moves, and is no steeper than a distance.
  bool steady;
};

/// An empty cell knows of rows this many cells away at most.
constexpr double lookAround = 2;
/// Field evaluations for one grid, which keeps a compile well under a second.
constexpr double sampleBudget = 6e6;

using RowList = std::vector<std::uint32_t>;

class GridBuilder {
public:
  GridBuilder(const Scene& scene, const std::vector<GridRow>& gridRows, const PruningLevels& gridLevels)
      : rows(gridRows), levels(gridLevels), evaluator(scene, {}) {
    for (const GridRow& row : rows) extent = hull(extent, row.box);
    grid.perWord = 32 / std::max(8, static_cast<int>(std::bit_width(rows.size() - 1)));
  }

  CellGrid build(std::size_t slotBudget) {
    std::vector<double> sizes;
    sizes.reserve(rows.size());
    for (const GridRow& row : rows) sizes.push_back(maxOf(row.box.half()));
    std::ranges::sort(sizes);
    // Cells much smaller than the rows shorten no list.
    setCellSize(std::max(sizes[sizes.size() / 2] / 2, maxOf(extent.half()) / 128));
    while (cellCount() > 1 && estimatedWords() / 4 > static_cast<double>(slotBudget))
      setCellSize(grid.cellSize * 1.05);
    for (fill(); cellCount() > 1 && grid.slots() > slotBudget; fill()) setCellSize(grid.cellSize * 1.15);
    return grid;
  }

private:
  using Index = std::array<int, 3>;

  void setCellSize(double size) {
    grid.cellSize = size;
    Vec3 half;
    for (int i = 0; i < 3; ++i) {
      grid.counts[i] = std::max(1, static_cast<int>(std::ceil(2 * extent.half()[i] / size)));
      half[i] = grid.counts[i] * size / 2;
    }
    grid.low = extent.centre() - half;
  }

  double cellCount() const { return 1.0 * grid.counts[0] * grid.counts[1] * grid.counts[2]; }

  double boxEntries() const {
    double entries = 0;
    for (const GridRow& row : rows) {
      const Vec3 across = glm::min(2.0 * row.box.half() / grid.cellSize + 1.0,
                                   Vec3(grid.counts[0], grid.counts[1], grid.counts[2]));
      entries += across.x * across.y * across.z;
    }
    return entries;
  }

  /// Pruning leaves about half of the entries that the rows' boxes ask for.
  double estimatedWords() const { return cellCount() + boxEntries() / 2 / grid.perWord; }

  Vec3 centreOf(const Index& cell) const {
    return grid.low + (Vec3(cell[0], cell[1], cell[2]) + 0.5) * grid.cellSize;
  }

  template <class Visit>
  void forCellsIn(const Box& box, const Visit& visit) const {
    Index from, to, at;
    for (int i = 0; i < 3; ++i) {
      const auto place = [&](double x) {
        return static_cast<int>(std::clamp((x - grid.low[i]) / grid.cellSize, 0.0, grid.counts[i] - 1.0));
      };
      from[i] = place(box.low[i]);
      to[i] = place(box.high[i]);
    }
    for (at[2] = from[2]; at[2] <= to[2]; ++at[2])
      for (at[1] = from[1]; at[1] <= to[1]; ++at[1])
        for (at[0] = from[0]; at[0] <= to[0]; ++at[0])
          visit(at[0] + grid.counts[0] * (at[1] + grid.counts[1] * at[2]), centreOf(at));
  }

  /// A lower bound on a row that changes no faster than a distance, wherever the row is above the level.
  double lowerBound(const GridRow& row, Vec3 p) {
    if (row.steady) return evaluator.field(row.shape, p);
    const Vec3 beyond = glm::abs(p - row.box.centre()) - row.box.half();
    return levels.level + glm::length(glm::max(beyond, 0.0)) + std::min(maxOf(beyond), 0.0);
  }

  /// Marks the candidates that may matter in a cube, looking at its eighths while that can rule more out.
  void markNeeded(Vec3 centre, double size, const RowList& candidates, int splits) {
    const double radius = size * std::sqrt(3.0) / 2;
    const Box cube = Box{centre, centre}.grown(size / 2);
    const std::size_t first = values.size();
    double least = infinity;
    for (const std::uint32_t row : candidates) {
      values.push_back(lowerBound(rows[row], centre));
      if (rows[row].steady) least = std::min(least, values.back());
    }
    RowList possible;
    bool isSettled = true;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      const GridRow& row = rows[candidates[i]];
      const double value = values[first + i];
      const double limit =
          row.steady ? std::min(levels.level, least + levels.blendWidth + radius) : levels.level;
      if (value - radius > limit || overlap(cube, row.box).empty()) continue;
      possible.push_back(candidates[i]);
      if (splits == 0 || value <= std::min(levels.level, least + levels.blendWidth))
        needed[candidates[i]] = true;
      isSettled = isSettled && needed[candidates[i]];
    }
    values.resize(first);
    for (int i = 0; i < 8 && !isSettled; ++i) {
      markNeeded(centre + (Vec3(i & 1, (i >> 1) & 1, i >> 2) - 0.5) * size / 2.0, size / 2, possible,
                 splits - 1);
      isSettled = std::ranges::all_of(possible, [&](std::uint32_t row) { return needed[row]; });
    }
  }

  void fill() {
    const auto cells = static_cast<std::size_t>(cellCount());
    std::vector<RowList> candidates(cells);
    std::vector<double> others(cells, levels.level + (lookAround + 0.5) * grid.cellSize);
    for (std::uint32_t row = 0; row < rows.size(); ++row) {
      forCellsIn(rows[row].box, [&](std::size_t cell, Vec3) { candidates[cell].push_back(row); });
      forCellsIn(rows[row].box.grown(lookAround * grid.cellSize), [&](std::size_t cell, Vec3 centre) {
        if (candidates[cell].empty() || candidates[cell].back() != row)
          others[cell] = std::min(others[cell], levels.level + rows[row].box.distanceTo(centre));
      });
    }

    const double samplesForEach = sampleBudget / boxEntries();
    // The finest samples shorten no list among a few dozen rows, whose scene should compile at once.
    const int finest = rows.size() > 64 ? 3 : 2;
    const int splits = samplesForEach > 300 ? finest : samplesForEach > 20 ? 2 : samplesForEach > 6 ? 1 : 0;
    needed.assign(rows.size(), false);
    std::vector<RowList> lists(cells);
    forCellsIn(Box::everything(), [&](std::size_t cell, Vec3 centre) {
      markNeeded(centre, grid.cellSize, candidates[cell], splits);
      for (const std::uint32_t row : candidates[cell]) {
        if (needed[row])
          lists[cell].push_back(row);
        else
          others[cell] = std::min(others[cell], lowerBound(rows[row], centre));
        needed[row] = false;
      }
    });
    store(lists, others);
  }

  void store(const std::vector<RowList>& lists, const std::vector<double>& others) {
    grid.floor = levels.level - levels.blendDepth;
    const double step = grid.cellSize / 16;
    std::vector<ColumnValues> columns{{.whole = true}, {.whole = true}, {.step = step}};
    std::map<RowList, std::size_t> starts;
    grid.lists.clear();
    double listed = 0, length = 0;
    for (std::size_t cell = 0; cell < lists.size(); ++cell) {
      const auto [start, isNew] = starts.try_emplace(lists[cell], grid.lists.size());
      if (isNew) appendList(lists[cell]);
      columns[0].values.push_back(static_cast<double>(start->second));
      columns[1].values.push_back(static_cast<double>(lists[cell].size()));
      columns[2].values.push_back(std::max(others[cell] - levels.level - step / 2, 0.0));
      listed += lists[cell].empty() ? 0 : 1;
      length += columns[1].values.back();
    }
    grid.meanLength = length / std::max(listed, 1.0);
    grid.cells = pack(columns);
  }

  void appendList(const RowList& list) {
    for (std::size_t i = 0; i < list.size(); ++i) {
      if (i % grid.perWord == 0) grid.lists.push_back(0);
      grid.lists.back() |= list[i] << (i % grid.perWord * (32 / grid.perWord));
    }
  }

  const std::vector<GridRow>& rows;
  PruningLevels levels;
  FieldEvaluator evaluator;
  Box extent;
  CellGrid grid;
  std::vector<bool> needed;
  std::vector<double> values;
};

Callable defineList(ShapeWriter& writer, const CellGrid& grid) {
  const Term p = variable("vec3", "p"), counts = Vec3(grid.counts[0], grid.counts[1], grid.counts[2]);
  Body body;
  const Term place = body.hold("place", (p - grid.low) / grid.cellSize);
  const Term cell = body.hold("cell", call("clamp", {call("floor", {place}), Vec3(0), counts - 1.0}));
  const Term within = body.hold("within", call("clamp", {place, Vec3(0), counts}));
  const Vec3 strides(1, grid.counts[0], grid.counts[0] * grid.counts[1]);
  PackedReader cells(writer.buffers, grid.cells, "gridCells",
                     body.hold("i", call("int", {call("dot", {cell, strides})})), body);
  const Term inside = body.hold("isInside", infix(within, "==", place));
  const Term offCentre = call("distance", {within, cell + 0.5}) * grid.cellSize;
  const Term spare = body.hold("spare", choose(inside, call("max", {cells.number(2) - offCentre, 0.0}),
                                               call("distance", {within, place}) * grid.cellSize));
  body.give(call("vec3", {call("float", {cells.whole(0)}),
                          choose(inside, call("float", {cells.whole(1)}), 0.0), spare + grid.floor}));
  return writer.define({"vec3",
                        writer.module.names.fresh("gridList"),
                        {p},
                        "Where the list of the shapes that matter at p starts, its length, and how far away "
                        "the rest are at least."},
                       std::move(body));
}

Callable defineEntry(ShapeWriter& writer, const CellGrid& grid) {
  const Term first = variable("int", "first"), i = variable("int", "i"), unread = variable("uint", "unread");
  const int bits = 32 / grid.perWord;
  Body body;
  const Term word = body.hold("word", first + i / integer(grid.perWord));
  body.openIf(infix(infix(i, "%", integer(grid.perWord)), "==", integer(0)));
  body.assign(unread, writer.buffers.store("gridLists", {grid.lists})(word));
  body.close();
  const Term entry = body.hold("entry", call("int", {infix(unread, "&", bitMask(~0U >> (32 - bits)))}));
  if (grid.perWord > 1) body.assign(unread, infix(unread, ">>", unsignedInteger(bits)));
  body.give(entry);
  return writer.define({"int",
                        writer.module.names.fresh("gridEntry"),
                        {first, i, {unread, "inout"}},
                        "Reads a list, in order."},
                       std::move(body));
}

struct GridLayout final : GroupLayout {
  Table rows;
  std::size_t rowsAt = 0;
  CellGrid grid;

  void fold(Fold& fold) const override {
    ShapeWriter& writer = fold.writer;
    Body& body = *fold.scope.body;
    fold.addOperands(0, rowsAt);
    fold.start();
    const std::size_t mark = body.mark();
    const Term list = body.hold(
        "list", writer.once(&grid, "list", [&] { return defineList(writer, grid); })({fold.scope.point}));
    const Term unread = body.hold("unread", unsignedInteger(0));
    forEachListed(body, zero(), call("int", {list[1]}), [&](const Term& i) {
      const Term entry = writer.once(&grid, "entry", [&] { return defineEntry(writer, grid); })(
          {call("int", {list[0]}), i, unread});
      fold.add(rowValue(writer, rows, body.hold("row", rowAt(writer, rows, entry)), fold.scope));
    });
    fold.addBound(list[2]);
    body.release(mark);
    fold.addOperands(rowsAt, fold.node.children.size());
  }
  void describe(const PlanNode& node, PlanPrinter& printer) const override {
    printer.operands(node, rows, rowsAt);
  }
  Table* table() override { return &rows; }
};

/// The slots for a group's cells and lists: in proportion to its shapes, and no more than its lists can use.
std::size_t slotsFor(const Group& group, const Table& table) {
  const Planner& planner = group.planner;
  const double share =
      std::min(1.0, 1.1 * group.shape.primitives / planner.graph[planner.scene.root].primitives);
  const std::size_t fast = cost::tableWords / 4, left = fast - std::min(planner.plan.tableSlots, fast);
  const std::size_t rows = group.rows.size();
  const std::size_t room =
      std::max(std::min({static_cast<std::size_t>(share * fast), left, 10 * rows}), rows);
  const std::size_t allowed = planner.slotsLeft() - std::min(table.slots(), planner.slotsLeft());
  const std::size_t wanted = room - std::min(room / 2, table.slots());
  return group.forced ? wanted : std::min(wanted, std::max(allowed, rows / 8));
}

} // namespace

std::optional<Bid> bidGrid(const Group& group) {
  Planner& planner = group.planner;
  const PruningLevels levels = pruningLevels(group);
  const auto layout = std::make_shared<GridLayout>();
  Table& table = layout->rows =
      tabulate(planner.graph, group.rows, boxesOf(planner.bounds, group.rows, 0), false, group.rounding());
  std::vector<GridRow> members;
  members.reserve(table.rows.size());
  for (const ShapeId row : table.rows)
    members.push_back({row, planner.bounds.of(row, levels.level),
                       planner.graph[row].reads == 0 && !planner.slopes.mayBeSteep(row)});
  const double entryCost = cost::rowVisit + planner.rowCost(table, group.joinCost);
  const auto costOf = [&](const CellGrid& cells) {
    return cells.meanLength * entryCost + planner.copyCost(cells.slots());
  };
  CellGrid& grid = layout->grid = GridBuilder(planner.scene, members, levels).build(slotsFor(group, table));
  // Half the slots can save no more than half the copy, and seldom leave lists less than a tenth longer.
  while (planner.copyCost(grid.slots()) / 2 > 0.1 * grid.meanLength * entryCost) {
    CellGrid coarser = GridBuilder(planner.scene, members, levels).build(grid.slots() / 2);
    if (costOf(coarser) >= costOf(grid)) break;
    grid = std::move(coarser);
  }
  layout->rowsAt = group.rowsAt;
  table.index = fmt::format("{} cells with lists of {:.1f}", fmt::join(grid.counts, " x "), grid.meanLength);
  table.indexWords = grid.cells.words.size() + grid.lists.size();
  table.indexSlots = grid.slots();
  return Bid{layout, cost::cellLookup + grid.meanLength * entryCost, cost::cellLookup + cost::rowVisit};
}

} // namespace sdfc
