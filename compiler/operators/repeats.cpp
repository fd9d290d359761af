// The operators that make copies. accel/repeats/ chooses which of them a shader visits.
#include "compiler/operators/record.hpp"
#include "compiler/plan/accelerator.hpp"
#include "compiler/scene/rotation.hpp"

#include <numbers>

namespace sdfc {
namespace {

/// A repeat of the first argument: a shape, or a function of a cell with `cellWidth` components.
Shape repeatOf(Call& call, const Operator& op, int cellWidth) {
  const Arg copy = call[0];
  if (!copy.value.isFunction()) return {.op = &op, .children = {copy.shape()}};
  constexpr Limit cellFunctions{"per-cell function", reads::cellLevels, " inside one another",
                                "repeat a plain shape at the inner levels"};
  const int level = call.context.cellLevel;
  cellFunctions.check(level + 1, call.span);
  const Value cell = call.point(cellWidth, Op::Cell);
  ++call.context.cellLevel;
  const ShapeId shape = copy.resultFor({cell}).shape();
  --call.context.cellLevel;
  const bool varies = (call.context.graph[shape].reads & reads::cell(level)) != 0;
  return {.op = &op, .children = {shape}, .level = varies ? level : -1};
}

bool isZero(const Value& number) { return number.as<Numbers>() && number.as<Numbers>()->value.x == 0; }

Value makeGrid(Call& call) {
  Context& context = call.context;
  const Arg spacing = call[1];
  if (context.widthOf(spacing.value) < 2)
    spacing.reject("a vector", "write `[2, 0, 2]`, where 0 leaves an axis alone");
  Shape shape = repeatOf(call, ops::repeat, context.widthOf(spacing.value) == 2 ? 2 : 3);
  const int dimensions = call.dimensionsOf(shape.child(), spacing.value);
  const ExprId spacings = spacing.notNegative().inSpace(dimensions);

  const Arg counts = call[2].spread(dimensions);
  std::vector<ExprId> perAxis(3, context.graph.constant(1));
  for (int axis = 0; axis < dimensions; ++axis) {
    const Value count = counts.with(context.component(counts.value, axis)).count(1);
    if (isZero(context.component(spacing.value, axis))) continue;
    const bool endless = count.as<Numbers>() && count.as<Numbers>()->value.x == infinity;
    perAxis[axis] = endless ? context.graph.constant(infinity) : context.toExpr(count, counts.span);
  }
  shape.args = {spacings, context.graph.vector(std::move(perAxis), 3)};
  return context.add(std::move(shape), call.span);
}

Value makeRing(Call& call) {
  Shape shape = repeatOf(call, ops::repeatRadial, 1);
  shape.args = {call[1].with(call[1].count(1)).number()};
  return call.context.add(std::move(shape), call.span);
}

/// The union of copies of one operand. The last argument counts them.
class Repeat : public NoSteeper<Operator> {
public:
  using NoSteeper::NoSteeper;

  /// The point in a copy's space, and its field there.
  struct Copy {
    Vec3 cell{0}, point{0};
    double field = infinity;
  };
  virtual Copy nearestCopy(Values values, Vec3 p) const = 0;
  virtual Vec3 normalIn(Values values, const Copy& copy, Vec3 normal) const = 0;

  double field(Values values, Vec3 p) const final {
    const ExprRanges::CellScope cells(values.cpu.bounds.ranges, values.shape);
    return nearestCopy(values, p).field;
  }
  Painted paint(Values values, Vec3 p, Vec3 normal, const MaterialValue& base) const final {
    const ExprRanges::CellScope cells(values.cpu.bounds.ranges, values.shape);
    const Copy copy = nearestCopy(values, p);
    normal = normalIn(values, copy, normal);
    return inCell(values, copy.cell,
                  [&] { return values.cpu.paint(values.shape.child(), copy.point, normal, base); });
  }
  Box bounds(Ranges ranges, double level) const final {
    const Box copy = [&] {
      const ExprRanges::CellScope cells(ranges.bounds.ranges, ranges.shape);
      return ranges.ofOperand(level);
    }();
    return ranges.bounds.outward(ranges.shape, copy);
  }
  double operandLevel(Ranges, double level) const final { return level; }
  Term write(ShapeWriter& writer, const PlanNode& node, Scope scope) const final {
    return node.acceleration->write(writer, node, std::move(scope));
  }
  Box inward(Ranges ranges, const Box& outer) const final { return outward(ranges, outer); }

protected:
  /// More copies than this are evaluated as one, over all the places that they may see.
  static constexpr double mostInRange = 64;

