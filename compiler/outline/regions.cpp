#include "compiler/outline/regions.hpp"

#include "compiler/source/limits.hpp"

#include <clipper.hpp>

#include <algorithm>
#include <optional>

namespace sdfc {
namespace {

namespace clip = ClipperLib;

constexpr double gridReach = 1 << 28;
/// As shares of a curve's length: how far its chords stray from it, and how far a corner may be and lie on
/// it.
constexpr double stray = 1.5e-4, slack = 5e-4;

std::uint64_t keyOf(glm::ivec2 corner) {
  return static_cast<std::uint64_t>(static_cast<std::uint32_t>(corner.x)) << 32 |
         static_cast<std::uint32_t>(corner.y);
}

clip::Paths pathsOf(const Area& area) {
  clip::Paths paths(area.size());
  for (std::size_t i = 0; i < area.size(); ++i)
    for (const glm::ivec2 corner : area[i]) paths[i].emplace_back(corner.x, corner.y);
  return paths;
}

Area areaOf(const clip::Paths& paths) {
  Area area(paths.size());
  for (std::size_t i = 0; i < paths.size(); ++i)
    for (const clip::IntPoint& corner : paths[i]) area[i].emplace_back(corner.X, corner.Y);
  return area;
}

Area combined(clip::ClipType how, const Area& a, const Area& b, FillRule rule = FillRule::NonZero) {
  clip::Clipper clipper;
  clipper.AddPaths(pathsOf(a), clip::ptSubject, true);
  clipper.AddPaths(pathsOf(b), clip::ptClip, true);
  clip::Paths result;
  clipper.Execute(how, result, rule == FillRule::NonZero ? clip::pftNonZero : clip::pftEvenOdd);
  return areaOf(result);
}

clip::Paths grown(const clip::Paths& paths, double by) {
  constexpr double mitreLimit = 4;
  clip::ClipperOffset offset(mitreLimit);
  offset.AddPaths(paths, clip::jtMiter, clip::etClosedPolygon);
  clip::Paths result;
  offset.Execute(result, by);
  return result;
}

bool chordsCross(const Curve& first, const Curve& second) {
  const auto parts = [](const Curve& line, const Curve& other) {
    return wedge(line.c - line.a, other.a - line.a) * wedge(line.c - line.a, other.c - line.a) < 0;
  };
  return parts(first, second) && parts(second, first);
}

void checkTangle(std::vector<Curve> curves, Span request) {
  for (Curve& curve : curves)
    if (curve.c.x < curve.a.x) std::swap(curve.a, curve.c);
  std::ranges::sort(curves, {}, [](const Curve& curve) { return curve.a.x; });
  double crossings = 0;
  for (std::size_t i = 0; i < curves.size(); ++i) {
    for (std::size_t j = i + 1; j < curves.size() && curves[j].a.x < curves[i].c.x; ++j)
      crossings += chordsCross(curves[i], curves[j]) ? 1 : 0;
    limits::tangle.check(crossings, request);
  }
}

} // namespace

Regions::Regions(std::vector<Curve> all, Span request) {
  limits::curves.check(static_cast<double>(all.size()), request);
  Box box;
  for (const Curve& curve : all) box = hull(box, curve.box());
  if (box.empty() || maxOf(box.half()) < 1e-20) return;
  centre = box.centre();
  unit = maxOf(box.half()) / gridReach;
  swapsAxes = box.half().x > box.half().y;
  checkTangle(std::move(all), request);
}

Vec2 Regions::onGrid(Vec2 p) const {
  p = glm::round((p - centre) / unit);
  return swapsAxes ? Vec2(p.y, p.x) : p;
}

Vec2 Regions::offGrid(Vec2 p) const { return centre + unit * (swapsAxes ? Vec2(p.y, p.x) : p); }

void Regions::flatten(const Curve& curve, std::vector<glm::ivec2>& corners) {
  corners.emplace_back(glm::round(curve.a));
  if (curve.isStraight()) return;
  const double length = glm::distance(curve.a, curve.c);
  const int chords = 2 + static_cast<int>(std::sqrt(glm::length(curve.bend()) / (4 * stray * length)));
  longestBend = std::max(longestBend, length);
  for (int i = 1; i < chords; ++i) {
    const double t = static_cast<double>(i) / chords;
    sources.try_emplace(keyOf(corners.emplace_back(glm::round(curve.at(t)))), curves.size(), t);
  }
  curves.push_back(curve);
}

Area Regions::filled(const std::vector<Curve>& contours, FillRule rule) {
  constexpr double shortest = 2000;
  Area polygons;
  for (std::size_t i = 0; i < contours.size(); ++i) {
    if (i == 0 || contours[i].a != contours[i - 1].c) polygons.emplace_back();
    for (const Curve& piece :
         gentle({onGrid(contours[i].a), onGrid(contours[i].b), onGrid(contours[i].c)}, shortest))
      flatten(piece, polygons.back());
  }
  return combined(clip::ctUnion, polygons, {}, rule);
}

Area Regions::united(const Area& a, const Area& b) { return combined(clip::ctUnion, a, b); }
Area Regions::intersected(const Area& a, const Area& b) { return combined(clip::ctIntersection, a, b); }
Area Regions::subtracted(const Area& a, const Area& b) { return combined(clip::ctDifference, a, b); }

Area Regions::sealed(const Area& area) const {
  const double reach = std::clamp(1e-3 * longestBend, 1e-5 * gridReach, 6e-4 * gridReach);
  // The filling stays just inside the true edge, whose corners still tell their curves.
  return united(area, areaOf(grown(grown(pathsOf(area), reach), -1.02 * reach)));
}

std::size_t Regions::follow(const std::vector<Vec2>& corners, std::size_t first,
                            std::vector<Curve>& edge) const {
  for (const Vec2 corner : {corners[first + 1], corners[first]}) {
    const auto source = sources.find(keyOf(corner));
    if (source == sources.end()) continue;
    const Curve& curve = curves[source->second.first];
    const auto placeOf = [&](Vec2 p, double near) {
      const double t = curve.nearestFrom(near, p);
      return glm::distance(curve.at(t), p) < slack * glm::distance(curve.a, curve.c) ? std::optional(t)
                                                                                     : std::nullopt;
    };
    const std::optional<double> start = placeOf(corners[first], source->second.second);
    if (!start) continue;
    double end = *start;
    std::size_t last = first;
    for (; last + 1 < corners.size(); ++last) {
      const std::optional<double> next = placeOf(corners[last + 1], end);
      if (!next || (*next - end) * (end - *start) < 0 ||
          !placeOf((corners[last] + corners[last + 1]) / 2.0, end))
        break;
      end = *next;
    }
    if (last == first) continue;
    edge.push_back({corners[first], curve.part(*start, end).b, corners[last]});
    return last;
  }
  edge.push_back(straight(corners[first], corners[first + 1]));
  return first + 1;
}

std::vector<Curve> Regions::edgeOf(const Area& area) const {
  std::vector<Curve> edge;
  for (const std::vector<glm::ivec2>& polygon : area) {
    std::vector<Vec2> corners(polygon.begin(), polygon.end());
    const auto joint =
        std::ranges::find_if(corners, [&](Vec2 corner) { return !sources.contains(keyOf(corner)); });
    std::rotate(corners.begin(), joint, corners.end());
    corners.push_back(corners.front());
    for (std::size_t at = 0; at + 1 < corners.size();) at = follow(corners, at, edge);
  }
  for (Curve& curve : edge) curve = {offGrid(curve.a), offGrid(curve.b), offGrid(curve.c)};
  return edge;
}

} // namespace sdfc
