#include "compiler/look/shape_proxies.hpp"

#include "compiler/cpu/field.hpp"
#include "compiler/look/primitive_proxies.hpp"
#include "compiler/look/proxy_copies.hpp"
#include "compiler/look/proxy_moves.hpp"

namespace sdfc {
namespace {

using Extent = ProxyBody::Extent;

class ProxyBuilder {
public:
  ProxyBuilder(Scene& scene, ProxyUse wanted)
      : graph(scene.graph), bounds(scene, {}), constants(scene, {}), use(wanted) {}

  Bodies of(ShapeId id, bool isOutline) {
    const std::tuple key{id, bounds.ranges.context(graph[id].reads), isOutline};
    if (const auto found = known.find(key); found != known.end()) return found->second;
    Bodies bodies = build(id, isOutline);
    std::erase_if(bodies, [](const ProxyBody& body) { return body.runs.empty(); });
    thinOut(bodies, use == ProxyUse::Lighting ? 4096 : 256);
    return known[key] = std::move(bodies);
  }

private:
  Bodies build(ShapeId id, bool isOutline) {
    const Shape& shape = graph[id];
    if (shape.is(ops::empty)) return {};
    if (shape.children.empty() || (shape.is(ops::capped) && !shape.painted)) return leaf(id, isOutline);
    if (shape.is(ops::dressed)) return of(shape.children[1], isOutline);
    if (isRepeat(shape)) return repeated(shape, isOutline);
    if (shape.op->join == Operator::Join::Intersection) return intersected(shape, isOutline);
    if (isCut(shape)) return cut(shape, isOutline);
    if (isUnion(shape) || shape.children.size() > 1) return joined(shape, isOutline);

    const bool isFlatShell = shape.op->hollows && shape.dimensions == 2;
    Bodies bodies = of(shape.child(), isOutline || isFlatShell);
    if (isMaterial(shape)) {
      if (use != ProxyUse::Measuring) forEachRun(bodies, [&](Proxy& run) { paint(run, shape); });
      settle(bodies, {&Proxy::radiance, &Proxy::lean});
    } else if (shape.is(ops::offset) || shape.op->hollows || shape.is(ops::displace)) {
      forEachRun(bodies, [&](Proxy& run) { grow(run, shape, isOutline); });
      if (shape.is(ops::displace)) settle(bodies, {&Proxy::size});
    } else if (shape.is(ops::extrude) || shape.is(ops::bevelled)) {
      extrude(bodies, argument(shape, 0));
      return fused(std::move(bodies));
    } else if (shape.is(ops::revolve)) {
      for (ProxyBody& body : bodies) revolve(body, argument(shape, 0));
      return fused(std::move(bodies));
    } else if (shape.is(ops::sweep)) {
      return fused(std::move(bodies));
    } else {
      for (ProxyBody& body : bodies) move(body, shape, use == ProxyUse::Lighting);
    }
    return bodies;
  }

  Formula argument(const Shape& shape, int index) { return {graph, shape.args[index]}; }
  void split(Proxy& run) const {
    if (use == ProxyUse::Lighting) run.split();
  }

  /// Makes tables of the fields that are the same in every frame, where those are short.
  void settle(Bodies& bodies, std::initializer_list<Formula Proxy::*> fields) {
    constexpr int longestTable = 256;
    constexpr std::uint32_t copy = reads::cell(copyLevel), member = reads::cell(memberLevel);
    for (ProxyBody& body : bodies)
      for (Proxy& run : body.runs)
        for (const auto field : fields) {
          Formula& formula = run.*field;
          const int copies = formula->reads & copy ? body.copies : 1,
                    count = formula->reads & member ? run.count : 1;
          if (formula->op == Op::Constant || formula->isForeign || !formula.readsOnly(copy | member) ||
              copies * count > longestTable)
            continue;
          std::vector<ExprId> values;
          for (int i = 0; i < copies * count; ++i) {
            constants.setCell(copyLevel, Vec3(i / count, 0, 0));
            constants.setCell(memberLevel, Vec3(i % count, 0, 0));
            values.push_back(graph.constant(Numbers{constants(formula.id), formula->width}));
          }
          formula = picked(copyOf(graph) * (copies > 1 ? count : 0) + memberOf(graph) * (count > 1 ? 1 : 0),
                           std::move(values));
        }
  }

  Bodies leaf(ShapeId id, bool isOutline) {
    Bodies bodies{proxiesOfLeaf(graph, bounds, id, isOutline)};
    if (!graph[id].primitive) settle(bodies, {&Proxy::centre, &Proxy::size});
    return bodies;
  }

  Bodies repeated(const Shape& repeat, bool isOutline) {
    Bodies bodies = [&] {
      const ExprRanges::CellScope cells(bounds.ranges, repeat);
      return of(repeat.child(), isOutline);
    }();
    for (ProxyBody& body : bodies)
      if (repeat.is(ops::repeat))
        repeatOnGrid(body, repeat, bounds.ranges, use != ProxyUse::Lighting);
      else
        repeatInRing(body, repeat, bounds.ranges);
    return bodies;
  }

  /// A union or a blend; or a choice, a morph or a loft, each of which has two sides.
  Bodies joined(const Shape& shape, bool isOutline) {
    Bodies all;
    for (std::size_t i = 0; i < shape.children.size(); ++i) {
      Bodies own = of(shape.children[i], isOutline);
      if (shape.is(ops::choice) || shape.is(ops::morph)) {
        const Formula second = shape.is(ops::morph) ? clamped(argument(shape, 0), 0, 1)
                                                    : argument(shape, 0).then(Op::Choose, 0.0, 1.0);
        for (ProxyBody& body : own) body.weigh(i == 0 ? 1 - second : second);
      } else if (!isUnion(shape)) {
        const Formula half = 0.5 * argument(shape, 0);
        extrude(own, half);
        forEachRun(own, [&](Proxy& run) { run.centre = run.centre + half * Vec3(0, 0, i == 0 ? -1 : 1); });
      }
      append(all, std::move(own));
    }
    return isBlend(shape) || shape.op->dimensions == 3 ? fused(std::move(all)) : all;
  }

