#include "compiler/mesh/import/nearest.hpp"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <algorithm>
#include <cmath>
#include <cstring>
#include <stdexcept>

namespace sdfc {
namespace {

float squared(glm::vec3 v) { return glm::dot(v, v); }

/// For a triangle whose corners are relative to the point.
float squaredDistance(glm::vec3 a, glm::vec3 b, glm::vec3 c) {
  const glm::vec3 normal = glm::cross(b - a, c - a);
  const std::array<glm::vec3, 4> loop{a, b, c, a};
  float toEdges = std::numeric_limits<float>::infinity();
  for (int i = 0; i < 3; ++i) {
    const glm::vec3 from = loop[i], along = loop[i + 1] - from;
    if (glm::dot(glm::cross(from, along), normal) > 0) continue;
    const float t = std::clamp(-glm::dot(from, along) / std::max(squared(along), 1e-30F), 0.0F, 1.0F);
    toEdges = std::min(toEdges, squared(from + t * along));
  }
  if (std::isfinite(toEdges)) return toEdges;
  const double height = glm::dot(a, normal);
  return static_cast<float>(height * height / glm::dot(Vec3(normal), Vec3(normal)));
}

struct Search {
  const std::array<glm::vec3, 3>* triangles;
  glm::vec3 point;
  float leastSquared;
};

bool tryTriangle(RTCPointQueryFunctionArguments* arguments) {
  Search& search = *static_cast<Search*>(arguments->userPtr);
  const auto& [a, b, c] = search.triangles[arguments->primID];
  const float found = squaredDistance(a - search.point, b - search.point, c - search.point);
  if (!(found < search.leastSquared)) return false;
  search.leastSquared = found;
  // The allowance keeps rounding from making the result depend on the order of the search.
  arguments->query->radius = std::sqrt(found) * 1.0001F + 1e-4F;
  return true;
}

/// Set while this thread counts a ray's crossings.
thread_local int* tally = nullptr;

void countHit(const RTCFilterFunctionNArguments* arguments) {
  if (!tally) return;
  const auto& ray = *reinterpret_cast<const RTCRay*>(arguments->ray);
  const auto& hit = *reinterpret_cast<const RTCHit*>(arguments->hit);
  *tally += ray.dir_x * hit.Ng_x + ray.dir_y * hit.Ng_y + ray.dir_z * hit.Ng_z > 0 ? 1 : -1;
  arguments->valid[0] = 0;
}

} // namespace

struct Nearest::Index {
  std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device{rtcNewDevice("threads=1"),
                                                                   rtcReleaseDevice};
  std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene{rtcNewScene(device.get()), rtcReleaseScene};
  std::vector<std::array<glm::vec3, 3>> triangles;
};

Nearest::Nearest(const TriangleMesh& mesh) : index(std::make_unique<Index>()) {
  if (!index->scene) throw std::runtime_error("Embree cannot start");
  index->triangles.reserve(mesh.triangles.size());
  for (const glm::uvec3 triangle : mesh.triangles) index->triangles.push_back(mesh.cornersOf(triangle));

  const std::unique_ptr<RTCGeometryTy, decltype(&rtcReleaseGeometry)> geometry(
      rtcNewGeometry(index->device.get(), RTC_GEOMETRY_TYPE_TRIANGLE), rtcReleaseGeometry);
  const auto fill = [&](RTCBufferType type, RTCFormat format, const auto& items) {
    void* buffer = rtcSetNewGeometryBuffer(geometry.get(), type, 0, format, sizeof items[0], items.size());
    if (!buffer) throw std::bad_alloc();
    std::memcpy(buffer, items.data(), items.size() * sizeof items[0]);
  };
  fill(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.vertices);
  fill(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.triangles);
  rtcSetGeometryOccludedFilterFunction(geometry.get(), countHit);
  rtcCommitGeometry(geometry.get());
  rtcAttachGeometry(index->scene.get(), geometry.get());
  rtcSetSceneFlags(index->scene.get(), RTC_SCENE_FLAG_ROBUST);
  rtcCommitScene(index->scene.get());
  if (rtcGetDeviceError(index->device.get()) != RTC_ERROR_NONE) throw std::bad_alloc();
}

Nearest::~Nearest() = default;

float Nearest::distance(glm::vec3 p, float atMost) const {
  RTCPointQuery query{p.x, p.y, p.z, 0, atMost};
  RTCPointQueryContext context;
  rtcInitPointQueryContext(&context);
  Search search{index->triangles.data(), p, atMost * atMost};
  rtcPointQuery(index->scene.get(), &query, &context, tryTriangle, &search);
  return std::sqrt(search.leastSquared);
}

bool Nearest::crosses(glm::vec3 from, glm::vec3 to) const {
  RTCRay ray{from.x, from.y, from.z, 0, to.x - from.x, to.y - from.y, to.z - from.z, 0, 1, ~0U, 0, 0};
#if RTC_VERSION_MAJOR >= 4
  rtcOccluded1(index->scene.get(), &ray);
#else
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  rtcOccluded1(index->scene.get(), &context, &ray);
#endif
  return ray.tfar < 0;
}

int Nearest::netCrossings(glm::vec3 from, glm::vec3 direction) const {
  int count = 0;
  tally = &count;
  crosses(from, from + direction * 4096.0F);
  tally = nullptr;
  return count;
}

float Nearest::firstHit(glm::vec3 from, glm::vec3 direction, float atMost) const {
  RTCRayHit query{{from.x, from.y, from.z, 0, direction.x, direction.y, direction.z, 0, atMost, ~0U, 0, 0},
                  {}};
  query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
#if RTC_VERSION_MAJOR >= 4
  rtcIntersect1(index->scene.get(), &query);
#else
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  rtcIntersect1(index->scene.get(), &context, &query);
#endif
  return query.hit.geomID == RTC_INVALID_GEOMETRY_ID ? std::numeric_limits<float>::infinity()
                                                     : query.ray.tfar;
}

} // namespace sdfc
