// A grid at the top of the scene. Each ray walks its cells, and marches only the copies whose boxes it
// crosses.
#include "compiler/accel/accelerators.hpp"
#include "compiler/accel/repeats/neighbourhood.hpp"
#include "compiler/accel/steps/detail.hpp"
#include "compiler/analysis/rounding.hpp"
#include "compiler/glsl/print.hpp"
#include "compiler/plan/bounding_volumes.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/plan/planner.hpp"
#include "compiler/plan/print.hpp"
#include "compiler/plan/round_bounds.hpp"
#include "compiler/scene/rotation.hpp"
#include "compiler/shader/shapes.hpp"
#include "compiler/shader/steps.hpp"
#include "compiler/shader/subset.hpp"
#include "compiler/shader/trace.hpp"

#include <numbers>

namespace sdfc {
namespace {

/// A walk pays over this many copies, if each spans at most this many cells and a ray crosses no more than
/// those.
constexpr double fewestCopies = 40, widestCopy = 2, longestWalk = 2000;

struct CellWalk final : Traversal {
  /// Some of a copy's shift within its cell, and a box that holds the copy from there on.
  struct Move {
    ExprId offset;
    Box box;
  };
  /// The whole repeat, for what is asked without a ray; and a copy without its moves.
  const PlanNode *whole = nullptr, *copy = nullptr;
  /// The repeat's `level`.
  int cellLevel = -1;
  std::vector<int> axes;
  /// The middle of cell 0, and the number of the last cell, which may be infinite.
  ExprId origin{};
  Vec3 spacing{1}, last{0};
  /// Around a copy in its cell, and around all of them from the origin.
  Box inCell, all;
  double growth = 1;
  /// The cheapest first.
  std::vector<Move> moves;
  /// Round a copy, from its first move on. Its radius may differ from cell to cell.
  struct Pipe {
    int axis;
    ExprId radius;
  };
  std::optional<Pipe> pipe;

  void meet(ShapeWriter& writer, const Tracing& trace, Body& body) const override {
    writer.use(Section::Marching, "accel/repeats/cell_walk");
    writer.switches["STOREYS"] = last.y > 0;
    defineHooks(writer);
    const auto& [kind, ray, width, subset, end, part, lit, samples] = trace;
    body.run(call("meetCells", {kind, ray, width, subset, end, part, lit, samples}));
  }
  Term lowered(ShapeWriter& writer, const Scope& scope, const Term& total) const override {
    return call("min", {total, safely(writer.plan, *scope.body, ofAll(writer, scope))});
  }
  void describe(PlanPrinter& printer) const override {
    printer.under("marched cell by cell:", [&] { printer.node(*whole); });
  }
  std::vector<std::pair<std::string, Term>> subsetFields() const override { return {{"cell", Vec3(0)}}; }
  Term fieldOfPart(ShapeWriter& writer, const Term& subset, const Term& p) const override {
    Body body;
    Scope scope = writer.entry(body, false);
    const Term cell = body.reserve("vec3", "cell");
    scope.enterCell(cellLevel, cell);
    body.give(writer.value(*copy, scope));
    return writer.define({"float", writer.module.names.fresh("copyField"), {scope.point, cell}},
                         std::move(body))({p, subset.member("vec3", "cell")});
  }
  Term surfaceOfPart(ShapeWriter& writer, const Term&, const Scope& scope) const override {
    return ofAll(writer, scope);
  }

  Term ofAll(ShapeWriter& writer, const Scope& scope) const {
    const char* name = scope.base ? "copySurface" : "allCopies";
    return writer.once(this, name, [&] {
      Body body;
      const Scope start = writer.entry(body, scope.base.has_value());
      body.give(writer.value(*whole, start));
      return writer.define({scope.base ? "Surface" : "float",
                            writer.module.names.fresh(name),
                            {start.point, start.normal, start.eye}},
                           std::move(body));
    })({scope.point, scope.normal, scope.eye});
  }