  /// Leaves each the share of its surface that is inside, or outside, a shape.
  void clip(Bodies& bodies, ShapeId by, bool keepsInside) {
    if (use != ProxyUse::Lighting) return;
    forEachRun(bodies, [&](Proxy& run) {
      run.split();
      const auto isKept = [&](const Formula& point, const Formula&) {
        const Formula isOutside = atLeast(Formula(graph, graph.field(by, point.id)), 0);
        return keepsInside ? 1 - isOutside : isOutside;
      };
      Formula share = run.average(isKept, true).mean;
      // What is whole gets a new face where it is cut.
      if (run.solid == ProxySolid::Ellipsoid) share = share * (2 - share);
      run.weight = run.weight * share;
    });
    settle(bodies, {&Proxy::weight});
  }

  Bodies cut(const Shape& shape, bool isOutline) {
    Bodies bodies = of(shape.child(), isOutline);
    const std::vector cutters(shape.children.begin() + 1, shape.children.end());
    clip(bodies, graph.add({.op = &ops::unite, .children = cutters}), false);
    for (const ShapeId cutter : cutters)
      if (isOutline || graph[cutter].painted) {
        Bodies faces = of(cutter, isOutline);
        clip(faces, shape.child(), true);
        append(bodies, std::move(faces));
      }
    return bodies;
  }

  Bodies intersected(const Shape& shape, bool isOutline) {
    std::vector<Bodies> operands;
    for (const ShapeId child : shape.children) operands.push_back(of(child, isOutline));
    const auto any = [&](Extent extent) {
      return std::ranges::any_of(operands, [&](const Bodies& own) { return reachesAtMost(own, extent); });
    };
    const bool isFinite = any(Extent::Finite), hasBody = any(Extent::Repeats);
    Bodies all;
    std::optional<Formula> least;
    for (std::size_t i = 0; i < operands.size(); ++i) {
      Bodies own = operands[i];
      if (hasBody)
        std::erase_if(own, [](const ProxyBody& body) { return body.extent == Extent::FillsSpace; });
      std::vector<ShapeId> others = shape.children;
      others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
      // A sheet that runs all through a solid shows about as much as the solid would.
      std::erase_if(others, [&](ShapeId other) { return isSheet(other); });
      if (!others.empty()) clip(own, graph.add({.op = &ops::intersect, .children = others}), true);
      if (use == ProxyUse::Measuring && !own.empty() && reachesAtMost(own, Extent::Finite)) {
        const Formula diagonal = measure(graph, own).first;
        least = least ? lesser(*least, diagonal) : diagonal;
      }
      append(all, std::move(own));
    }
    if (least)
      forEachRun(
          all, [&](Proxy& run) { run.size = run.size * lesser(*least / (2 * length(run.size) + 1e-20), 1); });
    for (ProxyBody& body : all)
      if (isFinite) body.extent = Extent::Finite;
    return all;
  }

  bool isSheet(ShapeId id) const {
    while (graph[id].children.size() == 1) id = graph[id].child();
    return graph[id].name() == "gyroid";
  }

  void paint(Proxy& run, const Shape& material) {
    if (std::exchange(run.isPainted, true) && material.is(ops::paint)) return;
    const Formula emission(graph, channelOf(material, Channel::Emission));
    run.radiance = emission;
    run.lean = emission.of(Vec3(0));
    if (!(emission->reads & (reads::point | reads::normal))) return;
    const bool readsPoint = emission->reads & reads::point;
    if (readsPoint) split(run);
    const auto emissionAt = [&](const Formula& point, const Formula& normal) {
      Replacer there(graph, reads::point | reads::normal,
                     [&](ExprId variable) { return graph[variable].op == Op::Point ? point.id : normal.id; });
      return greater(Formula(graph, there(emission.id)), 0);
    };
    const auto [mean, rise] = run.average(emissionAt, readsPoint && use == ProxyUse::Lighting);
    run.radiance = mean;
    run.isRound = false;
    // Paths must aim at it even if its bright spots lie between the samples.
    if (use == ProxyUse::Aiming) run.radiance = run.radiance + 0.01;
    if (use == ProxyUse::Aiming) return;
    const Formula lean = rise / (2 * sumOf(mean) + 1e-20);
    run.lean = clamped(lean * run.lowFaces * run.highFaces, -3, 3);
  }

  void grow(Proxy& run, const Shape& shape, bool isOutline) {
    Formula by = argument(shape, 0) * (shape.op->hollows ? 0.5 : 1);
    if (by->reads & reads::point) {
      const auto heightAt = [&](const Formula& point, const Formula&) { return atPoint(by, point); };
      by = run.average(heightAt, false).mean;
    }
    if (isOutline)
      run.centre = run.centre + run.axes[1] * by;
    else
      // Ends that meet a neighbour stay where they are.
      run.size =
          greater(run.size + by * greater(run.lowFaces, run.highFaces) * Vec3(1, 1, shape.dimensions - 2), 0);
  }

  Graph& graph;
  Bounds bounds;
  /// Only for formulas that read no input.
  ExprEvaluator constants;
  ProxyUse use;
  std::map<std::tuple<ShapeId, int, bool>, Bodies> known;
};

} // namespace

std::vector<ProxyBody> proxiesOf(Scene& scene, ShapeId id, ProxyUse use) {
  return ProxyBuilder(scene, use).of(id, false);
}

} // namespace sdfc
