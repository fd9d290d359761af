#include "compiler/scene/footprints.hpp"

#include <algorithm>

namespace sdfc {
namespace {

/// How far formulas move when the point takes one step, leaving out their jumps.
class Tangents {
public:
  Tangents(Graph& formulas, ExprId ofPoint, std::uint32_t bit) : graph(formulas), step(ofPoint), place(bit) {}

  bool moves(ExprId id) const { return (graph[id].reads & place) != 0; }

  ExprId of(ExprId id) {
    if (!moves(id) || graph[id].boolean) return zero(id);
    if (const auto found = known.find(id); found != known.end()) return found->second;
    const ExprId tangent = graph.vector({compute(id)}, graph[id].width);
    return known[id] = tangent;
  }

private:
  ExprId zero(ExprId like) { return graph.constant(Numbers{Vec4(0), graph[like].width}); }
  ExprId apply(Op op, ExprId a, ExprId b) { return graph.apply(op, {a, b}); }

  /// The same operation, with the arguments from `first` on replaced by their tangents.
  ExprId linear(ExprId id, std::size_t first, std::size_t end = SIZE_MAX) {
    std::vector<ExprId> args = graph[id].args;
    for (std::size_t i = first; i < std::min(end, args.size()); ++i) args[i] = of(args[i]);
    return graph.withArgs(id, std::move(args));
  }

  ExprId compute(ExprId id) {
    const std::vector<ExprId>& args = graph[id].args;
    const Op op = graph[id].op;
    if ((op >= Op::Sign && op <= Op::Trunc) || op == Op::Step || op == Op::Random || op == Op::Loop)
      return zero(id);
    if (args.empty()) return step;
    const bool onlyFirstMoves =
        std::none_of(args.begin() + 1, args.end(), [&](ExprId arg) { return moves(arg); });
    switch (op) {
    case Op::Vector:
    case Op::Swizzle:
    case Op::Negate:
    case Op::Add:
    case Op::Subtract: return linear(id, 0);
    case Op::Choose:
    case Op::Pick: return linear(id, 1);
    case Op::Fract:
    case Op::Mod: return of(args[0]);
    case Op::Multiply:
    case Op::Dot:
    case Op::Cross:
      if (!moves(args[0])) return linear(id, 1);
      return onlyFirstMoves ? linear(id, 0, 1) : apply(Op::Add, linear(id, 0, 1), linear(id, 1));
    case Op::Divide:
    case Op::Turn:
    case Op::Flip:
      if (onlyFirstMoves) return linear(id, 0, 1);
      break;
    case Op::Atan2: {
      const auto square = [&](ExprId x) { return apply(Op::Multiply, x, x); };
      const ExprId turn = apply(Op::Subtract, apply(Op::Multiply, args[1], of(args[0])),
                                apply(Op::Multiply, args[0], of(args[1])));
      return apply(Op::Divide, turn,
                   apply(Op::Max, apply(Op::Add, square(args[0]), square(args[1])), graph.constant(1e-30)));
    }
    default: break;
    }
    // What is left has no jumps, so a difference will do.
    std::vector<ExprId> moved = args;
    for (ExprId& arg : moved)
      if (moves(arg) && !graph[arg].boolean) arg = apply(Op::Add, arg, of(arg));
    return apply(Op::Subtract, graph.withArgs(id, std::move(moved)), id);
  }

  Graph& graph;
  ExprId step;
  std::uint32_t place;
  std::unordered_map<ExprId, ExprId> known;
};

class Filter {
public:
  Filter(Graph& formulas, const Footprint& pixel)
      : graph(formulas), angle(pixel.angle), along(formulas, pixel.along, pixel.place),
        across(formulas, pixel.across, pixel.place) {}

  ExprId operator()(ExprId id) {
    const Expr& expr = graph[id];
    if (!expr.isSampled || !along.moves(id)) return id;
    if (const auto found = known.find(id); found != known.end()) return found->second;
    std::vector<ExprId> args = expr.args;
    for (ExprId& arg : args) arg = (*this)(arg);
    if (expr.op == Op::Sample && args.size() == 1 && graph.samplers[expr.index].givesColor())
      addFootprint(expr.args[0], args);
    const ExprId result = graph.withArgs(id, std::move(args));
    graph.annotate(result, graph.origin(id));
    return known[id] = result;
  }

private:
  void addFootprint(ExprId place, std::vector<ExprId>& args) {
    const auto length = [&](ExprId vector) { return graph.apply(Op::Length, {vector}); };
    if (graph[place].width == 2)
      args.insert(args.end(), {along.of(place), across.of(place)});
    else
      args.push_back(angle ? *angle : graph.apply(Op::Divide, {length(across.of(place)), length(place)}));
  }

  Graph& graph;
  std::optional<ExprId> angle;
  Tangents along, across;
  std::unordered_map<ExprId, ExprId> known;
};

} // namespace

Footprint surfaceFootprint(Graph& graph) {
  return {graph.variable(Op::Normal, 3, alongPixel), graph.variable(Op::Normal, 3, acrossPixel)};
}

Footprint skyFootprint(Graph& graph) {
  const ExprId way = graph.variable(Op::Point, 3), angle = graph.variable(Op::Normal, 1, blurOfSky);
  const ExprId aside =
      graph.apply(Op::Multiply, {graph.apply(Op::Cross, {way, graph.constant(Vec3(0, 1, 0))}), angle});
  return {aside, graph.apply(Op::Cross, {aside, way}), angle};
}

Footprint screenFootprint(Graph& graph) {
  const ExprId canvas = graph.vector({graph.variable(Op::Resolution, 2), graph.constant(1.0)}, 3);
  const auto side = [&](Vec3 axis) { return graph.apply(Op::Divide, {graph.constant(axis), canvas}); };
  return {.along = side({1, 0, 0}), .across = side({0, 1, 0}), .place = reads::normal};
}

ExprId filtered(Graph& graph, ExprId formula, const Footprint& pixel) {
  return Filter(graph, pixel)(formula);
}

} // namespace sdfc
