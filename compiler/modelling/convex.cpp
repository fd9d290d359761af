#include "compiler/modelling/convex.hpp"

#include <algorithm>
#include <queue>
#include <set>

namespace sdfc {
namespace {

/// Doubles hold these whole numbers exactly.
Vec3 acrossFace(const ConvexHull::Face& face) {
  return glm::cross(Vec3(face[1] - face[0]), Vec3(face[2] - face[0]));
}
bool faceSees(const ConvexHull::Face& face, glm::ivec3 point) {
  return glm::dot(acrossFace(face), Vec3(point - face[0])) > 0;
}

} // namespace

ConvexHull::ConvexHull(const std::vector<Vec3>& points, double tolerance) {
  Box box;
  Vec3 mean(0);
  for (const Vec3 p : points) box = hull(box, {p, p}), mean += p / static_cast<double>(points.size());
  corner = box.low;
  unit = glm::max(2.0 * box.half(), 1e-3 * tolerance) / (gridSize - 2.0);
  const auto onGrid = [&](Vec3 p) { return glm::ivec3(glm::round((p - corner) / unit)); };
  middle = onGrid(mean);
  const glm::ivec3 x = middle + glm::ivec3(1, 0, 0), y = middle + glm::ivec3(0, 1, 0),
                   z = middle + glm::ivec3(0, 0, 1);
  faces = {{middle, y, x}, {middle, x, z}, {middle, z, y}, {x, y, z}};

  // The farthest first. A point's distance only falls, so an old one is a bound.
  std::priority_queue<std::pair<double, std::size_t>> waiting;
  for (std::size_t i = 0; i < points.size(); ++i) waiting.emplace(distanceTo(onGrid(points[i])), i);
  while (!waiting.empty()) {
    const std::size_t index = waiting.top().second;
    waiting.pop();
    const double distance = distanceTo(onGrid(points[index]));
    if (distance <= tolerance) continue;
    if (waiting.empty() || distance > 0.98 * waiting.top().first)
      add(onGrid(points[index]));
    else
      waiting.emplace(distance, index);
  }
}

Vec3 ConvexHull::normalOf(const Face& face) const { return glm::normalize(acrossFace(face) / unit); }

Vec3 ConvexHull::nearestOn(const Face& face, Vec3 p) const {
  const Vec3 normal = normalOf(face);
  Vec3 nearest(infinity);
  for (int i = 0; i < 3; ++i) {
    const Vec3 from = placeOf(face.at(i)), edge = placeOf(face.at((i + 1) % 3)) - from;
    const Vec3 foot = from + edge * std::clamp(glm::dot(p - from, edge) / glm::dot(edge, edge), 0.0, 1.0);
    if (glm::dot(glm::cross(edge, p - from), normal) < 0 &&
        glm::distance(foot, p) < glm::distance(nearest, p))
      nearest = foot;
  }
  return nearest.x < infinity ? nearest : p - normal * glm::dot(p - placeOf(face[0]), normal);
}

double ConvexHull::distanceTo(glm::ivec3 point) const {
  double nearest = infinity;
  for (const Face& face : faces)
    if (faceSees(face, point))
      nearest = std::min(nearest, glm::distance(placeOf(point), nearestOn(face, placeOf(point))));
  return nearest < infinity ? nearest : 0;
}

void ConvexHull::add(glm::ivec3 point) {
  const auto keyOf = [](glm::ivec3 a, glm::ivec3 b) { return std::array{a.x, a.y, a.z, b.x, b.y, b.z}; };
  std::set<std::array<int, 6>> rim;
  std::erase_if(faces, [&](const Face& face) {
    if (!faceSees(face, point)) return false;
    for (int i = 0; i < 3; ++i)
      if (rim.erase(keyOf(face.at((i + 1) % 3), face.at(i))) == 0)
        rim.insert(keyOf(face.at(i), face.at((i + 1) % 3)));
    return true;
  });
  for (const auto& edge : rim)
    faces.push_back({glm::ivec3(edge[0], edge[1], edge[2]), glm::ivec3(edge[3], edge[4], edge[5]), point});
}

// Andrew's monotone chain.
Polyline convexOutline(Polyline points) {
  std::ranges::sort(points, {}, [](Vec2 p) { return std::pair(p.x, p.y); });
  Polyline chain;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = chain.size();
    for (const Vec2 p : points) {
      while (chain.size() >= start + 2 &&
             wedge(chain.back() - chain[chain.size() - 2], p - chain.back()) <= 0)
        chain.pop_back();
      chain.push_back(p);
    }
    if (chain.size() > start + 1) chain.pop_back();
    std::ranges::reverse(points);
  }
  return chain;
}

} // namespace sdfc
