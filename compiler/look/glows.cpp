#include "compiler/look/glows.hpp"

#include "compiler/analysis/rounding.hpp"
#include "compiler/estimate/sampling.hpp"
#include "compiler/look/patches.hpp"
#include "compiler/passes/parts.hpp"
#include "compiler/scene/replacer.hpp"

namespace sdfc {
namespace {

constexpr int mostPieces = 40, mostForOne = 20, mostGroups = 6;
constexpr std::uint32_t perFrame = reads::time | reads::mouse | reads::param;

/// Follows moves and paints down to what must be sampled, so that pieces move and flicker with their shapes.
class PieceFinder {
public:
  PieceFinder(Scene& source, const Look& chosen) : scene(source), graph(source.graph), look(chosen) {}

  std::vector<GlowPiece> find(ShapeId id, int most) {
    const Shape& shape = graph[id];
    const auto isEven = [&](ExprId arg) { return !(graph[arg].reads & ~perFrame); };
    if (isMaterial(shape) && !graph[shape.child()].painted) return painted(shape, most);
    if (shape.is(ops::bump)) return find(shape.child(), most);
    if (shape.is(ops::translate) && isEven(shape.args[0]) && !cpuBox(id).finite()) {
      const ExprId outer = std::exchange(viewpoint, graph.apply(Op::Subtract, {viewpoint, shape.args[0]}));
      std::vector<GlowPiece> pieces = moved(shape, find(shape.child(), most));
      viewpoint = outer;
      return pieces;
    }
    if (shape.is(ops::repeat) && shape.level < 0 &&
        std::ranges::all_of(shape.args, [&](ExprId arg) { return graph.isConstant(arg); }) &&
        !cpuBox(id).finite() && cpuBox(shape.child()).finite())
      return inView(shape, most);
    if (!(shape.reads & perFrame) || !std::ranges::all_of(shape.args, isEven)) return sampled(id, most);
    if (shape.is(ops::translate) || shape.is(ops::rotate) || shape.is(ops::orient) ||
        (shape.is(ops::scale) && graph.isConstant(shape.args[0]) && graph[shape.args[0]].width == 1))
      return moved(shape, find(shape.child(), most));
    const auto count = static_cast<int>(shape.children.size());
    if (isUnion(shape) && count <= most) {
      std::vector<GlowPiece> all;
      for (const ShapeId child : shape.children)
        std::ranges::copy(find(child, most / count), std::back_inserter(all));
      return all;
    }
    if (shape.is(ops::choice) && most > 1) return switched(shape, most);
    // What a still shape cuts from a moving one, or a ripple adds to it, changes its light little.
    const bool follows =
        count > 0 && fieldReads(graph, shape.child()) & reads::time &&
        (isCut(shape) || shape.is(ops::displace) || shape.op->join == Operator::Join::Intersection);
    return follows && cpuBox(shape.child()).finite() ? find(shape.child(), most) : sampled(id, most);
  }

private:
  Box cpuBox(ShapeId id) const { return Bounds(scene, Horizon::at({})).of(id); }
  ExprId times(ExprId a, ExprId b) { return graph.apply(Op::Multiply, {a, b}); }

  GlowPiece pieceOf(const Patch& patch) {
    GlowPiece piece{.centre = graph.constant(roundedFor(patch.centre, glm::length(patch.axes[2]) * 10)),
                    .radiance = graph.constant(roundedFor(patch.radiance, maxOf(patch.radiance)))};
    double bulk = patch.fill;
    for (int i = 0; i < 3; ++i) {
      const double half = glm::length(patch.axes.at(i));
      piece.rows.at(i) = graph.constant(roundedFor(patch.axes.at(i) / (half * half), 1 / half));
      bulk *= half;
    }
    piece.bulk = significant(bulk, 3);
    return piece;
  }

  std::vector<GlowPiece> sampled(ShapeId id, int most) {
    constexpr double mostWork = 1e4;
    std::vector<GlowPiece> pieces;
    if (CpuWork(scene).of(id) > mostWork) return pieces;
    const PatchLimits limits{most, look.size * (look.tracesPaths ? 0.5 : 0.1), look.tracesPaths};
    for (const Instant& instant : variedInstants(scene, graph[id].reads)) {
      FieldEvaluator cpu = FieldEvaluator::culled(scene, instant);
      const Box box = finitePart(cpu.bounds.of(id), 2 * look.size);
      if (!box.finite() || !pieces.empty()) continue;
      for (const Patch& patch : patchesOf(cpu, id, box, limits)) pieces.push_back(pieceOf(patch));
    }
    return pieces;
  }

  std::vector<GlowPiece> painted(const Shape& material, int most) {
    const ExprId emission = channelOf(material, Channel::Emission);
    const bool isStillPattern = graph[emission].reads & ~perFrame && !(material.reads & perFrame);
    if (isStillPattern && !graph[emission].isForeign) return sampled(graph.add(material), most);
    std::vector<GlowPiece> pieces = find(material.child(), most);
    for (GlowPiece& piece : pieces) {
      Replacer atCentre(graph, ~perFrame, [&](ExprId variable) {
        const Op op = graph[variable].op;
        return op == Op::State ? variable : op == Op::Point ? piece.centre : graph.constant(Vec3(0, 0, 1));
      });
      piece.radiance = times(piece.radiance, atCentre(emission));
    }
    return pieces;
  }

