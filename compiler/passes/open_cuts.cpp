// Where a cutter ends flush with a face, `max(a, -b)` is 0 across the opening, and what reads the field grows
// a skin there. So each end that has no solid beyond it is carried on, which leaves the solid as it is.

#include "compiler/analysis/extents.hpp"
#include "compiler/analysis/rounding.hpp"
#include "compiler/passes/optimize.hpp"
#include "compiler/scene/rotation.hpp"

namespace sdfc {
namespace {

using Kind = Coordinate::Kind;

/// An operator on the way from a cut down to a part of its cutter. The outermost has the solid.
struct Frame {
  const Frame* outer = nullptr;
  const Shape* shape = nullptr;
  ShapeId solid{};
  /// The other cutters here, and their boxes.
  std::span<const ShapeId> others;
  std::span<const Box> boxes;
  std::size_t own = 0;
};

/// A face of a cutter, where a coordinate has the value `place`.
struct End {
  Coordinate coordinate;
  ExprId place;
  /// Whether the cutter goes on straight from it, along a coordinate axis.
  bool isStraight = false;
};

class CutOpener {
public:
  CutOpener(Scene& scene, bool forShading)
      : graph(scene.graph), bounds(scene, {}), extents(scene.graph, bounds), shades(forShading) {}

  /// `level` is the highest at which anything above reads the field.
  ShapeId visit(ShapeId id, double level) {
    const Shape& shape = graph[id];
    if (shape.primitives < 2 || (shades && level > 0)) return id;
    // Few distinct levels keep the memo small.
    level = level > 0 ? std::exp2(std::ceil(2 * std::log2(level)) / 2) : 0;
    const std::tuple key{id, level, bounds.ranges.context(shape.reads)};
    if (const auto found = known.find(key); found != known.end()) return found->second;

    std::vector<ShapeId> children = shape.children;
    // A smooth cut only raises its solid, so it grows no skin on that.
    const double inner = isBlend(shape) && !isUnion(shape) ? level : bounds.operandLevel(id, level);
    {
      const ExprRanges::CellScope cells(bounds.ranges, shape);
      for (ShapeId& child : children) child = visit(child, inner);
    }
    if (isCut(shape)) {
      readLevel = level;
      blendWidth = isBlend(shape) ? bounds.blendWidth(shape) : 0;
      openEach(std::span(children).subspan(1), {.solid = children[0]}, true);
    }
    return known[key] = graph.withChildren(id, std::move(children));
  }

private:
  void openEach(std::span<ShapeId> cutters, Frame frame, bool areUnited) {
    const std::vector<ShapeId> given(cutters.begin(), cutters.end());
    std::vector<Box> boxes;
    for (const ShapeId cutter : std::span(given).first(areUnited ? given.size() : 0))
      boxes.push_back(bounds.of(cutter));
    frame.others = given;
    frame.boxes = boxes;
    for (frame.own = 0; frame.own < cutters.size(); ++frame.own)
      cutters[frame.own] = opened(given[frame.own], frame);
  }

  ShapeId opened(ShapeId id, const Frame& frame) {
    const Shape& shape = graph[id];
    if (--visitsLeft < 0) return id;
    if (!frame.outer && shape.is(ops::intersect)) {
      // An operand that holds the whole solid only gives the cutter the solid's own faces.
      std::vector<ShapeId> others = shape.children;
      std::erase_if(others, [&](ShapeId operand) {
        // Its paint may show in the cut, unless that is the solid's own.
        return (operand == frame.solid || !graph[operand].painted) && isWithin(frame.solid, operand);
      });
      if (!others.empty() && others != shape.children)
        return opened(graph.withChildren(id, std::move(others)), frame);
    }
    if (shape.primitive) return annotated(openedPrimitive(id, frame), id);
    if (shape.children.empty()) return id;
    if (isPaint(shape)) return graph.withChildren(id, {opened(shape.child(), frame)});
    if (const std::optional<ShapeId> solid = underTheSame(id, frame))
      return graph.withChildren(id, {opened(shape.child(), {.solid = *solid})});

    if (bounds.operandLevel(id, 0) == 0) {
      std::vector<ShapeId> children = shape.children;
      const ExprRanges::CellScope cells(bounds.ranges, shape);
      openEach(std::span(children).first(isCut(shape) ? 1 : children.size()), {&frame, &shape},
               shape.is(ops::unite));
      id = graph.withChildren(id, std::move(children));
    }
    return shape.is(ops::extrude) ? annotated(stretched(id, 2, frame), id) : id;
  }

