#include "compiler/mesh/export/clashes.hpp"

#include "compiler/mesh/parallel.hpp"

#include <algorithm>
#include <bit>

namespace sdfc {
namespace {

using Corners = std::array<Vec3, 3>;

/// The side of a plane through the origin, or 0 where rounding could decide it.
inline int sideOf(Vec3 normal, Vec3 p) {
  const double height = glm::dot(normal, p), doubt = 1e-14 * glm::dot(glm::abs(normal), glm::abs(p));
  return height > doubt ? 1 : height < -doubt ? -1 : 0;
}

inline Vec3 normalOf(const Corners& t) { return glm::cross(t[1] - t[0], t[2] - t[0]); }

bool lineMeets(Vec3 from, Vec3 to, const Corners& t) {
  int least = 0, most = 0;
  for (int i = 0; i < 3; ++i) {
    const int side = sideOf(glm::cross(t[i] - from, t[(i + 1) % 3] - from), to - from);
    least = std::min(least, side);
    most = std::max(most, side);
  }
  return least * most == 0;
}

/// For triangles in one plane.
bool isBeyondAnEdge(const Corners& other, const Corners& t) {
  for (int i = 0; i < 3; ++i) {
    const Vec3 outward = glm::cross(t[(i + 1) % 3] - t[i], normalOf(t));
    if (std::ranges::all_of(other, [&](Vec3 p) { return sideOf(outward, p - t[i]) >= 0; })) return true;
  }
  return false;
}

/// With `first` at 1, both triangles start at a corner that they share.
bool meet(const Corners& a, const Corners& b, int first) {
  const std::array<const Corners*, 2> both{&a, &b};
  std::array<std::array<int, 3>, 2> sides{};
  for (int which = 0; which < 2; ++which) {
    const Corners &own = *both[which], &other = *both[1 - which];
    const Vec3 normal = normalOf(other);
    int sum = 0;
    for (int i = first; i < 3; ++i) sum += sides[which][i] = sideOf(normal, own[i] - other[0]);
    if (std::abs(sum) == 3 - first) return false;
    // A flat part of a surface can overlap itself only where some of it is turned over.
    if (sides[which] == std::array{0, 0, 0})
      return glm::dot(normal, normalOf(own)) < 0 && !isBeyondAnEdge(a, b) && !isBeyondAnEdge(b, a);
  }
  for (int which = 0; which < 2; ++which)
    for (int i = first; i < 3 - first; ++i)
      if (const int next = (i + 1) % 3; sides[which][i] != sides[which][next] &&
                                        lineMeets((*both[which])[i], (*both[which])[next], *both[1 - which]))
        return true;
  return false;
}

bool clash(std::span<const glm::vec3> vertices, glm::uvec3 a, glm::uvec3 b) {
  int shared = 0, inA = 0, inB = 0;
  for (int i = 0; i < 3; ++i)
    for (int j = 0; j < 3; ++j)
      if (a[i] == b[j]) {
        ++shared;
        inA = i;
        inB = j;
      }
  const auto from = [&](glm::uvec3 t, int i) {
    return Corners{vertices[t[i]], vertices[t[(i + 1) % 3]], vertices[t[(i + 2) % 3]]};
  };
  if (shared < 2) return meet(from(a, inA), from(b, inB), shared);
  const Vec3 first = normalOf(from(a, 0)), second = normalOf(from(b, 0));
  const double along = glm::dot(first, second);
  return along < 0 && along * along > 0.99999 * glm::dot(first, first) * glm::dot(second, second);
}

struct FloatBox {
  glm::vec3 low, high;

  bool meets(const FloatBox& o) const {
    // With no branches, which would be hard to predict.
    const glm::vec3 gap = glm::max(low, o.low) - glm::min(high, o.high);
    return glm::max(gap.x, glm::max(gap.y, gap.z)) <= 0;
  }
  FloatBox with(const FloatBox& o) const { return {glm::min(low, o.low), glm::max(high, o.high)}; }
};

/// Ten bits, each with two zeros after it.
std::uint32_t spread(std::uint32_t bits) {
  bits = (bits | bits << 16) & 0x030000ffU;
  bits = (bits | bits << 8) & 0x0300f00fU;
  bits = (bits | bits << 4) & 0x030c30c3U;
  return (bits | bits << 2) & 0x09249249U;
}

/// A tree of boxes over the triangles in Morton's order, which is walked against itself.
class ClashSearch {
public:
  ClashSearch(std::span<const glm::vec3> places, std::span<const glm::uvec3> faces,
              std::span<const char> isSuspect)
      : vertices(places), triangles(faces) {
    FloatBox all = boxOf(triangles[0]);
    for (const glm::uvec3 triangle : triangles) all = all.with(boxOf(triangle));
    const double scale = 1023 / std::max(maxOf(Vec3(all.high) - Vec3(all.low)), 1e-300);
    keys.resize(triangles.size());
    for (std::size_t t = 0; t < triangles.size(); ++t) {
      const FloatBox box = boxOf(triangles[t]);
      const glm::uvec3 at(((Vec3(box.low) + Vec3(box.high)) / 2.0 - Vec3(all.low)) * scale);
      keys[t] = std::uint64_t{spread(at.x) | spread(at.y) << 1 | spread(at.z) << 2} << 32 | t;
    }
    std::ranges::sort(keys);
    items.reserve(keys.size());
    for (const std::uint64_t key : keys) {
      const auto t = static_cast<std::uint32_t>(key);
      items.push_back({boxOf(triangles[t]), triangles[t], isSuspect.empty() || isSuspect[t] != 0});
    }
    nodes.reserve(keys.size() / 2);
    build(0, static_cast<std::uint32_t>(keys.size()));
  }