  template <class Work>
  static std::invoke_result_t<Work> inCell(Values values, Vec3 cell, const Work& work) {
    const int level = values.shape.level;
    if (level < 0) return work();
    const Vec3 outer = values.cpu.value.setCell(level, cell);
    const auto result = work();
    values.cpu.value.setCell(level, outer);
    return result;
  }
  static void tryCopy(Values values, Vec3 cell, Vec3 point, Copy& nearest) {
    const double d = inCell(values, cell, [&] { return values.cpu.field(values.shape.child(), point); });
    if (d < nearest.field) nearest = {cell, point, d};
  }
};

/// A count is a constant infinity, or is floored and at least 1.
const struct Grid final : Repeat {
  Grid()
      : Repeat({"repeat", Effect::Reshapes, {{"spacing", Role::Structure}, {"counts", Role::Structure}}}) {}
  std::vector<Builtin> builtins() const override {
    return {
        {"repeat(shape, spacing; count=inf)",
         "Copies of a shape on a grid, centred on the origin. A spacing of 0 leaves an axis alone, and "
         "`count` "
         "is one number or one for each axis. In place of the shape, a function `cell => shape` makes copies "
         "that differ.",
         "repeat(cell => sphere(0.2 + 0.25 * random(cell)), [1, 0, 1], count=5)", makeGrid}};
  }
  Copy nearestCopy(Values values, Vec3 p) const override {
    // Far from an endless repeat, copies beyond this many cells differ from the nearest only in late digits.
    constexpr double widestSearch = 24;
    const Vec3 spacing = values.vector(0), counts = glm::max(glm::floor(values.vector(1)), 1.0);
    Vec3 first(0), lowest(0), highest(0);
    for (int i = 0; i < 3; ++i) {
      if (spacing[i] == 0) continue;
      const bool endless = counts[i] == infinity;
      first[i] = endless ? 0 : -(counts[i] - 1) / 2 * spacing[i];
      lowest[i] = endless ? -infinity : 0;
      highest[i] = counts[i] - 1;
    }
    // The copy whose own space has the point at `local`.
    const auto cellOf = [&](int i, double local) {
      return spacing[i] == 0 ? 0 : (p[i] - first[i] - local) / spacing[i];
    };

    Copy nearest;
    const Box solid = values.cpu.bounds.of(values.shape.child());
    Vec3 home;
    for (int i = 0; i < 3; ++i)
      home[i] = std::round(cellOf(i, std::isfinite(solid.centre()[i]) ? solid.centre()[i] : 0));
    home = glm::clamp(home, lowest, highest);
    tryCopy(values, home, p - first - home * spacing, nearest);

    // A nearer copy has the point within its bounds at that level. Few distinct levels keep the memo small.
    const double level = std::max(nearest.field, maxOf(glm::abs(spacing)) / 16);
    const Box reach = values.cpu.bounds.of(values.shape.child(), std::exp2(std::ceil(std::log2(level))));
    if (reach.empty()) return nearest;
    Vec3 from, to;
    for (int i = 0; i < 3; ++i) {
      const double a = cellOf(i, reach.low[i]), b = cellOf(i, reach.high[i]);
      const double own = spacing[i] == 0 ? 0 : (solid.high[i] - solid.low[i]) / std::abs(spacing[i]);
      const double search =
          widestSearch + (std::isfinite(own) ? own : times(counts[i] < infinity, counts[i]));
      from[i] = std::max({std::ceil(std::min(a, b)), lowest[i], std::floor(home[i] - search)});
      to[i] = std::min({std::floor(std::max(a, b)), highest[i], std::ceil(home[i] + search)});
    }
    const Vec3 extent = to - from;
    for (int z = 0; z <= extent.z; ++z)
      for (int y = 0; y <= extent.y; ++y)
        for (int x = 0; x <= extent.x; ++x)
          if (const Vec3 cell = from + Vec3(x, y, z); cell != home)
            tryCopy(values, cell, p - first - cell * spacing, nearest);
    return nearest;
  }
  Interval range(Ranges ranges, const OrientedBox& region) const override {
    const Range counts = ranges[1];
    const Vec3 spacing = ranges[0].box().low;
    const bool isStill = ranges[0].single() && counts.single();
    const ExprRanges::CellScope cells(ranges.bounds.ranges, ranges.shape);
    // Copies that are left out are above this.
    const double level = maxOf(glm::abs(spacing)) / 2;
    const Box points = region.bounds(), copy = ranges.ofOperand(level);
    Vec3 first(0), last(0), start(0);
    for (int i = 0; i < 3 && isStill; ++i) {
      if (spacing[i] == 0) continue;
      const double highest = std::max(std::floor(counts[i].low), 1.0) - 1;
      if (highest < infinity) start[i] = -highest / 2 * spacing[i];
      const Interval near =
          (Range(points)[i] - Range(copy)[i] - Interval::at(start[i])) / Interval::at(spacing[i]);
      first[i] = std::max(std::ceil(near.low), highest < infinity ? 0 : -infinity);
      last[i] = std::min(std::floor(near.high), highest);
    }
    const Vec3 sides = glm::max(last - first + 1.0, 0.0);
    if (!isStill || copy.empty() || !(sides.x * sides.y * sides.z <= mostInRange))
      return {ranges.operandField({inward(ranges, points)}).low, infinity};

    Interval least{level, infinity};
    for (int i = 0; i < sides.x * sides.y * sides.z; ++i) {
      const Vec3 cell = first + glm::mod(glm::floor((i + 0.5) / Vec3(1, sides.x, sides.x * sides.y)), sides);
      const Vec3 place = start + cell * spacing;
      least = lesser(least, ranges.operandField(region.before(glm::dmat3(1), {place, place})));
    }
    return least;
  }

  Vec3 normalIn(Values, const Copy&, Vec3 normal) const override { return normal; }
  Box outward(Ranges ranges, const Box& inner) const override {
    const Range spacing = ranges[0], counts = ranges[1];
    Vec3 half;
    for (int i = 0; i < 3; ++i)
      half[i] = times(spacing[i].magnitude(), std::max(std::floor(counts[i].high) - 1, 0.0) / 2);
    return shiftedBox(inner, Box::around(half));
  }
  double cost(const Shape&) const override { return 30; }
} gridRecord;

/// About Y, or Z in 2D. The count is floored and at least 1, and the cell's x numbers the copy.
const struct Ring final : Repeat {
  Ring()
      : Repeat({.name = "repeat_radial",
                .effect = Effect::Reshapes,
                .arguments = {{"count", Role::Structure}},
                .sweeps = true}) {}
  std::vector<Builtin> builtins() const override {
    return {
        {"repeat_radial(shape, count)",
         "Copies of a shape around Y, or around the origin in 2D. Copy 0 stays where it is. In place of the "
         "shape, a function `i => shape` makes copies that differ.",
         "box(0.3, 0.1, 0.1).translate(1, 0, 0).repeat_radial(12)", makeRing}};
  }
  static double countOf(Values values) { return std::max(std::floor(values.number(0)), 1.0); }
  static Vec3 inCopy(Values values, double copy, Vec3 vector) {
    const double angle = -2 * std::numbers::pi * copy / countOf(values);
    return turned(turnAbout(radialAxis(values.shape.dimensions), angle), vector);
  }
  Copy nearestCopy(Values values, Vec3 p) const override {
    Copy nearest;
    for (std::int64_t i = 0; static_cast<double>(i) < countOf(values); ++i)
      tryCopy(values, {i, 0, 0}, inCopy(values, static_cast<double>(i), p), nearest);
    return nearest;
  }
  Vec3 normalIn(Values values, const Copy& copy, Vec3 normal) const override {
    return inCopy(values, copy.cell.x, normal);
  }
  Interval range(Ranges ranges, const OrientedBox& region) const override {
    const double count = std::max(std::floor(ranges.number(0).high), 1.0);
    const bool isFew = ranges[0].single() && count <= mostInRange;
    const ExprRanges::CellScope cells(ranges.bounds.ranges, ranges.shape);
    if (!isFew) return {ranges.operandField({inward(ranges, region.bounds())}).low, infinity};
    Interval least = Interval::at(infinity);
    for (int i = 0; i < count; ++i) {
      const Vec4 turn = turnAbout(radialAxis(ranges.shape.dimensions), 2 * std::numbers::pi * i / count);
      least = lesser(least, ranges.operandField(region.before(matrixOf(turn), Box::around(Vec3(0)))));
    }
    return least;
  }

  Box outward(Ranges ranges, const Box& inner) const override {
    return sweptBox(inner, fixedAxis(radialAxis(ranges.shape.dimensions)), Interval::all());
  }
  double radius(Ranges ranges, int axis, double level) const override {
    const ExprRanges::CellScope cells(ranges.bounds.ranges, ranges.shape);
    const bool keeps = axis == noAxis || radialAxis(ranges.shape.dimensions)[axis] == 1;
    return keeps ? ranges.operandRadius(axis, level) : infinity;
  }
  double cost(const Shape&) const override { return 70; }
} ringRecord;

} // namespace

const Operator &ops::repeat = gridRecord, &ops::repeatRadial = ringRecord;

std::vector<Builtin> repeatBuiltins() { return builtinsOf({&gridRecord, &ringRecord}); }

} // namespace sdfc