  /// Whether that follows from how the two are built.
  bool isWithin(ShapeId inner, ShapeId outer) const {
    const Shape &part = graph[inner], &whole = graph[outer];
    if (inner == outer) return true;
    if (isPaint(part) || isCut(part)) return isWithin(part.child(), outer);
    if (part.op->join == Operator::Join::Intersection)
      return std::ranges::any_of(part.children, [&](ShapeId operand) { return isWithin(operand, outer); });
    return part.op == whole.op && part.args == whole.args && part.children.size() == 1 && !part.op->hollows &&
           part.level == whole.level && isWithin(part.child(), whole.child());
  }

  ShapeId annotated(ShapeId made, ShapeId given) {
    graph.annotate(made, graph.origin(given));
    return made;
  }

  /// The solid's operand, if both are moved in one way that no coordinate could be carried through.
  std::optional<ShapeId> underTheSame(ShapeId cutter, const Frame& frame) {
    if (frame.outer) return std::nullopt;
    const Shape &shape = graph[cutter], *solid = &graph[frame.solid];
    while (isPaint(*solid)) solid = &graph[solid->child()];
    const bool isSame = solid->op == shape.op && solid->args == shape.args && shape.children.size() == 1 &&
                        !isRepeat(shape) && !shape.is(ops::extrude) && !shape.op->affine({bounds, shape}) &&
                        bounds.operandLevel(cutter, 0) == 0;
    return isSame ? std::optional(solid->child()) : std::nullopt;
  }

  ShapeId openedPrimitive(ShapeId id, const Frame& frame) {
    Shape shape = graph[id];
    const Primitive& formula = *shape.primitive;
    const bool isSharp = shape.args.size() < 2 || formula.parameters.back().name != "round" ||
                         graph.isConstant(shape.args.back(), 0);
    if (formula.name == "cone") return lengthenedCone(id, frame);
    if (formula.name == "polygon") return withEdgesMoved(id, frame);
    if (formula.name == "plane" && graph.isConstant(shape.args[0])) {
      const End end{{.axis = Vec3(graph[shape.args[0]].value)}, shape.args[1]};
      shape.args[1] = extents.sum(end.place, growthOf(id, end, frame));
    } else if (formula.isRound && formula.growsOutward && isSharp) {
      const Kind kind = formula.name == "sphere" ? Kind::Spherical : Kind::Radial;
      const End end{{kind, radialAxis(shape.dimensions)}, shape.args[0]};
      shape.args[0] = extents.sum(end.place, growthOf(id, end, frame));
    }

    const ShapeId whole = graph.add(std::move(shape));
    Shape all{.op = &ops::unite, .children = {whole}};
    if (isSharp) return formula.straightAlong.empty() ? whole : stretched(whole, -1, frame);
    for (const char letter : formula.straightAlong)
      if (const ShapeId plug = plugOf(whole, letter - 'x'), longer = stretched(plug, letter - 'x', frame);
          longer != plug)
        all.children.push_back(longer);
    return graph.add(std::move(all));
  }

  /// The straight part of a rounded shape, which runs from one flat end to the other.
  ShapeId plugOf(ShapeId id, int axis) {
    Shape plug = graph[id];
    const ExprId rounding = std::exchange(plug.args.back(), graph.constant(0.0));
    if (plug.is(ops::extrude)) {
      plug.children = {graph.wrap(ops::offset, plug.child(), {graph.apply(Op::Negate, {rounding})})};
      return graph.add(std::move(plug));
    }
    ExprId& size = plug.args[0];
    const int width = graph[size].width;
    const ExprId across = graph.constant(Numbers{{width == 1 ? Vec3(1) : 1.0 - unitAxis(axis), 0}, width});
    const ExprId less = graph.apply(Op::Subtract, {size, graph.apply(Op::Multiply, {across, rounding})});
    size = graph.apply(Op::Max, {less, graph.constant(0.0)});
    return graph.add(std::move(plug));
  }