  std::vector<std::uint32_t> run() const {
    std::vector<glm::uvec2> tasks;
    walk(0, 0, 4096, [&](std::uint32_t a, std::uint32_t b) { tasks.emplace_back(a, b); });
    std::vector<std::vector<std::uint32_t>> found(workerCount());
    inParallel(tasks.size(), [&](std::size_t task, std::size_t worker) {
      walk(tasks[task].x, tasks[task].y, leafSize,
           [&](std::uint32_t a, std::uint32_t b) { tryLeaves(nodes[a], nodes[b], found[worker]); });
    });
    std::vector<std::uint32_t> all;
    for (const std::vector<std::uint32_t>& part : found) all.insert(all.end(), part.begin(), part.end());
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
  }

private:
  static constexpr std::uint32_t leafSize = 8;
  struct Item {
    FloatBox box;
    glm::uvec3 triangle;
    bool isSuspect;
  };
  /// Its first child is the next node.
  struct Branch {
    FloatBox box;
    std::uint32_t first, count, second;
    bool holdsSuspect;
  };

  FloatBox boxOf(glm::uvec3 t) const {
    const glm::vec3 a = vertices[t.x], b = vertices[t.y], c = vertices[t.z];
    return {glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))};
  }

  std::uint32_t build(std::uint32_t first, std::uint32_t end) {
    const auto index = static_cast<std::uint32_t>(nodes.size());
    Branch node{items[first].box, first, end - first, 0, false};
    nodes.push_back(node);
    if (node.count <= leafSize) {
      for (const Item& item : std::span(items).subspan(first, node.count)) {
        node.box = node.box.with(item.box);
        node.holdsSuspect |= item.isSuspect;
      }
    } else {
      const std::uint64_t bit = std::bit_floor(keys[first] ^ keys[end - 1]);
      const auto middle = static_cast<std::uint32_t>(
          std::partition_point(keys.data() + first, keys.data() + end,
                               [bit](std::uint64_t key) { return (key & bit) == 0; }) -
          keys.data());
      build(first, middle);
      node.second = build(middle, end);
      node.box = nodes[index + 1].box.with(nodes[node.second].box);
      node.holdsSuspect = nodes[index + 1].holdsSuspect || nodes[node.second].holdsSuspect;
    }
    nodes[index] = node;
    return index;
  }

  /// Visits the pairs of nodes that meet, as soon as neither holds more than `most` triangles.
  void walk(std::uint32_t a, std::uint32_t b, std::uint32_t most, const auto& visit) const {
    if (!(nodes[a].holdsSuspect || nodes[b].holdsSuspect) || !nodes[a].box.meets(nodes[b].box)) return;
    if (nodes[a].count < nodes[b].count) std::swap(a, b);
    if (nodes[a].count <= most) return visit(a, b);
    const std::uint32_t left = a + 1, right = nodes[a].second;
    if (a == b) walk(left, right, most, visit);
    walk(left, a == b ? left : b, most, visit);
    walk(right, a == b ? right : b, most, visit);
  }

  void tryLeaves(const Branch& a, const Branch& b, std::vector<std::uint32_t>& found) const {
    for (std::uint32_t i = a.first; i < a.first + a.count; ++i) {
      const Item& own = items[i];
      if (!own.box.meets(b.box)) continue;
      const glm::uvec3 t = own.triangle;
      if (&a == &b && normalOf({vertices[t.x], vertices[t.y], vertices[t.z]}) == Vec3(0))
        found.push_back(static_cast<std::uint32_t>(keys[i]));
      for (std::uint32_t j = &a == &b ? i + 1 : b.first; j < b.first + b.count; ++j)
        if ((own.isSuspect || items[j].isSuspect) && own.box.meets(items[j].box) &&
            clash(vertices, t, items[j].triangle))
          found.insert(found.end(),
                       {static_cast<std::uint32_t>(keys[i]), static_cast<std::uint32_t>(keys[j])});
    }
  }

  std::span<const glm::vec3> vertices;
  std::span<const glm::uvec3> triangles;
  /// A Morton code above a triangle's number.
  std::vector<std::uint64_t> keys;
  std::vector<Item> items;
  std::vector<Branch> nodes;
};

} // namespace

std::vector<std::uint32_t> clashingTriangles(std::span<const glm::vec3> vertices,
                                             std::span<const glm::uvec3> triangles,
                                             std::span<const char> isSuspect) {
  if (triangles.empty()) return {};
  return ClashSearch(vertices, triangles, isSuspect).run();
}

} // namespace sdfc
