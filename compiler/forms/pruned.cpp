// A table under cells whose lists the shader prunes in buffers: once, or in every frame if the rows move.
#include "compiler/glsl/files.hpp"
#include "compiler/glsl/print.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/plan/planner.hpp"
#include "compiler/plan/print.hpp"
#include "compiler/plan/pruning.hpp"
#include "compiler/plan/rounding.hpp"
#include "compiler/plan/sampling.hpp"
#include "compiler/shader/fold.hpp"
#include "compiler/shader/poses.hpp"
#include "compiler/shader/subset.hpp"
#include "compiler/shader/tables.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

// As pruned.glsl packs them.
constexpr int rowsPerPart = 90, headEntries = 2;
/// The smallest canvas has room for this many cells in a block, and a usual one splits its sides this often.
constexpr int fewestCells = 8, usualSplits = 3;
constexpr double fewOthers = 3;

struct PrunedLayout final : Layout {
  Table rows;
  std::size_t rowsAt = 0;
  PruningLevels levels{};
  Blocks blocks;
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
      const Site site = writer.entry(body, false);
      if (hasSubsets(writer.plan)) body.hold("subset", call("allShapes", {}));
      body.give(valueAt(site));
      writer.module.add(Section::Scene, {"float", stem + name, {parameter, site.point}}, std::move(body));
    };
    defineField("Field", row, [&](const Site& site) { return posedValue(writer, rows, row, site); });
    defineField("EarlyField", i, [&](const Site& site) {
      return writer.plan.buffers.posesFirst ? posedValue(writer, rows, posed, site)
                                            : rowValue(writer, rows, rowAt(writer, rows, i), site);
    });
    Body body;
    body.give(posed);
    writer.module.add(Section::Scene, {posed->type, stem + "RowAt", {i}}, std::move(body));
    return posed->type;
  }

  /// Returns the stem of the names in its copy of pruned.glsl.
  std::string define(ShapeWriter& writer) const {
    const std::string stem = writer.module.names.freshStem("cells");
    const auto constant = [&](std::string_view role, const Term& value, std::string_view comment = {}) {
      writer.module.add(Section::Scene, printGlobal("const", variable(value->type, stem + std::string(role)),
                                                    value, comment));
    };
    constant("Low", blocks.low, "the corner of the blocks");
    constant("Blocks", blocks.counts, "how many lie along each axis");
    constant("Side", blocks.side);
    constant("MostSplits", 1.0 * blocks.mostSplits);
    constant("Level", roundedUp(levels.level), "shapes farther than this do not matter");
    constant("Width", roundedUp(levels.blendWidth));
    constant("Depth", roundedUp(levels.blendDepth), "the most that the blend bulges");
    constant("Bits", integer(bits()), "for each entry of a list");
    constant("Share", share, "of each buffer");
    constant("Rows", integer(std::ssize(rows.rows)));
    constant("Parts", integer(parts()), "texels for each block");
    constant("Texels", integer(texels), "for each cell");
    writer.exprs.setting(stem + "Splits", call("vec3", stem + "FindSplits", {}));
    const std::string type = defineFields(writer, stem);
    const std::string code =
        renamed(withSwitches("forms/pruned.glsl", {{"MOVES", moves}}),
                [&](std::string_view name) { return name == "prunedRow" ? type : std::string(name); });
    writer.module.add(Section::Scene, withStem(code, "pruned", stem));
    writer.buffers.add({Round::Blocks, stem + "MarkBlock", stem + "Marks", moves, blocks.count() * parts()});
    writer.buffers.add({Round::Cells, stem + "ListCell", stem + "List", moves, 0, share});
    return stem;
  }

  void write(Fold& fold) const override {
    ShapeWriter& writer = fold.writer;
    Body& body = *fold.site.body;
    const std::string stem =
        writer.once(this, "stem", [&] { return Callable{{.name = define(writer)}}; }).function.name;
    fold.addOperands(0, rowsAt);
    fold.start();
    const std::size_t mark = body.mark();
    const Term walk = body.hold("walk", call(stem + "Walk", stem + "At", {fold.site.point}));
    const Term others = body.hold("others", walk.member("float", "others"));
    const Term i = body.openFor("i", zero(), walk.member("int", "count"));
    const Term shape = body.hold("shape", call("int", stem + "Next", {walk, i}));
    fold.add(posedValue(writer, rows, posedRow(writer, rows, shape), fold.site));
    body.close();
    fold.addBound(others);
    body.release(mark);
    fold.addOperands(rowsAt, fold.node.children.size());
  }
  void describe(const PlanNode& node, PlanPrinter& printer) const override {
    printer.operands(node, rows, rowsAt);
  }
  Table* table() override { return &rows; }
};