  /// With its ends moved along one axis, or with -1 along all those where it is straight.
  ShapeId stretched(ShapeId id, int onlyAxis, const Frame& frame) {
    Shape shape = graph[id];
    if (shape.is(ops::extrude) && !graph.isConstant(shape.args[1], 0)) {
      const ShapeId plug = plugOf(id, 2), longer = stretched(plug, 2, frame);
      return longer == plug ? id : graph.add({.op = &ops::unite, .children = {id, longer}});
    }
    std::vector<ExprId> shift(3, graph.constant(0.0));
    for (const char letter : shape.primitive ? shape.primitive->straightAlong : "z") {
      const int axis = letter - 'x';
      if (onlyAxis >= 0 && axis != onlyAxis) continue;
      ExprId& size = shape.args[shape.primitive ? shape.primitive->sizedBy.at(axis) : 0];
      const ExprId half = graph.component(size, axis);
      const ExprId up = growthOf(id, {{.axis = unitAxis(axis)}, half, true}, frame),
                   down = growthOf(id, {{.axis = -unitAxis(axis)}, half, true}, frame);
      const int width = graph[size].width;
      const ExprId along = graph.constant(Numbers{{width == 1 ? Vec3(1) : unitAxis(axis), 0}, width});
      const ExprId mean = up == down ? up : extents.product(extents.sum(up, down), 0.5);
      size = graph.apply(Op::Add, {size, graph.apply(Op::Multiply, {along, mean})});
      shift[axis] = extents.product(extents.difference(up, down), 0.5);
    }
    return moved(graph.add(std::move(shape)), graph.vector(std::move(shift), 3));
  }

  ShapeId moved(ShapeId id, ExprId shift) {
    return graph.isConstant(shift, 0) ? id : graph.wrap(ops::translate, id, {shift});
  }

  ShapeId lengthenedCone(ShapeId id, const Frame& frame) {
    Shape shape = graph[id];
    const auto [base, half, top] = std::array{shape.args[0], shape.args[1], shape.args[2]};
    const auto over = [&](ExprId a, ExprId b) {
      return graph.apply(Op::Divide, {a, graph.apply(Op::Max, {b, graph.constant(1e-20)})});
    };
    std::array<ExprId, 2> growths{};
    for (const int isTop : {0, 1}) {
      const ExprId radius = isTop ? top : base,
                   flare = over(extents.difference(radius, isTop ? base : top), extents.product(half, 2));
      ExprId& growth = growths.at(isTop) =
          growthOf(id, {{.axis = (2.0 * isTop - 1) * unitAxis(1)}, half}, frame);
      if (graph.isConstant(growth, 0)) continue;
      // It ends at its apex.
      growth = graph.apply(Op::Min, {growth, over(radius, graph.apply(Op::Negate, {flare}))});
      shape.args[isTop ? 2 : 0] = extents.sum(radius, graph.apply(Op::Multiply, {growth, flare}));
    }
    shape.args[1] = extents.sum(half, extents.product(extents.sum(growths[0], growths[1]), 0.5));
    const ExprId zero = graph.constant(0.0),
                 lift = extents.product(extents.difference(growths[1], growths[0]), 0.5);
    return moved(graph.add(std::move(shape)), graph.vector({zero, lift, zero}, 3));
  }

