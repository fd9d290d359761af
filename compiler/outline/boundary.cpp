#include "compiler/outline/boundary.hpp"

#include "compiler/source/limits.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace sdfc {
namespace {

/// A chord strays this far from its curve, a point this near a curve is on it, and this far aside is off it.
constexpr double stray = 4, touch = 8, aside = 16;

using Corner = std::pair<double, double>;
Corner cornerOf(Vec2 p) { return {p.x, p.y}; }

void addOnGrid(Curve curve, std::vector<Curve>& curves) {
  curve = {glm::round(curve.a), glm::round(curve.b), glm::round(curve.c)};
  curve.b.x = std::clamp(curve.b.x, std::min(curve.a.x, curve.c.x), std::max(curve.a.x, curve.c.x));
  if (curve.a != curve.c) curves.push_back(curve);
}

/// In pieces so mild that a few of Newton's steps find the nearest point.
void addGently(const Curve& curve, std::vector<Curve>& curves) {
  const Vec2 in = curve.b - curve.a, out = curve.c - curve.b;
  const double shorter = std::min(glm::length(in), glm::length(out));
  if (std::abs(wedge(in, out)) <= stray * glm::length(in + out) || glm::length(in + out) < aside)
    return addOnGrid(straight(curve.a, curve.c), curves);
  if (glm::length(curve.bend()) < 1.5 * shorter) return addOnGrid(curve, curves);
  addGently(curve.part(0, 0.5), curves);
  addGently(curve.part(0.5, 1), curves);
}

std::vector<Curve> tamed(const std::vector<Curve>& contours) {
  std::vector<Curve> curves;
  for (const Curve& curve : contours) {
    const bool turnsBack = (curve.b.x - curve.a.x) * (curve.c.x - curve.b.x) < 0;
    const double t = turnsBack ? (curve.a.x - curve.b.x) / curve.bend().x : 1;
    addGently(curve.part(0, t), curves);
    if (turnsBack) addGently(curve.part(t, 1), curves);
  }
  return curves;
}

/// Where a curve is to be cut: the point at each of some parameters.
using Cuts = std::map<double, Vec2>;

struct Chord {
  Vec2 from, along;
  double start, step;
};

std::vector<Chord> chordsOf(const Curve& curve) {
  const int count = 1 + static_cast<int>(std::sqrt(glm::length(curve.bend()) / (4 * stray)));
  std::vector<Chord> chords(count);
  for (int i = 0; i < count; ++i) {
    const double start = static_cast<double>(i) / count;
    chords[i] = {curve.at(start), curve.at((i + 1.0) / count) - curve.at(start), start, 1.0 / count};
  }
  return chords;
}

void cutAtEnds(const std::vector<Chord>& chords, const Curve& other, Cuts& cuts) {
  for (const Vec2 end : {other.a, other.c})
    for (const Chord& chord : chords) {
      const double t =
          std::clamp(glm::dot(end - chord.from, chord.along) / glm::dot(chord.along, chord.along), 0.0, 1.0);
      if (glm::distance(chord.from + t * chord.along, end) < touch)
        cuts.try_emplace(chord.start + t * chord.step, end);
    }
}

void cutAtCrossings(const std::vector<Chord>& first, const std::vector<Chord>& second, Cuts& ofFirst,
                    Cuts& ofSecond) {
  for (const Chord& a : first)
    for (const Chord& b : second) {
      const double area = wedge(a.along, b.along);
      if (area == 0) continue;
      const double s = wedge(b.from - a.from, b.along) / area, t = wedge(b.from - a.from, a.along) / area;
      if (std::min(s, t) < 0 || std::max(s, t) > 1) continue;
      ofFirst.try_emplace(a.start + s * a.step, a.from + s * a.along);
      ofSecond.try_emplace(b.start + t * b.step, a.from + s * a.along);
    }
}

/// Cut wherever one meets another.
std::vector<Curve> separated(std::vector<Curve> curves, Span request) {
  std::ranges::stable_sort(curves, {}, [](const Curve& curve) { return curve.box().low.x; });
  std::vector<std::vector<Chord>> chords(curves.size());
  std::ranges::transform(curves, chords.begin(), chordsOf);
  std::vector<Cuts> cuts(curves.size());
  double work = 0;
  for (std::size_t i = 0; i < curves.size(); ++i) {
    const Box near = curves[i].box().grown(touch);
    for (std::size_t j = i + 1; j < curves.size() && curves[j].box().low.x <= near.high.x; ++j) {
      if (overlap(near, curves[j].box()).empty()) continue;
      limits::tangle.check(work += 500 + static_cast<double>(chords[i].size() * chords[j].size()), request);
      cutAtEnds(chords[i], curves[j], cuts[i]);
      cutAtEnds(chords[j], curves[i], cuts[j]);
      if (curves[i].b != curves[j].b) cutAtCrossings(chords[i], chords[j], cuts[i], cuts[j]);
    }
  }
  std::vector<Curve> pieces;
  for (std::size_t i = 0; i < curves.size(); ++i) {
    double start = 0;
    Vec2 from = curves[i].a;
    for (const auto& [t, point] : cuts[i]) {
      if (std::min(glm::distance(point, from), glm::distance(point, curves[i].c)) < touch) continue;
      addOnGrid({from, curves[i].part(start, t).b, point}, pieces);
      start = t;
      from = point;
    }
    addOnGrid({from, curves[i].part(start, 1).b, curves[i].c}, pieces);
  }
  limits::curves.check(static_cast<double>(pieces.size()), request);
  return pieces;
}

bool isFilled(const std::vector<Curve>& curves, FillRule rule, Vec2 p) {
  int winding = 0;
  for (const Curve& curve : curves)
    if ((curve.a.x <= p.x) != (curve.c.x <= p.x) && curve.heightAt(p.x) > p.y)
      winding += curve.a.x <= p.x ? 1 : -1;
  return rule == FillRule::NonZero ? winding != 0 : winding % 2 != 0;
}

/// Rounding leaves gaps of a few units, and a ray through one would count wrongly.
void closeGaps(std::vector<Curve>& curves) {
  std::set<Corner> loose;
  for (const Curve& curve : curves)
    for (const Vec2 end : {curve.a, curve.c})
      if (!loose.erase(cornerOf(end))) loose.insert(cornerOf(end));
  while (!loose.empty()) {
    const Vec2 from(loose.begin()->first, loose.begin()->second);
    loose.erase(loose.begin());
    const auto nearest = std::ranges::min_element(
        loose, {}, [&](const Corner& end) { return glm::distance(from, Vec2(end.first, end.second)); });
    addOnGrid(straight(from, {nearest->first, nearest->second}), curves);
    loose.erase(nearest);
  }
}

} // namespace

std::vector<Curve> boundaryOf(const std::vector<Curve>& contours, FillRule rule, Span request) {
  const std::vector<Curve> whole = tamed(contours);
  limits::curves.check(static_cast<double>(whole.size()), request);
  std::vector<Curve> edge;
  for (const Curve& piece : separated(whole, request)) {
    const Vec2 along = glm::normalize(piece.c - piece.a), middle = piece.at(0.5),
               off = aside * Vec2(-along.y, along.x);
    if (isFilled(whole, rule, middle + off) == isFilled(whole, rule, middle - off)) continue;
    const auto isSame = [&](const Curve& kept) {
      return glm::distance(kept.at(0.5), middle) < aside &&
             std::min(glm::distance(kept.a, piece.a), glm::distance(kept.a, piece.c)) < aside;
    };
    if (std::ranges::none_of(edge, isSame)) edge.push_back(piece);
  }
  closeGaps(edge);
  return edge;
}

} // namespace sdfc
