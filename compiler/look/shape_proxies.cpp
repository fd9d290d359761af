#include "compiler/look/shape_proxies.hpp"

#include "compiler/cpu/field.hpp"
#include "compiler/look/primitive_proxies.hpp"
#include "compiler/look/proxy_copies.hpp"
#include "compiler/scene/rotation.hpp"

#include <numbers>

namespace sdfc {
namespace {

using Bodies = std::vector<ProxyBody>;
using Extent = ProxyBody::Extent;

double membersOf(const Bodies& bodies) {
  double sum = 0;
  for (const ProxyBody& body : bodies) sum += static_cast<double>(body.copies) * body.members();
  return sum;
}

void append(Bodies& all, Bodies more) { std::ranges::move(more, std::back_inserter(all)); }

void forEachRun(Bodies& bodies, const std::function<void(Proxy&)>& change) {
  for (ProxyBody& body : bodies) std::ranges::for_each(body.runs, change);
}

bool reachesAtMost(const Bodies& bodies, Extent extent) {
  return std::ranges::all_of(bodies, [&](const ProxyBody& body) { return body.extent <= extent; });
}

/// As one body with one shadow, unless they are many.
Bodies fused(Bodies bodies) {
  constexpr double mostMembers = 256;
  if (bodies.empty() || membersOf(bodies) > mostMembers || !reachesAtMost(bodies, Extent::Finite))
    return bodies;
  ProxyBody whole;
  for (const ProxyBody& body : bodies)
    for (const Proxy& run : body.runs) {
      ProxyBody one{{run}};
      if (body.copies > 1) {
        const auto [copy, member] = digitsOf(memberOf(*run.size.graph), body.copies, run.count);
        one.renumber(memberLevel, member);
        one.renumber(copyLevel, copy);
        one.runs[0].count *= body.copies;
        one.runs[0].isSplit = true;
      }
      whole.runs.push_back(one.runs[0]);
    }
  return {whole};
}

/// Lets some stand for their neighbours too, where there are more than a pixel can sum.
void thinOut(Bodies& bodies, double mostMembers) {
  const double excess = membersOf(bodies) / mostMembers;
  if (excess <= 1) return;
  Bodies kept;
  double due = 0;
  for (ProxyBody& body : bodies) {
    due += body.copies / excess;
    const auto copies = static_cast<int>(std::ceil(due));
    if (copies < 1) continue;
    due -= copies;
    const Formula number = copies == 1 ? body.runs[0].size.of(0) : copyOf(*body.runs[0].size.graph);
    body.renumber(copyLevel, floor((number + 0.5) * body.copies / copies));
    body.weigh(number.of(body.copies >= excess || bodies.size() == 1 ? 1.0 * body.copies / copies : excess));
    body.copies = copies;
    kept.push_back(std::move(body));
  }
  bodies = std::move(kept);
}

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
    if (shape.children.empty()) return leaf(id, isOutline);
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
    } else if (shape.is(ops::extrude)) {
      extrude(bodies, argument(shape, 0));
      return fused(std::move(bodies));
    } else if (shape.is(ops::revolve)) {
      for (ProxyBody& body : bodies) revolve(body, argument(shape, 0));
      return fused(std::move(bodies));
    } else if (shape.is(ops::sweep)) {
      return fused(std::move(bodies));
    } else {
      for (ProxyBody& body : bodies) move(body, shape);
    }
    return bodies;
  }

  Formula argument(const Shape& shape, int index) { return {graph, shape.args[index]}; }
  Formula at(const Formula& formula, const Formula& point) {
    return {graph, replacing(reads::point, point)(formula.id)};
  }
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
      if (run.solid == Solid::Ellipsoid) share = share * (2 - share);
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
      const auto heightAt = [&](const Formula& point, const Formula&) { return at(by, point); };
      by = run.average(heightAt, false).mean;
    }
    if (isOutline)
      run.centre = run.centre + run.axes[1] * by;
    else
      // Ends that meet a neighbour stay where they are.
      run.size =
          greater(run.size + by * greater(run.lowFaces, run.highFaces) * Vec3(1, 1, shape.dimensions - 2), 0);
  }

  void extrude(Bodies& bodies, const Formula& halfHeight) {
    for (ProxyBody& body : bodies) body.replace(reads::point, pointOf(graph) * Vec3(1, 1, 0));
    forEachRun(bodies, [&](Proxy& run) {
      run.size = run.size[0].with(run.size[1], greater(halfHeight, 0));
      if (run.solid == Solid::Ellipsoid) makeCylinderAlongZ(run);
    });
  }

  static void makeCylinderAlongZ(Proxy& run) {
    run.solid = Solid::Cylinder;
    run.isRound = false;
    std::rotate(run.axes.begin(), run.axes.begin() + 2, run.axes.end());
    for (Formula* byAxis : {&run.size, &run.lowFaces, &run.highFaces, &run.lean})
      *byAxis = byAxis->swizzled(2, 0, 1);
  }

  void revolve(ProxyBody& body, const Formula& offset) {
    constexpr int segments = 12;
    const Formula p = pointOf(graph), outward = p.of(unitAxis(0));
    body.replace(reads::point, (length(p * Vec3(1, 0, 1)) - offset).with(p[1], 0));
    for (Proxy& run : body.runs) {
      const auto [member, segment] = digitsOf(memberOf(graph), run.count, segments);
      Replacer inMember = replacing(reads::cell(memberLevel), member.with(0, 0));
      run.replace(inMember);
      run.count *= segments;
      run.centre = run.centre + offset * outward;
      keepSide(run, outward);
      run.size = run.size[0].with(run.size[1], greater(run.centre[0], 0) * (std::numbers::pi / segments));
      run.lowFaces = run.lowFaces * Vec3(1, 1, 0), run.highFaces = run.highFaces * Vec3(1, 1, 0);
      if (run.solid == Solid::Ellipsoid)
        makeCylinderAlongZ(run);
      else
        run.solid = Solid::Box;
      run.isSplit = true;
      const Formula angle = segment * (2 * std::numbers::pi / segments);
      run.turn([&](const Formula& v) { return v.then(Op::Turn, unitAxis(1), angle); });
    }
  }

  /// Shrinks it to the side of a plane through the origin that the normal points to, and gives that share.
  static Formula keepSide(Proxy& run, const Formula& normal) {
    const Formula share = clamped(0.5 * dot(run.centre, normal) / (run.reach(normal) + 1e-12) + 0.5, 0, 1);
    if (share.is(1)) return share;
    const Formula slants =
        run.size * dot(run.axes[0], normal).with(dot(run.axes[1], normal), dot(run.axes[2], normal));
    const Formula lost = slants * abs(slants) / (dot(slants, slants) + 1e-30) * (1 - share);
    run.centre = run.centre + run.along(run.size * lost);
    run.size = run.size * (1 - abs(lost));
    run.isRound = false;
    return share;
  }

  void mirror(ProxyBody& body, const Formula& normal) {
    for (Proxy& run : body.runs) {
      Proxy kept = run;
      const Formula share = keepSide(kept, normal);
      if (run.solid != Solid::Ellipsoid) {
        kept.weight = kept.weight * sumOf(run.faces()) / sumOf(kept.faces());
        run = kept;
      }
      run.weight = run.weight * share;
    }
    const Formula side = multiplyCopies(body, 2);
    const auto reflected = [&](const Formula& v) { return v - normal * (2 * side * dot(v, normal)); };
    body.replace(reads::point, reflected(pointOf(graph)));
    for (Proxy& run : body.runs) run.turn(reflected);
  }

  void scale(ProxyBody& body, const Formula& factor) {
    body.replace(reads::point, pointOf(graph) / (factor + 1e-20));
    for (Proxy& run : body.runs) {
      run.centre = run.centre * factor;
      if (factor->width > 1) {
        run.stretch({run.axes[0] * factor, run.axes[1] * factor, run.axes[2] * factor});
        continue;
      }
      run.size = run.size * abs(factor);
      if (!run.isRound)
        for (Formula& axis : run.axes) axis = axis * (2 * atLeast(factor, 0) - 1);
    }
  }

  /// By a rotation or a reflection, which is undone with a `sense` of -1.
  Formula turned(const Shape& shape, const Formula& v, double sense) {
    const Formula first = argument(shape, 0);
    if (shape.is(ops::flip)) return v.then(Op::Flip, first);
    if (shape.is(ops::rotate)) return v.then(Op::Turn, first, sense * argument(shape, 1));
    const Formula axis = sense * first.swizzled(0, 1, 2);
    return v + cross(2 * axis, cross(axis, v) + first[3] * v);
  }

  /// For the operators that bend space: where a point lies for the operand, and the way back.
  std::optional<std::pair<PointMap, PointMap>> bendingOf(const Shape& shape) {
    if (shape.args.empty()) return std::nullopt;
    const Formula given = argument(shape, 0);
    using Step = std::function<Formula(const Formula& v, const Formula& outer, double sense)>;
    // The way back depends on where it ends, so it is found by going round.
    const auto both = [](const Step& step, int rounds) {
      const PointMap back = [=](const Formula& inner) {
        Formula outer = inner;
        for (int i = 0; i < rounds; ++i) outer = step(inner, outer, 1);
        return outer;
      };
      return std::pair<PointMap, PointMap>{[=](const Formula& outer) { return step(outer, outer, -1); },
                                           back};
    };
    const auto turning = [=](int about, int along) -> Step {
      return [=](const Formula& v, const Formula& outer, double sense) {
        return v.then(Op::Turn, unitAxis(about), sense * given * outer[along]);
      };
    };
    if (shape.name() == "twist") return both(turning(1, 1), 1);
    if (shape.name() == "bend") return both(turning(2, 0), 4);
    if (shape.name() == "warp")
      return both([=, this](const Formula& v, const Formula& outer,
                            double sense) { return v - sense * at(given, outer); },
                  2);
    if (shape.name() != "elongate") return std::nullopt;
    const Formula gap = greater(given, 0);
    return std::pair<PointMap, PointMap>{[=](const Formula& v) { return v - clamped(v, -gap, gap); },
                                         [=](const Formula& v) { return v + gap * clamped(v * 1e3, -1, 1); }};
  }

  void move(ProxyBody& body, const Shape& shape) {
    const Formula p = pointOf(graph);
    if (shape.is(ops::translate)) {
      body.replace(reads::point, p - argument(shape, 0));
      for (Proxy& run : body.runs) run.centre = run.centre + argument(shape, 0);
    } else if (shape.is(ops::rotate) || shape.is(ops::orient) || shape.is(ops::flip)) {
      body.replace(reads::point, turned(shape, p, -1));
      for (Proxy& run : body.runs) run.turn([&](const Formula& v) { return turned(shape, v, 1); });
    } else if (shape.is(ops::scale)) {
      scale(body, argument(shape, 0));
    } else if (shape.is(ops::symmetry)) {
      mirror(body, argument(shape, 0));
    } else if (const auto bending = bendingOf(shape)) {
      body.replace(reads::point, bending->first(p));
      for (Proxy& run : body.runs) {
        if (shape.op->effect == Operator::Effect::Steepens) split(run);
        run.deform(bending->second);
      }
    }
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

std::pair<Formula, Formula> measure(Graph& graph, std::vector<ProxyBody> bodies) {
  const Formula zero(graph, graph.constant(0.0));
  Formula diagonal = zero, thickness = zero;
  for (ProxyBody& body : bodies) {
    body.renumber(copyLevel, zero + body.copies / 2);
    body.replace(reads::point, zero.of(Vec3(3e5, 5e5, 7e5)));
    std::optional<Formula> first;
    for (const Proxy& run : body.runs)
      for (const int member : {0, run.count / 2}) {
        ProxyBody one{{run}};
        one.renumber(memberLevel, zero + member);
        const Proxy& part = one.runs[0];
        if (!first) first = part.centre;
        const Formula isThere = body.copies > 1 ? zero + 1 : atLeast(part.weight, 1e-9),
                      least =
                          (body.extent == Extent::FillsSpace ? 2 * endlessThickness : 2) * minOf(part.size);
        const Formula apart = part.centre.id == first->id ? zero : length(part.centre - *first);
        thickness = greater(thickness, least * isThere);
        diagonal =
            greater(diagonal, isThere * (body.extent == Extent::FillsSpace ? endlessDiagonal * least
                                                                           : apart + 2 * length(part.size)));
      }
  }
  return {diagonal, thickness};
}

} // namespace sdfc