  /// Those that lie level or upright, on the polygon's own box.
  ShapeId withEdgesMoved(ShapeId id, const Frame& frame) {
    Shape shape = graph[id];
    const std::vector<ExprId> corners = std::exchange(shape.args, {});
    const Range box(bounds.of(id));
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const std::array edge{corners[i], corners[(i + 1) % corners.size()]};
      shape.args.push_back(edge[0]);
      for (int side = 0; side < 4; ++side) {
        const int axis = side / 2;
        const double sign = side % 2 == 0 ? -1 : 1, place = sign < 0 ? box[axis].low : box[axis].high;
        const auto isOnSide = [&](ExprId corner) {
          const Interval own = bounds.ranges.of(corner)[axis];
          return own.single() && own.low == place;
        };
        if (!std::ranges::all_of(edge, isOnSide)) continue;
        const ExprId growth =
            growthOf(id, {{.axis = sign * unitAxis(axis)}, graph.constant(sign * place)}, frame);
        if (graph.isConstant(growth, 0)) continue;
        const ExprId away =
            graph.apply(Op::Multiply, {graph.constant(Numbers{{sign * unitAxis(axis), 0}, 2}), growth});
        for (const ExprId corner : edge) shape.args.push_back(graph.apply(Op::Add, {corner, away}));
      }
    }
    return graph.add(std::move(shape));
  }

  /// How far to move an end: by nothing while the solid goes on beyond it, or while it is well past.
  ExprId growthOf(ShapeId id, const End& end, const Frame& frame) {
    const ExprId none = graph.constant(0.0);
    const Vec3 axis = end.coordinate.axis;
    const bool isLinear = end.coordinate.kind == Kind::Linear;
    const Box box = bounds.of(id), opening = overlap(box, solidBox(frame).grown(blendWidth));
    if (opening.empty()) return none;
    const Vec3 across = glm::min(opening.half(), 1e30) * (isLinear ? 1.0 - glm::abs(axis) : Vec3(1));
    // Past the opening's own width, its rim is nearer than the cutter's end.
    const double width = 2 * maxOf(graph[id].dimensions == 2 ? across * Vec3(1, 1, 0) : across);
    if (!(width > 0 && width < 1e29)) return none;
    const Interval place = bounds.ranges.of(end.place)[0];
    const double level = std::min(readLevel * unitsOf(frame), 4 * width),
                 growth = roundedUp(width + 2 * level);
    const double flush = 1e-6 * (width + place.leastMagnitude()),
                 enough = shades ? width / 2 : 2 * level + flush;

    Box column = Box::everything();
    for (int i = 0; i < graph[id].dimensions && end.isStraight; ++i) {
      column.low[i] = axis[i] < 0 ? -infinity : axis[i] > 0 ? place.low - enough : box.low[i] + flush;
      column.high[i] = axis[i] > 0 ? infinity : axis[i] < 0 ? enough - place.low : box.high[i] - flush;
    }
    if (const std::optional<ExprId> solid = extentOfSolid(frame, end.coordinate, column.grown(blendWidth))) {
      const ExprId past = extents.difference(end.place, *solid);
      const Interval range = bounds.ranges.of(past)[0];
      if (range.low > enough) return none;
      ExprId grown = graph.constant(growth);
      if (range.high > enough && !shades)
        grown = graph.apply(Op::Choose,
                            {graph.apply(Op::Less, {past, graph.constant(roundedUp(enough))}), grown, none});
      if (range.low >= -flush) return grown;
      if (range.high >= -flush)
        return graph.apply(Op::Choose,
                           {graph.apply(Op::Less, {graph.constant(-roundedUp(flush)), past}), grown, none});
    }
    if (!end.isStraight || !place.single() || blendWidth > 0) return none;

    // The solid goes on, but perhaps only after a gap, as beyond the wall of a room.
    const auto isGap = [&](double from, double to) {
      Box slab = box.grown(graph[id].dimensions == 2 ? Vec3(-flush, -flush, 0) : Vec3(-flush));
      for (int i = 0; i < 3; ++i)
        if (axis[i] != 0)
          std::tie(slab.low[i], slab.high[i]) =
              std::minmax({axis[i] * (place.low + from), axis[i] * (place.low + to)});
      int splitsLeft = 48;
      return isClear({slab}, id, axis, frame, splitsLeft);
    };
    if (!isGap(flush, growth / 64) || isGap(-enough - 2 * flush, -flush)) return none;
    double gap = growth;
    while (gap > growth / 48 && !isGap(flush, gap)) gap /= 2;
    return graph.constant(gap);
  }