  /// The copies of an endless repeat that are nearest the camera's target.
  std::vector<GlowPiece> inView(const Shape& repeat, int most) {
    const Vec3 spacing(graph[repeat.args[0]].value);
    Vec3 counts(graph[repeat.args[1]].value), isEndless(0);
    double room = most, endless = 0;
    for (int i = 0; i < 3; ++i) {
      if (spacing[i] == 0) counts[i] = 1;
      endless += isEndless[i] = counts[i] == infinity ? 1 : 0;
      if (counts[i] < infinity) room /= counts[i];
    }
    const double side = std::floor(std::pow(std::min(room, 16.0), 1 / endless) + 1e-9);
    for (int i = 0; i < 3; ++i) counts[i] = isEndless[i] > 0 ? side : counts[i];
    const int copies = static_cast<int>(counts.x * counts.y * counts.z);
    if (copies == 0) return {};
    const Vec3 middle = (counts - 1.0) / 2.0;
    const ExprId cell = times(
        viewpoint, graph.constant(isEndless / (spacing + (1.0 - isEndless) * (1.0 + glm::abs(spacing)))));
    const ExprId first =
        graph.apply(Op::Round, {graph.apply(Op::Subtract, {cell, graph.constant(middle * isEndless)})});
    const ExprId corner =
        times(graph.apply(Op::Subtract, {first, graph.constant(middle * (1.0 - isEndless))}), repeat.args[0]);
    const std::vector<GlowPiece> one = find(repeat.child(), std::max(most / copies, 1));
    std::vector<GlowPiece> all;
    for (int i = 0; i < copies; ++i) {
      const Vec3 place =
          glm::mod(glm::floor(static_cast<double>(i) / Vec3(1, counts.x, counts.x * counts.y)), counts);
      for (GlowPiece piece : one) {
        piece.centre = graph.apply(
            Op::Add, {corner, graph.apply(Op::Add, {piece.centre, graph.constant(place * spacing)})});
        all.push_back(piece);
      }
    }
    return all;
  }

  std::vector<GlowPiece> switched(const Shape& choice, int most) {
    std::vector<GlowPiece> all;
    for (const int branch : {0, 1}) {
      const ExprId isOn =
          graph.apply(Op::Choose, {choice.args[0], graph.constant(1.0 - branch), graph.constant(branch)});
      for (GlowPiece piece : find(choice.children[branch], most / 2)) {
        piece.radiance = times(piece.radiance, isOn);
        all.push_back(piece);
      }
    }
    return all;
  }

  ExprId turn(const Shape& shape, ExprId v) {
    if (shape.is(ops::rotate)) return graph.apply(Op::Turn, {v, shape.args[0], shape.args[1]});
    const ExprId axis = graph.swizzle(shape.args[0], std::array{0, 1, 2}),
                 w = graph.component(shape.args[0], 3);
    const ExprId inner = graph.apply(Op::Add, {graph.apply(Op::Cross, {axis, v}), times(w, v)});
    return graph.apply(Op::Add, {v, times(graph.constant(2.0), graph.apply(Op::Cross, {axis, inner}))});
  }

  std::vector<GlowPiece> moved(const Shape& move, std::vector<GlowPiece> pieces) {
    for (GlowPiece& piece : pieces) {
      if (move.is(ops::translate)) {
        piece.centre = graph.apply(Op::Add, {piece.centre, move.args[0]});
      } else if (move.is(ops::scale)) {
        const double scale = graph[move.args[0]].value.x;
        piece.centre = times(piece.centre, move.args[0]);
        for (ExprId& row : piece.rows) row = times(row, graph.constant(1 / scale));
        piece.bulk *= std::pow(std::abs(scale), 3);
      } else {
        piece.centre = turn(move, piece.centre);
        for (ExprId& row : piece.rows) row = turn(move, row);
      }
    }
    return pieces;
  }

  Scene& scene;
  Graph& graph;
  const Look& look;
  /// The camera's target, in the space of the present shape.
  ExprId viewpoint = look.target;
};

} // namespace

Glows glowsOf(Scene& scene, const Look& look, std::vector<ShapeId> parts) {
  Glows glows;
  const auto count = static_cast<int>(parts.size());
  if (count > mostPieces) parts = {unionOf(scene.graph, std::move(parts))};
  for (const ShapeId part : parts) {
    const int most = count > mostPieces ? mostPieces : std::min(mostPieces / count, mostForOne);
    const std::vector<GlowPiece> own = PieceFinder(scene, look).find(part, most);
    glows.pieces.insert(glows.pieces.end(), own.begin(), own.end());
    if (!own.empty()) glows.groupEnds.push_back(static_cast<int>(glows.pieces.size()));
  }
  if (count <= mostGroups) return glows;

  // Neighbours share a shadow.
  const Vec3 half = look.subject.half();
  const int axis = half.x == maxOf(half) ? 0 : half.z == maxOf(half) ? 2 : 1;
  ExprEvaluator value(scene, {});
  std::ranges::stable_sort(glows.pieces, {},
                           [&](const GlowPiece& piece) { return value(piece.centre)[axis]; });
  const auto pieces = static_cast<int>(glows.pieces.size()), groups = std::min(pieces, mostGroups);
  glows.groupEnds.clear();
  for (int i = 1; i <= groups; ++i) glows.groupEnds.push_back(pieces * i / groups);
  return glows;
}

} // namespace sdfc
