#include "compiler/outline/trace.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <unordered_set>

namespace sdfc {
namespace {

constexpr int tracedCells = 2048;

/// Marching squares, from the cells that a quadtree cannot rule out. Lengths are in cells.
class EdgeTracer {
public:
  EdgeTracer(const std::function<double(Vec2)>& given, const Box& box, double steepest)
      : field(given), slope(steepest), cell(2 * maxOf(box.half()) / (tracedCells - 4)),
        // Off every round number, so that no corner lies on a seam.
        origin(Vec2(box.low) - cell * Vec2(1.41421356, 1.61803399)) {}

  void visit(glm::ivec2 first, int size) {
    if (std::abs(at(Vec2(first) + size / 2.0)) > slope * 0.72 * size) return;
    for (int i = 0; i < 4; ++i)
      if (size > 1)
        visit(first + corners.at(i) * (size / 2), size / 2);
      else if (isInside(first, i) && !isInside(first, i + 1))
        follow(first, i);
  }

  std::vector<Polyline> lines;

private:
  static constexpr std::array<glm::ivec2, 4> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}},
      beyond{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

  double at(Vec2 place) const {
    const double value = field(origin + cell * place) / cell;
    return std::min(place.x, place.y) > 0 && std::max(place.x, place.y) < tracedCells && !std::isnan(value)
               ? value
               : 1;
  }
  bool isInside(glm::ivec2 first, int corner) const { return at(first + corners.at(corner % 4)) < 0; }

  Vec2 crossing(Vec2 in, Vec2 out) const {
    double below = at(in), above = at(out);
    for (int round = 0; round < 40; ++round) {
      const Vec2 middle = glm::mix(in, out, round > 2 && round % 2 == 1 ? 0.5 : below / (below - above));
      const double value = at(middle);
      if (std::abs(value) < 1e-5) return middle;
      (value < 0 ? in : out) = middle;
      (value < 0 ? below : above) = value;
    }
    return in;
  }

  Vec2 normalAt(Vec2 place) const {
    return glm::normalize(Vec2(at(place + Vec2(1e-3, 0)), at(place + Vec2(0, 1e-3))) - at(place));
  }

  /// From the side of a cell that runs from inside to outside.
  void follow(glm::ivec2 first, int side) {
    Polyline points;
    while (seen.insert(4 * (first.y * tracedCells + first.x) + side).second) {
      points.push_back(crossing(first + corners.at(side), first + corners.at((side + 1) % 4)));
      for (++side; !isInside(first, side + 1);) ++side;
      first += beyond.at(side % 4);
      side = (side + 2) % 4;
    }
    if (points.empty()) return;
    Polyline& line = lines.emplace_back();
    Vec2 last = points.back(), lastNormal = normalAt(last);
    for (const Vec2 point : points) {
      const Vec2 normal = normalAt(point), along(-lastNormal.y, lastNormal.x);
      const Vec2 corner = last + along * glm::dot(point - last, normal) / glm::dot(along, normal);
      if (glm::dot(normal, lastNormal) < 0.97 && glm::distance(corner, point) < 12 &&
          std::abs(at(corner)) < 0.1)
        line.push_back(origin + cell * corner);
      line.push_back(origin + cell * point);
      last = point, lastNormal = normal;
    }
  }

  const std::function<double(Vec2)>& field;
  double slope, cell;
  Vec2 origin;
  std::unordered_set<int> seen;
};

std::optional<Curve> curveThrough(std::span<const Vec2> points, double tolerance) {
  const Vec2 from = points.front(), to = points.back();
  const auto heightOf = [&](Vec2 p) { return std::abs(wedge(to - from, p - from)); };
  const Vec2 top = std::ranges::max(points, {}, heightOf);
  const double length = glm::distance(from, to), height = heightOf(top) / length;
  if (points.size() == 2) return straight(from, to);
  if (!(height < 0.2 * length)) return std::nullopt;
  // A parabola is farthest from its chord half way along.
  const Curve curve =
      height < tolerance ? straight(from, to) : Curve{from, 2.0 * top - (from + to) / 2.0, to};
  for (std::size_t i = 1; i < points.size(); ++i)
    for (const Vec2 p : {(points[i - 1] + points[i]) / 2.0, points[i]}) {
      const double guess = std::clamp(glm::dot(p - from, to - from) / (length * length), 0.0, 1.0);
      if (!(glm::distance(curve.at(curve.nearestFrom(guess, p)), p) < tolerance)) return std::nullopt;
    }
  return curve;
}

} // namespace

std::vector<Polyline> traced(const std::function<double(Vec2)>& field, const Box& box, double slope) {
  EdgeTracer tracer(field, box, slope);
  tracer.visit({0, 0}, tracedCells);
  return std::move(tracer.lines);
}

std::vector<Curve> fitted(const std::vector<Polyline>& lines) {
  Box all;
  for (const Polyline& line : lines)
    for (const Vec2 p : line) all = hull(all, {Vec3(p, 0), Vec3(p, 0)});
  const double tolerance = 1e-4 * maxOf(all.half());
  std::vector<Curve> curves;
  for (Polyline line : lines) {
    // A corner, if it has one there.
    const auto start = std::ranges::max_element(line, {}, [](Vec2 p) { return p.x + 0.618 * p.y; });
    std::rotate(line.begin(), start, line.end());
    line.push_back(line.front());
    for (std::span<const Vec2> rest = line; rest.size() > 1;) {
      std::size_t fits = 2, fails = rest.size() + 1;
      for (std::size_t count = 3; fits + 1 < fails; count = std::min(2 * fits, (fits + fails) / 2))
        (curveThrough(rest.first(count), tolerance) ? fits : fails) = count;
      if (rest[0] != rest[fits - 1])
        curves.push_back(curveThrough(rest.first(fits), tolerance).value_or(Curve{}));
      rest = rest.subspan(fits - 1);
    }
  }
  return curves;
}

} // namespace sdfc
