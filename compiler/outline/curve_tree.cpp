#include "compiler/outline/curve_tree.hpp"

#include "compiler/glsl/print.hpp"

#include <algorithm>
#include <numeric>

namespace sdfc {
namespace {

/// A curve's coordinates have 21 bits, and a box's have the top 16 of those.
constexpr double gridSide = (1 << 21) - 64, boxUnit = 32;

} // namespace

// The shader has these as floats.
CurveGrid::CurveGrid(const Box& box)
    : corner(glm::vec2(box.low)),
      unit(static_cast<float>(std::max(2 * maxOf(box.half()), 1e-20) / gridSide)) {
  for (int i = 0; i < 2; ++i)
    if (corner[i] > box.low[i])
      corner[i] = std::nextafter(static_cast<float>(corner[i]), -std::numeric_limits<float>::max());
  const Vec2 reach = Vec2(box.high) - corner;
  if (std::max(reach.x, reach.y) > (gridSide + 16) * unit)
    unit = static_cast<float>(std::max(reach.x, reach.y) / gridSide);
}

std::string CurveGrid::constants() const {
  return printConstant("outlineCorner", call("vec2", {corner.x, corner.y})) +
         printConstant("outlineUnit", unit);
}

std::vector<Curve> edgeOnGrid(const std::vector<Curve>& edge, const CurveGrid& grid) {
  std::vector<Curve> pieces;
  const auto add = [&](const Curve& curve) {
    for (Curve piece : gentle(curve, 16)) {
      piece = {glm::round(piece.a), glm::round(piece.b), glm::round(piece.c)};
      piece.b.x = std::clamp(piece.b.x, std::min(piece.a.x, piece.c.x), std::max(piece.a.x, piece.c.x));
      if (piece.a != piece.c) pieces.push_back(piece);
    }
  };
  for (const Curve& given : edge) {
    const Curve curve = grid.placeOf(given);
    const double t = (curve.a.x - curve.b.x) / curve.bend().x;
    // Where it turns back by less than a unit, moving its control point mends that.
    if (t > 0 && t < 1 && std::min(t * t, (1 - t) * (1 - t)) * std::abs(curve.bend().x) > 0.01) {
      add(curve.part(0, t));
      add(curve.part(t, 1));
    } else {
      add(curve);
    }
  }
  return pieces;
}

CurveTree::CurveTree(const std::vector<Curve>& given)
    : curves(given.size()), numbers(given.size()), boxes(2 * given.size()) {
  std::vector<std::size_t> all(given.size());
  std::iota(all.begin(), all.end(), 0);
  build(1, given, all);
}

std::size_t CurveTree::leavesUnder(std::size_t node) const {
  return node >= firstLeaf() ? 1 : leavesUnder(2 * node) + leavesUnder(2 * node + 1);
}

void CurveTree::build(std::size_t node, const std::vector<Curve>& given, std::span<std::size_t> under) {
  for (const std::size_t number : under) boxes[node] = hull(boxes[node], given[number].box());
  if (node >= firstLeaf()) {
    curves[node - firstLeaf()] = given[numbers[node - firstLeaf()] = under[0]];
    return;
  }
  // The cut goes along whichever axis leaves the smaller boxes.
  const std::size_t left = leavesUnder(2 * node);
  const auto sortAlong = [&](int axis) {
    std::ranges::stable_sort(under, {},
                             [&](std::size_t number) { return given[number].box().centre()[axis]; });
    std::array<Box, 2> halves;
    for (std::size_t i = 0; i < under.size(); ++i)
      halves[i < left] = hull(halves[i < left], given[under[i]].box());
    return glm::dot(halves[0].half() + halves[1].half(), Vec3(1, 1, 0));
  };
  const double alongX = sortAlong(0);
  if (alongX <= sortAlong(1)) sortAlong(0);
  build(2 * node, given, under.first(left));
  build(2 * node + 1, given, under.subspan(left));
}

std::array<std::uint32_t, 2> CurveTree::wordsOf(const Box& box) {
  const glm::uvec2 low(box.low / boxUnit), high(glm::ceil(box.high / boxUnit));
  return {low.x << 16 | high.x, low.y << 16 | high.y};
}

std::vector<std::uint32_t> CurveTree::words() const {
  std::vector<std::uint32_t> all;
  for (const Box& box : std::span(boxes).subspan(2)) std::ranges::copy(wordsOf(box), std::back_inserter(all));
  for (const Curve& curve : curves) {
    const glm::uvec3 x(curve.a.x, curve.b.x, curve.c.x), y(curve.a.y, curve.b.y, curve.c.y);
    const glm::uvec3 top = x << 11U | y >> 10U, rest = y & 1023U;
    all.insert(all.end(), {top.x, top.y, top.z, rest.x | rest.y << 10 | rest.z << 20});
  }
  return all;
}

void CurveTree::walk(std::size_t node, Vec2 p, const auto& wants, const auto& visit) const {
  if (!wants(boxes[node])) return;
  if (node >= firstLeaf()) return visit(node - firstLeaf());
  const std::size_t nearer =
      2 * node + (boxes[2 * node + 1].distanceTo(Vec3(p, 0)) < boxes[2 * node].distanceTo(Vec3(p, 0)));
  walk(nearer, p, wants, visit);
  walk(nearer ^ 1, p, wants, visit);
}

void CurveTree::walk(Vec2 p, const std::function<bool(const Box&)>& wants,
                     const std::function<void(std::size_t)>& visit) const {
  walk(1, p, wants, visit);
}

double CurveTree::distanceTo(Vec2 p) const {
  double nearest = infinity;
  bool isInside = false;
  const auto wants = [&](const Box& box) {
    return (box.low.x <= p.x && p.x <= box.high.x && p.y <= box.high.y) ||
           box.distanceTo(Vec3(p, 0)) < nearest;
  };
  walk(1, p, wants, [&](std::size_t leaf) {
    const Curve& curve = curves[leaf];
    for (const double t : {0.0, 1.0})
      nearest = std::min(nearest, glm::distance(curve.at(curve.nearestFrom(t, p)), p));
    isInside ^= (curve.a.x <= p.x) != (curve.c.x <= p.x) && curve.heightAt(p.x) > p.y;
  });
  return isInside ? -nearest : nearest;
}

} // namespace sdfc
