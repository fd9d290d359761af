#include "compiler/outline/filled.hpp"

#include "compiler/glsl/files.hpp"
#include "compiler/glsl/print.hpp"

#include <algorithm>
#include <memory>

namespace sdfc {
namespace {

/// A curve's coordinates have 21 bits, and a box's have the top 16 of those.
constexpr double gridSide = (1 << 21) - 64, boxUnit = 32;

/// A tree of boxes in the order of a heap: node 1 is the root, and the last half of the nodes are the curves.
class CurveTree {
public:
  explicit CurveTree(std::vector<Curve> edge) : curves(edge.size()), boxes(2 * edge.size()) {
    build(1, edge);
  }

  std::size_t firstLeaf() const { return curves.size(); }
  const Box& box() const { return boxes[1]; }

  double distanceTo(Vec2 p) const {
    Search search{p};
    visit(1, search);
    return search.isInside ? -search.nearest : search.nearest;
  }

  /// Four for each node: an inner one has its children's boxes.
  std::vector<std::uint32_t> words() const {
    std::vector<std::uint32_t> all;
    for (std::size_t node = 2; node < boxes.size(); ++node) {
      const glm::uvec2 low(boxes[node].low / boxUnit), high(glm::ceil(boxes[node].high / boxUnit));
      all.insert(all.end(), {low.x << 16 | high.x, low.y << 16 | high.y});
    }
    for (const Curve& curve : curves) {
      const glm::uvec3 x(curve.a.x, curve.b.x, curve.c.x), y(curve.a.y, curve.b.y, curve.c.y);
      const glm::uvec3 top = x << 11U | y >> 10U, rest = y & 1023U;
      all.insert(all.end(), {top.x, top.y, top.z, rest.x | rest.y << 10 | rest.z << 20});
    }
    return all;
  }

private:
  struct Search {
    Vec2 p;
    double nearest = infinity;
    bool isInside = false;
  };

  std::size_t leavesUnder(std::size_t node) const {
    return node >= firstLeaf() ? 1 : leavesUnder(2 * node) + leavesUnder(2 * node + 1);
  }

  void build(std::size_t node, std::span<Curve> under) {
    for (const Curve& curve : under) boxes[node] = hull(boxes[node], curve.box());
    if (node >= firstLeaf()) {
      curves[node - firstLeaf()] = under[0];
      return;
    }
    // The cut goes along whichever axis leaves the smaller boxes.
    const std::size_t left = leavesUnder(2 * node);
    const auto sortAlong = [&](int axis) {
      std::ranges::stable_sort(under, {}, [&](const Curve& curve) { return curve.box().centre()[axis]; });
      std::array<Box, 2> halves;
      for (std::size_t i = 0; i < under.size(); ++i)
        halves[i < left] = hull(halves[i < left], under[i].box());
      return glm::dot(halves[0].half() + halves[1].half(), Vec3(1, 1, 0));
    };
    const double alongX = sortAlong(0);
    if (alongX <= sortAlong(1)) sortAlong(0);
    build(2 * node, under.first(left));
    build(2 * node + 1, under.subspan(left));
  }

  void visit(std::size_t node, Search& search) const {
    const Vec2 p = search.p;
    const Box& box = boxes[node];
    const bool isAbove = box.low.x <= p.x && p.x <= box.high.x && p.y <= box.high.y;
    if (!isAbove && box.distanceTo(Vec3(p, 0)) >= search.nearest) return;
    if (node < firstLeaf()) {
      const std::size_t nearer =
          2 * node + (boxes[2 * node + 1].distanceTo(Vec3(p, 0)) < boxes[2 * node].distanceTo(Vec3(p, 0)));
      visit(nearer, search);
      return visit(nearer ^ 1, search);
    }
    const Curve& curve = curves[node - firstLeaf()];
    for (double t : {0.0, 1.0}) {
      for (int i = 0; i < 8; ++i) {
        const Vec2 to = curve.at(t) - p, speed = curve.b - curve.a + t * curve.bend();
        t = std::clamp(t - glm::dot(to, speed) /
                               std::max(2 * glm::dot(speed, speed) + glm::dot(to, curve.bend()), 1e-9),
                       0.0, 1.0);
      }
      search.nearest = std::min(search.nearest, glm::distance(curve.at(t), p));
    }
    search.isInside ^= (curve.a.x <= p.x) != (curve.c.x <= p.x) && curve.heightAt(p.x) > p.y;
  }

  std::vector<Curve> curves;
  std::vector<Box> boxes;
};

} // namespace

std::optional<Primitive> filled(std::vector<Curve> contours, FillRule rule, const std::string& name,
                                const std::string& function, Span request) {
  Box all;
  for (const Curve& curve : contours) all = hull(all, curve.box());
  if (all.empty() || maxOf(all.half()) < 1e-20) return {};
  // The shader has these as floats.
  const double unit = static_cast<float>(2 * maxOf(all.half()) / gridSide);
  const Vec2 corner = glm::vec2(all.low);
  for (Curve& curve : contours)
    for (Vec2* point : {&curve.a, &curve.b, &curve.c}) *point = (*point - Vec2(all.low)) / unit;
  std::vector<Curve> edge = boundaryOf(contours, rule, request);
  if (edge.empty()) return {};

  const auto tree = std::make_shared<const CurveTree>(std::move(edge));
  const Box box{tree->box().low * unit + Vec3(corner, 0), tree->box().high * unit + Vec3(corner, 0)};
  const std::string code =
      printConstant("outlineCorner", call("vec2", {corner.x, corner.y})) +
      printConstant("outlineUnit", unit) +
      printConstant("outlineFirstLeaf", integer(static_cast<std::int64_t>(tree->firstLeaf()))) +
      withSwitches("outline/outline.glsl", {});
  return Primitive{
      .name = name,
      .dimensions = 2,
      .function = function,
      .definitions = withStem(code, "outline", function),
      .words = tree->words(),
      .wordsEach = 4,
      .evaluate = [=](Vec3 p,
                      std::span<const Vec4>) { return unit * tree->distanceTo((Vec2(p) - corner) / unit); },
      .bounds = [box](std::span<const ArgumentRange>,
                      double level) { return box.grown(Vec3(level, level, 0)); },
      .cost = 900,
      .isExact = true};
}

} // namespace sdfc