  /// Whether nothing is left of the solid in a region, as far as that is in line with the cutter.
  bool isClear(const OrientedBox& region, ShapeId cutter, Vec3 axis, const Frame& frame, int& splitsLeft) {
    const Vec3 across = 1.0 - glm::abs(axis), middle = region.box.centre();
    const auto isProved = [&](const Box& box) {
      return bounds.field(cutter, {{box.low * across, box.high * across}}).low > 0 ||
             remains(frame, {box}).low >= 0;
    };
    if (isProved(region.box)) return true;
    // An endless region has no halves, and no split helps where even one point cannot be proved.
    if (!region.box.finite() || !isProved({middle, middle}) || --splitsLeft < 0) return false;
    return std::ranges::all_of(region.halves(), [&](const OrientedBox& half) {
      return isClear(half, cutter, axis, frame, splitsLeft);
    });
  }

  /// Has the sign of the solid less the other cutters.
  Interval remains(const Frame& frame, const OrientedBox& region) {
    Interval left;
    if (!frame.outer) {
      left = bounds.field(frame.solid, region);
    } else if (const auto transform = frame.shape->op->affine({bounds, *frame.shape})) {
      left = remains(*frame.outer,
                     region.after(transform->linear, Ranges{bounds, *frame.shape}.offsetsOf(*transform)));
    } else {
      left = remains(*frame.outer, frame.shape->children.size() > 1
                                       ? region
                                       : OrientedBox{bounds.outward(*frame.shape, region.bounds())});
    }
    const Box points = region.bounds();
    for (std::size_t i = 0; i < frame.boxes.size() && left.low < 0; ++i)
      if (i != frame.own && !overlap(frame.boxes[i], points).empty())
        left = greater(left, -bounds.field(frame.others[i], region));
    return left;
  }

  std::optional<ExprId> extentOfSolid(const Frame& frame, Coordinate coordinate, const Box& region) {
    if (!frame.outer) return extents.of(frame.solid, coordinate, region, graph.constant(0.0));
    const Shape& shape = *frame.shape;
    if (shape.children.size() > 1 || shape.is(ops::extrude))
      return extentOfSolid(*frame.outer, coordinate, region);
    if (shape.is(ops::revolve) && coordinate.kind == Kind::Linear) {
      const bool isOutward = coordinate.axis.x > 1 - 1e-9;
      if (!isOutward && !isParallel(coordinate.axis, unitAxis(1))) return std::nullopt;
      if (isOutward) coordinate = {Kind::Radial, unitAxis(1)};
      const auto solid = extentOfSolid(*frame.outer, coordinate, bounds.outward(shape, region));
      return solid && isOutward ? extents.difference(*solid, shape.args[0]) : solid;
    }
    const std::optional<CarriedCoordinate> outer = extents.carried(shape, coordinate, false);
    const auto solid =
        outer ? extentOfSolid(*frame.outer, outer->coordinate, bounds.outward(shape, region)) : std::nullopt;
    return solid ? std::optional(extents.before(*outer, *solid)) : std::nullopt;
  }

  Box solidBox(const Frame& frame) {
    return frame.outer ? bounds.inward(*frame.shape, solidBox(*frame.outer)) : bounds.of(frame.solid);
  }

  /// How many of the frame's units make one of the cut's.
  double unitsOf(const Frame& frame) {
    if (!frame.outer) return 1;
    const Ranges ranges{bounds, *frame.shape};
    return unitsOf(*frame.outer) *
           (frame.shape->is(ops::scale) ? std::min(frame.shape->op->operandLevel(ranges, 1), 1e9) : 1);
  }

  Graph& graph;
  Bounds bounds;
  Extents extents;
  bool shades;
  /// Of the cut whose cutters are being opened.
  double readLevel = 0, blendWidth = 0;
  /// Shared shapes could make the cutters' parts very many.
  int visitsLeft = 2'000'000;
  std::map<std::tuple<ShapeId, double, int>, ShapeId> known;
};

} // namespace

void openCuts(Scene& scene) { scene.root = CutOpener(scene, false).visit(scene.root, 0); }
void openCutsForShading(Scene& scene) { scene.root = CutOpener(scene, true).visit(scene.root, 0); }

} // namespace sdfc
