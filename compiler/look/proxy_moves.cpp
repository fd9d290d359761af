#include "compiler/look/proxy_moves.hpp"

#include "compiler/look/proxy_copies.hpp"
#include "compiler/scene/rotation.hpp"

#include <numbers>

namespace sdfc {
namespace {

void makeCylinderAlongZ(Proxy& run) {
  run.solid = ProxySolid::Cylinder;
  run.isRound = false;
  std::rotate(run.axes.begin(), run.axes.begin() + 2, run.axes.end());
  for (Formula* byAxis : {&run.size, &run.lowFaces, &run.highFaces, &run.lean})
    *byAxis = byAxis->swizzled(2, 0, 1);
}

/// Shrinks it to the side of a plane through the origin that the normal points to, and gives that share.
Formula keepSide(Proxy& run, const Formula& normal) {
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
    if (run.solid != ProxySolid::Ellipsoid) {
      kept.weight = kept.weight * sumOf(run.faces()) / sumOf(kept.faces());
      run = kept;
    }
    run.weight = run.weight * share;
  }
  const Formula side = multiplyCopies(body, 2);
  const auto reflected = [&](const Formula& v) { return v - normal * (2 * side * dot(v, normal)); };
  body.replace(reads::point, reflected(pointOf(*normal.graph)));
  for (Proxy& run : body.runs) run.turn(reflected);
}

void scale(ProxyBody& body, const Formula& factor) {
  body.replace(reads::point, pointOf(*factor.graph) / (factor + 1e-20));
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
  const Formula first(*v.graph, shape.args[0]);
  if (shape.is(ops::flip)) return v.then(Op::Flip, first);
  if (shape.is(ops::rotate)) return v.then(Op::Turn, first, sense * Formula(*v.graph, shape.args[1]));
  const Formula axis = sense * first.swizzled(0, 1, 2);
  return v + cross(2 * axis, cross(axis, v) + first[3] * v);
}

/// For the operators that bend space: where a point lies for the operand, and the way back.
std::optional<std::pair<PointMap, PointMap>> bendingOf(Graph& graph, const Shape& shape) {
  if (shape.args.empty()) return std::nullopt;
  const Formula given(graph, shape.args[0]);
  using Step = std::function<Formula(const Formula& v, const Formula& outer, double sense)>;
  // The way back depends on where it ends, so it is found by going round.
  const auto both = [](const Step& step, int rounds) {
    const PointMap back = [=](const Formula& inner) {
      Formula outer = inner;
      for (int i = 0; i < rounds; ++i) outer = step(inner, outer, 1);
      return outer;
    };
    return std::pair<PointMap, PointMap>{[=](const Formula& outer) { return step(outer, outer, -1); }, back};
  };
  const auto turning = [=](int about, int along) -> Step {
    return [=](const Formula& v, const Formula& outer, double sense) {
      return v.then(Op::Turn, unitAxis(about), sense * given * outer[along]);
    };
  };
  if (shape.name() == "twist") return both(turning(1, 1), 1);
  if (shape.name() == "bend") return both(turning(2, 0), 4);
  if (shape.name() == "warp")
    return both([=](const Formula& v, const Formula& outer,
                    double sense) { return v - sense * atPoint(given, outer); },
                2);
  if (shape.name() != "elongate") return std::nullopt;
  const Formula gap = greater(given, 0);
  return std::pair<PointMap, PointMap>{[=](const Formula& v) { return v - clamped(v, -gap, gap); },
                                       [=](const Formula& v) { return v + gap * clamped(v * 1e3, -1, 1); }};
}

} // namespace

Formula atPoint(const Formula& formula, const Formula& point) {
  return {*formula.graph, replacing(reads::point, point)(formula.id)};
}

void extrude(Bodies& bodies, const Formula& halfHeight) {
  Graph& graph = *halfHeight.graph;
  for (ProxyBody& body : bodies) body.replace(reads::point, pointOf(graph) * Vec3(1, 1, 0));
  forEachRun(bodies, [&](Proxy& run) {
    run.size = run.size[0].with(run.size[1], greater(halfHeight, 0));
    if (run.solid == ProxySolid::Ellipsoid) makeCylinderAlongZ(run);
  });
}

void revolve(ProxyBody& body, const Formula& offset) {
  constexpr int segments = 12;
  Graph& graph = *offset.graph;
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
    if (run.solid == ProxySolid::Ellipsoid)
      makeCylinderAlongZ(run);
    else
      run.solid = ProxySolid::Box;
    run.isSplit = true;
    const Formula angle = segment * (2 * std::numbers::pi / segments);
    run.turn([&](const Formula& v) { return v.then(Op::Turn, unitAxis(1), angle); });
  }
}

void move(ProxyBody& body, const Shape& shape, bool followsBends) {
  Graph& graph = *body.runs[0].size.graph;
  const Formula p = pointOf(graph);
  if (shape.is(ops::translate)) {
    body.replace(reads::point, p - Formula(graph, shape.args[0]));
    for (Proxy& run : body.runs) run.centre = run.centre + Formula(graph, shape.args[0]);
  } else if (shape.is(ops::rotate) || shape.is(ops::orient) || shape.is(ops::flip)) {
    body.replace(reads::point, turned(shape, p, -1));
    for (Proxy& run : body.runs) run.turn([&](const Formula& v) { return turned(shape, v, 1); });
  } else if (shape.is(ops::scale)) {
    scale(body, Formula(graph, shape.args[0]));
  } else if (shape.is(ops::symmetry)) {
    mirror(body, Formula(graph, shape.args[0]));
  } else if (const auto bending = bendingOf(graph, shape)) {
    body.replace(reads::point, bending->first(p));
    for (Proxy& run : body.runs) {
      if (shape.op->effect == Operator::Effect::Steepens && followsBends) run.split();
      run.deform(bending->second);
    }
  }
}

} // namespace sdfc
