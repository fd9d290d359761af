// A table under cells whose lists the shader prunes in buffers: once, or in every frame if the rows move.
#include "compiler/accel/accelerators.hpp"
#include "compiler/accel/cells/levels.hpp"
#include "compiler/accel/cells/poses.hpp"
#include "compiler/analysis/rounding.hpp"
#include "compiler/glsl/files.hpp"
#include "compiler/glsl/print.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/plan/moving_rows.hpp"
#include "compiler/plan/planner.hpp"
#include "compiler/plan/print.hpp"
#include "compiler/shader/fold.hpp"
#include "compiler/shader/subset.hpp"
#include "compiler/shader/tables.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

// As pruned.glsl packs them.
constexpr int rowsPerPart = 90, headEntries = 2, cornerTexels = 2;
/// The smallest canvas has room for this many cells in a block, and a usual one splits its sides this often.
constexpr int fewestCells = 8, usualSplits = 3, mostTexels = 4;
constexpr double fewOthers = 3;

struct PrunedLayout final : GroupLayout {
  Table rows;
  std::size_t rowsAt = 0;
  PruningLevels levels{};
  /// Lists that are made in each frame need only reach as far as that frame's shading.
  std::optional<NarrowBand> band;
  /// Around the rows at that level, for all time.
  Box extent;
  Vec3 blocks{1};
  int mostSplits = 1;
  bool moves = false;
  double share = 1;
  int texels = 1;

  int bits() const { return rows.rows.size() < 1 << 10 ? 10 : 15; }
  int longestList() const { return texels * 4 * (30 / bits()) - headEntries; }
  int parts() const { return (static_cast<int>(rows.rows.size()) + rowsPerPart - 1) / rowsPerPart; }

  /// Returns the type of what `<stem>RowAt` gives.
  std::string defineFields(ShapeWriter& writer, const std::string& stem) const {
    const Term i = variable("int", "i"), posed = posedRow(writer, rows, i),
               row = variable(posed->type, "row");
    const auto defineField = [&](const std::string& name, const Term& parameter, const auto& valueAt) {
      Body body;
      const Scope scope = writer.entry(body, false);
      holdWholeScene(body);
      const Term d = valueAt(scope);
      body.give(isSteep(writer.plan) ? call("safeStep", {body.hold("unsafe", d), stepLimit()}) : d);
      writer.module.add(Section::Scene, {"float", stem + name, {parameter, scope.point}}, std::move(body));
    };
    defineField("Field", row, [&](const Scope& scope) { return posedValue(writer, rows, row, scope); });
    const auto raw = [&](const Scope& scope) {
      return rowValue(writer, rows, rowAt(writer, rows, i), scope);
    };
    defineField("RawField", i, raw);
    defineField("EarlyField", i, [&](const Scope& scope) {
      return writer.plan.buffers.posesFirst ? posedValue(writer, rows, posed, scope) : raw(scope);
    });
    Body body;
    body.give(posed);
    writer.module.add(Section::Scene, {posed->type, stem + "RowAt", {i}}, std::move(body));
    return posed->type;
  }

