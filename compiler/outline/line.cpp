#include "compiler/outline/line.hpp"

#include "compiler/glsl/files.hpp"
#include "compiler/glsl/print.hpp"
#include "compiler/outline/curve_tree.hpp"
#include "compiler/source/limits.hpp"

#include <bit>

namespace sdfc {
namespace {

/// As line.glsl, on the grid.
struct Stroke {
  CurveTree tree;
  /// For each leaf: where its curve starts and ends, and where its dash does.
  std::vector<glm::vec4> shares;
  double length;
  Cap cap;

  double capped(double d, Vec2 end, Vec2 outward, double rest, double radius) const {
    Vec2 q(-glm::dot(end, outward), std::abs(wedge(end, outward)));
    if (cap == Cap::Butt) return std::max(d, q.x - rest);
    q = {std::abs(q.x - 0.45 * radius) - 0.55 * radius, q.y - radius};
    return cap == Cap::Round || rest > 0
               ? d
               : std::min(d, glm::length(glm::max(q, 0.0)) + std::min(std::max(q.x, q.y), 0.0));
  }

  double distanceTo(Vec2 p, double radius, Vec2 trim) const {
    trim = {trim.x > 0 ? trim.x : -1, trim.y < 1 ? trim.y : 2};
    double nearest = 1e15;
    const auto wants = [&](const Box& box) {
      return box.distanceTo(Vec3(p, 0)) <= std::max(nearest + 1.42 * radius, 0.0);
    };
    tree.walk(p, wants, [&](std::size_t leaf) {
      const Vec4 own(shares[leaf]);
      const Vec2 dash(std::max(own.z, trim.x), std::min(own.w, trim.y)),
          drawn(std::max(own.x, dash.x), std::min(own.y, dash.y));
      if (drawn.x >= drawn.y) return;
      const Stretch stretch{tree.curves[leaf], own.x, own.y};
      const Curve& curve = stretch.curve;
      const Vec2 t(stretch.parameterAt(drawn.x), stretch.parameterAt(drawn.y));
      double d = infinity;
      for (int end = 0; end < 2; ++end)
        d = std::min(d, glm::distance(curve.at(curve.nearestFrom(t[end], p, t.x, t.y)), p) - radius);
      for (int end = 0; end < 2; ++end)
        d = capped(d, curve.at(t[end]) - p, (2.0 * end - 1) * glm::normalize(curve.speedAt(t[end])),
                   std::abs(drawn[end] - dash[end]) * length, radius);
      nearest = std::min(nearest, d);
    });
    return nearest;
  }
};

Stroke strokeOf(const std::vector<Run>& runs, double length, const CurveGrid& grid, Cap cap, Span request) {
  std::vector<Curve> curves;
  std::vector<glm::vec4> shares;
  for (const Run& run : runs) {
    // A closed line has no ends to cap.
    const Vec2 ends =
        run.isClosed ? Vec2(-1, 2) : Vec2(run.stretches.front().from, run.stretches.back().to) / length;
    for (const auto& [given, from, to] : run.stretches) {
      const Curve placed = grid.placeOf(given),
                  curve{glm::round(placed.a), glm::round(placed.b), glm::round(placed.c)};
      if (curve.a == curve.b || curve.b == curve.c) continue;
      curves.push_back(curve);
      shares.emplace_back(from / length, to / length, ends);
    }
  }
  limits::curves.check(static_cast<double>(curves.size()), request);
  if (curves.empty())
    throw CompileError(request, "this path draws no line",
                       "after `M`, give it an `L`, a `C` or another command");
  Stroke stroke{CurveTree(curves), {}, length / grid.unit, cap};
  for (const std::size_t number : stroke.tree.numbers) stroke.shares.push_back(shares[number]);
  return stroke;
}

} // namespace

Primitive strokedLine(const std::vector<Line>& lines, Cap cap, const std::vector<double>& dashes,
                      const std::string& function, Span request) {
  Box all{Vec3(0), Vec3(0)};
  if (!lines.empty()) all = {Vec3(lines[0].start, 0), Vec3(lines[0].start, 0)};
  for (const Line& line : lines) {
    all = hull(all, {Vec3(line.start, 0), Vec3(line.start, 0)});
    for (const Curve& curve : line.curves) all = hull(all, curve.box());
  }
  const double tiny = 2e-4 * (maxOf(all.half()) > 0 ? maxOf(all.half()) : 1);
  const CurveGrid grid(all.grown({2 * tiny, 2 * tiny, 0}));
  const std::vector<Run> runs = measured(lines, tiny);
  const double length = runs.empty() ? 1 : runs.back().stretches.back().to;
  const auto stroke = std::make_shared<const Stroke>(
      strokeOf(dashed(runs, dashes, 0, tiny, request), length, grid, cap, request));

  std::vector<std::uint32_t> words = stroke->tree.words();
  for (const glm::vec4& shares : stroke->shares)
    for (int i = 0; i < 4; ++i) words.push_back(std::bit_cast<std::uint32_t>(shares[i]));
  const std::string code =
      grid.constants() + printConstant("outlineFirstLeaf", integer(std::ssize(stroke->shares))) +
      printConstant("outlineLength", stroke->length) +
      printConstant("outlineCap", integer(static_cast<int>(cap))) + withSwitches("outline/line.glsl", {});
  return {
      .name = "path",
      .dimensions = 2,
      .parameters = {{"width"}, {"trim", PrimitiveParameter::Type::Number}},
      .function = function,
      .definitions = withStem(code, "outline", function),
      .words = std::move(words),
      .wordsEach = 4,
      .evaluate =
          [=](Vec3 p, std::span<const Vec4> args) {
            return grid.unit *
                   stroke->distanceTo(grid.placeOf(p), std::max(args[0].x, 0.0) / 2 / grid.unit, args[1]);
          },
      .bounds =
          [cap, box = grid.inSpace(stroke->tree.box())](std::span<const ArgumentRange> args, double level) {
            const double reach = (cap == Cap::Square ? 0.71 : 0.5) * std::max(args[0].high.x, 0.0) + level;
            return box.grown(Vec3(reach, reach, 0));
          },
      .cost = 900};
}

} // namespace sdfc
