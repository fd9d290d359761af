#pragma once
// Curves as a shader keeps them: on a grid of 21 bits, under a tree of boxes. curves.glsl reads the words.

#include "compiler/outline/pen.hpp"

#include <cstdint>
#include <functional>
#include <span>
#include <string>

namespace sdfc {

struct CurveGrid {
  /// One that holds the box.
  explicit CurveGrid(const Box& box);

  Vec2 placeOf(Vec2 p) const { return (p - corner) / unit; }
  Curve placeOf(const Curve& curve) const { return {placeOf(curve.a), placeOf(curve.b), placeOf(curve.c)}; }
  Box inSpace(const Box& box) const {
    return {box.low * unit + Vec3(corner, 0), box.high * unit + Vec3(corner, 0)};
  }
  /// The GLSL constants `outlineCorner` and `outlineUnit`.
  std::string constants() const;

  Vec2 corner;
  double unit;
};

/// The curves of an edge on the grid, in pieces that turn gently and never back along X.
std::vector<Curve> edgeOnGrid(const std::vector<Curve>& edge, const CurveGrid& grid);

/// In the order of a heap: node 1 is the root, and the last half of the nodes are the curves.
class CurveTree {
public:
  /// There must be at least one, with whole coordinates.
  explicit CurveTree(const std::vector<Curve>& given);

  std::size_t firstLeaf() const { return curves.size(); }
  const Box& box() const { return boxes[1]; }
  /// Four for each node: an inner one has its children's boxes.
  std::vector<std::uint32_t> words() const;
  static std::array<std::uint32_t, 2> wordsOf(const Box& box);

  /// For the curves of an edge. It is negative inside.
  double distanceTo(Vec2 p) const;
  /// Visits the leaves under the boxes that are wanted, nearer ones first.
  void walk(Vec2 p, const std::function<bool(const Box&)>& wants,
            const std::function<void(std::size_t leaf)>& visit) const;

  /// For each leaf: its curve, and where that stood among the given ones.
  std::vector<Curve> curves;
  std::vector<std::size_t> numbers;

private:
  std::size_t leavesUnder(std::size_t node) const;
  void build(std::size_t node, const std::vector<Curve>& given, std::span<std::size_t> under);
  void walk(std::size_t node, Vec2 p, const auto& wants, const auto& visit) const;

  std::vector<Box> boxes;
};

} // namespace sdfc