/// The lengths of the lists of some cells of this size, near rows taken at random, shortest first.
std::vector<double> sampleLists(Planner& planner, const PrunedLayout& layout, double cell) {
  constexpr int samples = 48;
  const std::vector<ShapeId>& rows = layout.rows.rows;
  const double radius = 0.87 * cell / (layout.moves ? 1 : 2);
  FieldEvaluator cpu(planner.scene, {.time = 1});
  Dice dice;
  std::vector<Vec3> points;
  for (int i = 0; i < samples; ++i)
    points.push_back(dice.within(cpu.bounds.of(rows[static_cast<std::size_t>(dice() * std::ssize(rows))])));
  std::vector<std::vector<double>> fields(samples);
  for (const ShapeId row : rows)
    for (int i = 0; const double d : cpu.fields(row, points)) fields[i++].push_back(d);
  std::vector<double> lengths;
  for (const std::vector<double>& near : fields) {
    const double beaten =
        layout.moves ? infinity : std::ranges::min(near) + layout.levels.blendWidth + radius;
    const double limit = std::min(layout.levels.level, beaten) + radius;
    lengths.push_back(static_cast<double>(std::ranges::count_if(near, [&](double d) { return d <= limit; })));
  }
  std::ranges::sort(lengths);
  return lengths;
}

/// Chooses the blocks and the room for a list, and returns the lists' mean length.
double layCells(Planner& planner, PrunedLayout& layout, double room, double roomForMarks) {
  const std::vector<ShapeId>& rows = layout.rows.rows;
  Box extent;
  for (const Box& box : boxesOf(planner.bounds, rows, layout.levels.level)) extent = hull(extent, box);
  Bounds atOnce(planner.scene, Horizon::at({.time = 1}));
  std::vector<double> sizes;
  for (const Box& box : boxesOf(atOnce, rows, layout.levels.level)) sizes.push_back(maxOf(box.half()));
  std::ranges::sort(sizes);
  // Cells much smaller than the rows shorten no list.
  const double finest = sizes[sizes.size() / 2] / (layout.moves ? 3 : 6);

  std::vector<double> lengths;
  for (layout.texels = 1;; ++layout.texels) {
    const double most = std::min(room / (fewestCells * layout.texels), roomForMarks / layout.parts());
    layout.blocks = blocksOver(extent, usualSplits * finest, std::max(static_cast<int>(most), 1));
    lengths = sampleLists(planner, layout, layout.blocks.side / usualSplits);
    if (layout.texels == 2 || 1.25 * lengths.back() <= layout.longestList()) break;
  }
  layout.blocks.mostSplits = std::clamp(static_cast<int>(std::round(layout.blocks.side / finest)), 2, 12);
  // A cell near many rows was sampled as many times more often, and about half of the cells only touch a row.
  double rarity = 0;
  for (const double length : lengths) rarity += 1 / std::max(length, 1.0);
  return static_cast<double>(lengths.size()) / rarity / 2;
}

std::optional<Bid> bid(const Group& group) {
  Planner& planner = group.planner;
  if (planner.buffersLeft() < 2 || !canPrune(planner, group.rows, group.forced)) return std::nullopt;
  const auto layout = std::make_shared<PrunedLayout>();
  Table& table = layout->rows =
      tabulate(planner.graph, group.rows, boxesOf(planner.bounds, group.rows, 0), false, group.rounding());
  layout->rowsAt = group.rowsAt;
  layout->levels = pruningLevels(group);
  layout->moves = anyMoves(planner.graph, table.patterns);
  if (layout->moves) findPoses(planner.graph, table);

  // The others keep a share, unless they are too few to want one.
  const double others = planner.graph[planner.scene.root].primitives - group.shape.primitives;
  const double fair = others < fewOthers ? 1 : group.shape.primitives / (group.shape.primitives + others);
  layout->share = roundedDown(std::min(fair, 1 - planner.plan.buffers.groupsShare));
  const double room = layout->share * cost::bufferTexels;
  const double roomForMarks = room - static_cast<double>(table.rows.size()) * table.poseTexels;
  if (planner.buffersLeft(table.words()) < 2 || room < 64 || roomForMarks < 8 * layout->parts())
    return std::nullopt;

  const double meanLength = layCells(planner, *layout, room, roomForMarks);
  const Vec3 counts = layout->blocks.counts;
  table.index = fmt::format("{} x {} x {} blocks, pruned {} to lists of about {:.1f}", counts.x, counts.y,
                            counts.z, layout->moves ? "in every frame" : "once", meanLength);
  const double entryCost = cost::rowVisit + planner.rowCost(table, group.joinCost);
  return Bid{.layout = layout,
             .cost = cost::cellLookup + meanLength * entryCost +
                     (layout->moves ? cost::makingLists : cost::keepingLists),
             .size = cost::cellLookup + cost::rowVisit,
             .buffers = 2,
             .bufferShare = layout->share};
}

} // namespace

GroupForm prunedForm() { return {.name = "pruned", .fallback = "grid", .tabulates = true, .bid = bid}; }

} // namespace sdfc
