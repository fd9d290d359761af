#include "compiler/modelling/polytope.hpp"

#include "compiler/glsl/files.hpp"
#include "compiler/glsl/print.hpp"

#include <algorithm>
#include <memory>

namespace sdfc {
namespace {

/// The faces under a tree of boxes, in the order of a heap. polytope.glsl does the same.
class FaceTree {
public:
  explicit FaceTree(ConvexHull given)
      : solid(std::move(given)), leaves(solid.faces.size()), boxes(2 * leaves.size()) {
    build(1, solid.faces);
    for (const Face& face : leaves) centre += solid.placeOf(face[0]) / static_cast<double>(leaves.size());
    for (const Face& face : leaves) {
      const Vec3 normal = solid.normalOf(face);
      double width = 0;
      for (const Face& other : leaves)
        for (const glm::ivec3 point : other)
          width = std::max(width, glm::dot(solid.placeOf(face[0]) - solid.placeOf(point), normal));
      depth = std::min(depth, 0.51 * width);
    }
  }

  double distanceTo(Vec3 p) const {
    Vec3 nearest(infinity);
    search(1, p, nearest);
    const double distance = glm::distance(p, nearest);
    return distance < depth && glm::dot(p - nearest, nearest - centre) < 0 ? -distance : distance;
  }

  Box boxOf(std::size_t node) const {
    return {solid.placeOf(boxes[node].low), solid.placeOf(boxes[node].high)};
  }

  std::vector<std::uint32_t> words() const {
    std::vector<std::uint32_t> all;
    for (std::size_t node = 2; node < boxes.size(); ++node)
      for (const glm::uvec3 end : {glm::uvec3(boxes[node].low) / 16U, glm::uvec3(boxes[node].high) / 16U})
        all.push_back(end.x | end.y << 10 | end.z << 20);
    for (const Face& face : leaves) {
      std::uint32_t rest = 0;
      for (int i = 0; i < 3; ++i) {
        const glm::uvec3 point(face.at(i));
        all.push_back(point.x << 18 | point.y << 4 | point.z >> 10);
        rest |= (point.z & 1023) << 10 * i;
      }
      all.push_back(rest);
    }
    return all;
  }

  ConvexHull solid;
  Vec3 centre{0};
  /// No point lies deeper.
  double depth = infinity;

private:
  using Face = ConvexHull::Face;

  std::size_t leavesUnder(std::size_t node) const {
    return node >= leaves.size() ? 1 : leavesUnder(2 * node) + leavesUnder(2 * node + 1);
  }

  void build(std::size_t node, std::span<Face> faces) {
    Box middles;
    const auto middleOf = [&](const Face& face) { return Vec3(face[0] + face[1] + face[2]) * solid.unit; };
    for (const Face& face : faces) {
      for (const Vec3 point : face) boxes[node] = hull(boxes[node], {point, point});
      middles = hull(middles, {middleOf(face), middleOf(face)});
    }
    if (node >= leaves.size()) return void(leaves[node - leaves.size()] = faces[0]);
    const Vec3 half = middles.half();
    const int axis = half.x == maxOf(half) ? 0 : half.y == maxOf(half) ? 1 : 2;
    std::ranges::stable_sort(faces, {}, [&](const Face& face) { return middleOf(face)[axis]; });
    build(2 * node, faces.first(leavesUnder(2 * node)));
    build(2 * node + 1, faces.last(leavesUnder(2 * node + 1)));
  }

  void search(std::size_t node, Vec3 p, Vec3& nearest) const {
    if (node >= leaves.size()) {
      if (const Vec3 own = solid.nearestOn(leaves[node - leaves.size()], p);
          glm::distance(own, p) < glm::distance(nearest, p))
        nearest = own;
      return;
    }
    const std::array away{boxOf(2 * node).distanceTo(p), boxOf(2 * node + 1).distanceTo(p)};
    const std::size_t first = away[1] < away[0] ? 1 : 0;
    for (const std::size_t side : {first, 1 - first})
      if (away.at(side) < glm::distance(nearest, p)) search(2 * node + side, p, nearest);
  }

  std::vector<Face> leaves;
  std::vector<Box> boxes;
};

} // namespace

Primitive polytope(ConvexHull solid, const std::string& function) {
  const auto tree = std::make_shared<const FaceTree>(std::move(solid));
  const auto vector = [](std::string_view name, Vec3 value) {
    return printConstant(std::string(name), Numbers{{value, 0}, 3});
  };
  const std::string code = vector("polytopeCorner", tree->solid.corner) +
                           vector("polytopeUnit", tree->solid.unit) +
                           vector("polytopeCentre", tree->centre - tree->solid.corner) +
                           printConstant("polytopeDepth", tree->depth) +
                           printConstant("polytopeFirstLeaf", integer(std::ssize(tree->solid.faces))) +
                           withSwitches("modelling/polytope.glsl", {});
  return {.name = "hull",
          .function = function,
          .definitions = withStem(code, "polytope", function),
          .words = tree->words(),
          .wordsEach = 4,
          .evaluate = [=](Vec3 p, std::span<const Vec4>) { return tree->distanceTo(p); },
          .bounds = [box = tree->boxOf(1)](std::span<const ArgumentRange>,
                                           double level) { return box.grown(level); },
          .cost = 1200,
          .isExact = true,
          .isConvex = true};
}

} // namespace sdfc