  /// Those of hooks/cell_walk.glsl.
  void defineHooks(ShapeWriter& writer) const {
    const auto constant = [&](const std::string& name, const Term& value) {
      writer.module.add(Section::Marching, printGlobal("const", variable(value->type, name), value));
    };
    writer.exprs.setting("GRID_ORIGIN", writer.exprs.perFrame(origin, "origin"));
    constant("GRID_SPACING", spacing);
    constant("GRID_FIRST", glm::mix(Vec3(0), Vec3(-infinity), glm::isinf(last)));
    constant("GRID_LAST", last);
    constant("GRID_LOW", all.low);
    constant("GRID_HIGH", all.high);
    constant("COPY_LOW", inCell.low);
    constant("COPY_HIGH", inCell.high);
    constant("COPY_GROWTH", growth);

    const Term segment = variable("Segment", "segment"), place = variable("vec3", "place");
    Body placing;
    const Term cell = placing.reserve("vec3", "cell");
    Scope scope{.body = &placing};
    scope.enterCell(cellLevel, cell);
    std::vector<ExprWriter::Wanted> shifts;
    for (const Move& move : moves) {
      shifts.push_back({move.offset, "shift"});
      if (pipe && shifts.size() == 1) shifts.push_back({pipe->radius, "radius"});
    }
    const Term span = placing.hold("span", call("vec2", {0.0, segment.member("float", "end")}));
    auto move = moves.begin();
    writer.exprs.writeInTurn(shifts, scope, [&](std::size_t i, const Term& value) {
      Term crossed;
      if (pipe && i == 1) {
        crossed = call("throughPipe", {segment, place, value, 1.0 - unitAxis(pipe->axis)});
      } else {
        placing.assign(place, place + value);
        crossed = call("throughBox", {segment, place + move->box.low, place + move->box.high});
        ++move;
      }
      placing.assign(span, i == 0 ? crossed : call("overlapOf", {span, crossed}));
      if (i + 1 < shifts.size()) placing.giveIf(logicalNot(call("isStretch", {span})), span);
    });
    placing.give(span);
    writer.module.add(Section::Marching, {"vec2", "throughCopy", {segment, cell, {place, "inout"}}},
                      std::move(placing));
  }
};

/// A shape under its paints and shifts.
struct Shifted {
  ShapeId shape;
  std::vector<ExprId> offsets;
};

Shifted unshifted(const Graph& graph, ShapeId id) {
  Shifted found{id};
  while (isPaint(graph[found.shape]) || graph[found.shape].is(ops::translate)) {
    const Shape& shape = graph[found.shape];
    if (shape.is(ops::translate)) found.offsets.push_back(shape.args[0]);
    found.shape = shape.child();
  }
  return found;
}

/// The offsets as moves, coarse before fine. A height read from a terrain is costly, and most rays never need
/// it.
std::vector<CellWalk::Move> movesOf(Graph& graph, ExprRanges& ranges, const std::vector<ExprId>& offsets,
                                    const Box& copy) {
  constexpr double costly = 180;
  const ExprId zero = graph.constant(0);
  std::array<std::vector<Detail>, 3> details;
  std::size_t count = 1;
  for (int i = 0; i < 3; ++i) {
    ExprId sum = zero;
    for (const ExprId offset : offsets) {
      const Expr& vector = graph[offset];
      const bool isSpelled = vector.op == Op::Vector && vector.args.size() == 3;
      sum = graph.apply(Op::Add, {sum, isSpelled ? vector.args[i] : graph.component(offset, i)});
    }
    details.at(i) =
        cost::ofFormula(graph, sum) > costly ? levelsOfDetail(graph, ranges, sum) : std::vector{Detail{sum}};
    count = std::max(count, details.at(i).size());
  }
  std::vector<CellWalk::Move> moves;
  for (std::size_t at = 0; at < count; ++at) {
    std::vector<ExprId> parts(3, zero);
    Box box = copy;
    for (int i = 0; i < 3; ++i) {
      if (at >= details.at(i).size()) continue;
      const Detail& detail = details.at(i)[at];
      parts[i] = detail.value;
      box.low[i] += detail.rest.low;
      box.high[i] += detail.rest.high;
    }
    moves.push_back({graph.vector(std::move(parts), 3), roundedOutward(box)});
  }
  return moves;
}

/// For a copy that stands upright on a flat grid, if it is slimmer than its box.
std::optional<CellWalk::Pipe> pipeOf(Planner& planner, const CellWalk& walk, ShapeId copy, double level) {
  if (walk.axes.size() != 2) return std::nullopt;
  Graph& graph = planner.graph;
  const int axis = 3 - walk.axes[0] - walk.axes[1];
  const Vec3 across = 1.0 - unitAxis(axis), half = walk.moves[0].box.half() * across;
  if (half != walk.moves.back().box.half() * across) return std::nullopt;

  const bool isSized = graph[copy].is(ops::scale) && graph[graph[copy].args[0]].width == 1 &&
                       planner.bounds.ranges.of(graph[copy].args[0])[0].low > 0;
  const ExprId size = isSized ? graph[copy].args[0] : graph.constant(1.0);
  const ShapeId unit = isSized ? graph[copy].child() : copy;
  const Interval sizes = planner.bounds.ranges.of(size)[0];
  const double radius = radiusWithin(planner.bounds, unit, axis, 0, level / sizes.low);
  // Seen from the side, a box is on average 4 / pi as wide as its mean side.
  const double ofBox = 2 / std::numbers::pi * glm::dot(half, across);
  if (!(radius * (sizes.low + sizes.high) / 2 < 0.85 * ofBox)) return std::nullopt;
  return CellWalk::Pipe{axis, graph.apply(Op::Multiply, {graph.constant(roundedUp(radius)), size})};
}

std::shared_ptr<CellWalk> walkOf(Planner& planner, ShapeId member, const Request& top) {
  Graph& graph = planner.graph;
  Bounds& bounds = planner.bounds;
  const Shifted grid = unshifted(graph, member);
  const Shape& repeat = graph[grid.shape];
  if (!repeat.is(ops::repeat) || !graph.isConstant(repeat.args[0]) || !graph.isConstant(repeat.args[1]))
    return nullptr;

  CellWalk walk;
  walk.cellLevel = repeat.level;
  Vec3 first(0);
  double copies = 1;
  for (int i = 0; i < 3; ++i) {
    if (!repeatsAlong(graph, repeat, i)) continue;
    walk.axes.push_back(i);
    walk.spacing[i] = graph[repeat.args[0]].value[i];
    walk.last[i] = std::max(std::floor(graph[repeat.args[1]].value[i]), 1.0) - 1;
    if (walk.last[i] < infinity) first[i] = -walk.last[i] / 2 * walk.spacing[i];
    copies *= walk.last[i] + 1;
  }
  if (walk.axes.size() < 2 || copies < fewestCopies) return nullptr;

  const bool isNearestEnough =
      !(fieldReads(graph, repeat.child()) & reads::anyCell) &&
      planNeighbourhood(bounds, true, false, grid.shape, top.level, top.band).visit !=
          Neighbourhood::Visit::Near;
  const Shifted copy = unshifted(graph, repeat.child());
  {
    const ExprRanges::CellScope cells(bounds.ranges, repeat);
    const LevelSetBox levelSet =
        levelSetBoxOf([&](double level) { return bounds.of(copy.shape, level); }, top.level);
    if (levelSet.level > 0 || !levelSet.box.finite()) return nullptr;
    walk.growth = roundedUp(levelSet.growth);
    walk.moves = movesOf(graph, bounds.ranges, copy.offsets, levelSet.box);
    walk.inCell = roundedOutward(shiftedBox(walk.moves[0].box, bounds.ranges.of(walk.moves[0].offset).box()));

    // Marching is as quick where copies are alike and one mostly decides, if that is cheap or fills its cell.
    double filled = 1;
    for (const int i : walk.axes) {
      const double spans = (walk.inCell.high[i] - walk.inCell.low[i] + top.level) / walk.spacing[i];
      if (!(spans < widestCopy + 1) ||
          std::min(planner.plan.look.far / walk.spacing[i], walk.last[i]) > longestWalk)
        return nullptr;
      filled *= 2 * levelSet.box.half()[i] / walk.spacing[i];
    }
    if (isNearestEnough && (planner.flatCost(copy.shape) < cost::worthBounding || filled > 0.3))
      return nullptr;
    walk.pipe = pipeOf(planner, walk, copy.shape, top.level);
    walk.copy = planner.planShape(
        copy.shape, {.level = top.level, .band = top.band, .exposed = true, .scale = top.scale});
  }

  walk.origin = graph.constant(first);
  for (const ExprId offset : grid.offsets) walk.origin = graph.apply(Op::Add, {walk.origin, offset});
  const Vec3 far = walk.last * walk.spacing;
  walk.all =
      roundedOutward(shiftedBox(walk.inCell, {glm::mix(Vec3(0), Vec3(-infinity), glm::isinf(far)), far}));
  walk.whole = planner.planShape(member, {.level = top.level, .band = top.band, .exposed = true});
  walk.nodes = {walk.whole, walk.copy};
  walk.marchesParts = true;
  walk.cost = walk.copy->cost + cost::cellLookup;
  walk.size = walk.copy->size;
  return std::make_shared<CellWalk>(std::move(walk));
}

} // namespace

std::shared_ptr<Traversal> takeCellWalk(Planner& planner, std::vector<ShapeId>& members, const Request& top) {
  // A hit has room to name one part.
  if (!planner.options.form.empty() || marchesParts(planner.plan)) return nullptr;
  std::shared_ptr<CellWalk> walk;
  std::erase_if(members, [&](ShapeId member) { return !walk && (walk = walkOf(planner, member, top)); });
  return walk;
}

} // namespace sdfc