  /// Returns the stem of the names in its copy of pruned.glsl.
  std::string define(ShapeWriter& writer) const {
    std::string stem = writer.module.names.freshStem("cells");
    const auto constant = [&](std::string_view role, const Term& value, std::string_view comment = {}) {
      writer.module.add(Section::Scene, printGlobal("const", variable(value->type, stem + std::string(role)),
                                                    value, comment));
    };
    const auto perPixel = [&](std::string_view role, const Term& value) {
      writer.exprs.setting(stem + std::string(role), value, "set by animate");
    };
    Term level = roundedUp(levels.level);
    if (const ExprId now = writer.plan.look.now.band;
        band && !writer.exprs.perFrame(now, "band").constant()) {
      const Term edge = roundedUp(band->gain) * writer.exprs.perFrame(now, "band") + roundedUp(band->base);
      level = call("min", {edge, level});
    }
    writer.exprs.setting(stem + "Level", level, "shapes farther than this do not matter");
    constant("MostBlocks", blocks, "how many lie along each axis, if the canvas has room");
    perPixel("Blocks", call("vec3", stem + "FindBlocks", {}));
    const Term counts = variable("vec3", stem + "Blocks");
    // The buffer of poses has room for the box that the rows are in now.
    const bool follows = moves && writer.plan.buffers.posesFirst;
    if (follows) {
      const auto corner = [&](int i) { return call("vec4", stem + "Corner", {integer(i)}).swizzle("xyz"); };
      constant("Lowest", extent.low, "no shape ever leaves this box");
      constant("Highest", extent.high);
      perPixel("Low", corner(0));
      const Term sides = corner(1) - variable("vec3", stem + "Low");
      perPixel("Side", call("max", {sides, variable("float", stem + "Level")}) / counts);
      writer.buffers.add({Round::Poses, stem + "FindCorner", stem + "Corner", true, cornerTexels});
    } else {
      constant("Low", extent.low, "the corner of the blocks");
      perPixel("Side", Term(extent.high - extent.low) / counts);
    }
    constant("MostSplits", 1.0 * mostSplits);
    constant("Width", roundedUp(levels.blendWidth));
    constant("Depth", roundedUp(levels.blendDepth), "the most that the blend bulges");
    constant("Bits", integer(bits()), "for each entry of a list");
    constant("Share", share, "of each buffer");
    constant("Rows", integer(std::ssize(rows.rows)));
    constant("Parts", integer(parts()), "texels for each block");
    constant("Texels", integer(texels), "for each cell");
    perPixel("Splits", call("vec3", stem + "FindSplits", {}));
    const std::string type = defineFields(writer, stem);
    const std::string code =
        renamed(withSwitches("accel/cells/pruned.glsl", {{"MOVES", moves}}),
                [&](std::string_view name) { return name == "prunedRow" ? type : std::string(name); });
    writer.module.add(Section::Scene, withStem(code, "pruned", stem));
    const int marks = static_cast<int>(blocks.x * blocks.y * blocks.z) * parts();
    writer.buffers.add({Round::Blocks, stem + "MarkBlock", stem + "Marks", moves, marks, 0, marks - parts()});
    writer.buffers.add({Round::Cells, stem + "ListCell", stem + "List", moves, 0, share});
    return stem;
  }

  void fold(Fold& fold) const override {
    ShapeWriter& writer = fold.writer;
    Body& body = *fold.scope.body;
    const std::string stem =
        writer.once(this, "stem", [&] { return Callable{{.name = define(writer)}}; }).function.name;
    fold.addOperands(0, rowsAt);
    fold.start();
    const std::size_t mark = body.mark();
    const Term walk = body.hold("walk", call(stem + "Walk", stem + "At", {fold.scope.point}));
    const Term others = body.hold("others", walk.member("float", "others"));
    forEachListed(body, zero(), walk.member("int", "count"), [&](const Term& i) {
      const Term shape = body.hold("shape", call("int", stem + "Next", {walk, i}));
      fold.add(posedValue(writer, rows, posedRow(writer, rows, shape), fold.scope));
    });
    fold.addBound(others);
    body.release(mark);
    fold.addOperands(rowsAt, fold.node.children.size());
  }
  void describe(const PlanNode& node, PlanPrinter& printer) const override {
    printer.operands(node, rows, rowsAt);
  }
  Table* table() override { return &rows; }
};

/// How many near-cubes, no smaller than `side`, to lay along each side of a box, for at most `most` in all.
Vec3 blocksOver(Vec3 size, double side, double most) {
  Vec3 counts;
  side = std::max(side, maxOf(size) / most);
  do {
    counts = glm::max(glm::round(size / side), 1.0);
    side *= 1.02;
  } while (counts.x * counts.y * counts.z > most);
  return counts;
}

/// Chooses the blocks and the room for a list, and returns the lists' mean length.
double layCells(Planner& planner, PrunedLayout& layout, double room, double roomForMarks) {
  const std::vector<ShapeId>& rows = layout.rows.rows;
  for (const Box& box : boxesOf(planner.bounds, rows, layout.levels.level))
    layout.extent = hull(layout.extent, box);
  layout.extent = roundedOutward(layout.extent);
  Bounds atOnce(planner.scene, Horizon::at({.time = 1}));
  Box usual = layout.moves ? Box() : layout.extent;
  std::vector<double> sizes;
  for (const Box& box : boxesOf(atOnce, rows, layout.levels.level)) {
    sizes.push_back(maxOf(box.half()));
    usual = hull(usual, box);
  }
  // Shapes that are packed flat at one moment may spread at another.
  const Vec3 size = 2.0 * glm::max(usual.half(), layout.extent.half() * maxOf(usual.half()) /
                                                     maxOf(layout.extent.half()) / 2.0);
  std::ranges::sort(sizes);
  // Cells much smaller than the rows shorten no list.
  const double finest = sizes[sizes.size() / 2] / (layout.moves ? 3 : 6);

  std::vector<double> lengths;
  for (layout.texels = 1;; ++layout.texels) {
    const double most = std::min(room / (fewestCells * layout.texels), roomForMarks / layout.parts());
    layout.blocks =
        blocksOver(size, layout.moves ? 0 : usualSplits * finest,
                   std::clamp(most, 1.0, layout.moves ? 4.0 * static_cast<double>(rows.size()) : infinity));
    const double cell = maxOf(size / layout.blocks) / usualSplits;
    lengths = cost::listLengths(planner.scene, rows, 0.87 * cell / (layout.moves ? 1 : 1.5),
                                layout.levels.level, layout.levels.blendWidth);
    if (layout.texels == mostTexels || 1.25 * lengths.back() <= layout.longestList()) break;
  }
  const double widest = maxOf(2.0 * layout.extent.half() / layout.blocks);
  layout.mostSplits = static_cast<int>(std::clamp(std::round(widest / finest), 2.0, 12.0));
  // A cell near many rows was sampled as many times more often, and about half of the cells only touch a row.
  double rarity = 0;
  for (const double length : lengths) rarity += 1 / std::max(length, 1.0);
  return static_cast<double>(lengths.size()) / rarity / 2;
}

} // namespace

std::optional<Bid> bidPruned(const Group& group) {
  Planner& planner = group.planner;
  if (planner.buffersLeft() < 2 || !canPrune(planner, group.rows, group.forced)) return std::nullopt;
  const auto layout = std::make_shared<PrunedLayout>();
  Table& table = layout->rows =
      tabulate(planner.graph, group.rows, boxesOf(planner.bounds, group.rows, 0), false, group.rounding());
  layout->rowsAt = group.rowsAt;
  layout->levels = pruningLevels(group);
  layout->moves = anyMoves(planner.graph, table.patterns);
  if (layout->moves) findPoses(planner.graph, table);
  if (layout->moves && isUnion(group.shape)) layout->band = group.request.band;

  // The others keep a share, unless they are too few to want one.
  const double others = planner.graph[planner.scene.root].primitives - group.shape.primitives;
  const double fair = others < fewOthers ? 1 : group.shape.primitives / (group.shape.primitives + others);
  layout->share = roundedDown(std::min(fair, 1 - planner.plan.buffers.groupsShare));
  const double room = layout->share * cost::bufferTexels;
  const double roomForMarks = room - static_cast<double>(table.rows.size()) * table.poseTexels - cornerTexels;
  if (planner.buffersLeft(table.words()) < 2 || room < 64 || roomForMarks < 8 * layout->parts())
    return std::nullopt;

  const double meanLength = layCells(planner, *layout, room, roomForMarks);
  const Vec3 counts = layout->blocks;
  table.index = fmt::format("{} x {} x {} blocks, pruned {} to lists of about {:.1f}", counts.x, counts.y,
                            counts.z, layout->moves ? "in every frame" : "once", meanLength);
  const double entryCost = cost::rowVisit + planner.rowCost(table, group.joinCost);
  return Bid{.acceleration = layout,
             .cost = cost::cellLookup + meanLength * entryCost +
                     (layout->moves ? cost::makingLists : cost::keepingLists),
             .size = cost::cellLookup + cost::rowVisit,
             .buffers = 2,
             .bufferShare = layout->share};
}

} // namespace sdfc
