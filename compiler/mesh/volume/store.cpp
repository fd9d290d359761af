#include "compiler/mesh/volume/store.hpp"

#include "compiler/mesh/import/read.hpp"
#include "compiler/mesh/volume/cache.hpp"
#include "compiler/source/limits.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sdfc {
namespace {

/// Each takes two of the 16 textures that every driver offers.
constexpr Limit meshes{"mesh", 8, " files and resolutions in a scene",
                       "copies of one mesh at one resolution are free"};

} // namespace

const MeshStore::Models& MeshStore::modelsAt(Sources& sources, const std::filesystem::path& path,
                                             Span request) {
  if (const auto known = models.find(path); known != models.end()) return known->second;
  Models both;
  both[0].mesh = readMesh(sources, path, request, &both[1].mesh);
  for (Model& model : both) {
    model.box = model.mesh.box();
    for (glm::vec3& vertex : model.mesh.vertices)
      vertex = (Vec3(vertex) - model.box.centre()) / maxOf(model.box.half());
  }
  return models[path] = std::move(both);
}

Volume MeshStore::fitTables(const TriangleMesh& mesh, int resolution, Span request) {
  const std::size_t budget = mostTableBytes / shares;
  const Vec3 half = mesh.box().reach();
  // The coarse grid's size is known without baking, and the bricks need room too.
  int fitted = resolution;
  while (fitted > leastBakeResolution && 4 * Volume::nodesAround(half, fitted).count() > budget * 7 / 8)
    --fitted;
  for (;;) {
    Volume volume = cachedBake(mesh, fitted, progress);
    const std::size_t bytes = tableBytes(volume);
    if (bytes <= budget || fitted == leastBakeResolution) {
      if (fitted < resolution)
        warnings.push_back(
            {request,
             fmt::format("this mesh is baked at resolution {}, not {}, to fit in {} KiB of the shader",
                         fitted, resolution, budget >> 10),
             fmt::format(
                 "`sdfview`, `eval` and `mesh` use the full resolution; `resolution={}` silences this",
                 fitted)});
      return volume;
    }
    // The size grows a little faster than the surface.
    const double shrink = std::pow(static_cast<double>(budget) / static_cast<double>(bytes), 0.45);
    fitted = std::clamp(static_cast<int>(fitted * shrink), leastBakeResolution, fitted - 1);
  }
}

std::string MeshStore::freeName(const std::filesystem::path& path) const {
  std::string stem = "sdMesh_";
  for (const char c : path.stem().string().substr(0, 32))
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'))
      stem += c;
    else if (c >= 'A' && c <= 'Z')
      stem += static_cast<char>(c - 'A' + 'a');
  std::string name = stem;
  for (int n = 2;
       std::ranges::any_of(baked, [&](const auto& other) { return other.second.primitive.function == name; });
       ++n)
    name = stem + std::to_string(n);
  return name;
}

const MeshStore::Baked& MeshStore::get(Sources& sources, const std::filesystem::path& path, int resolution,
                                       Span request) {
  if (const auto known = baked.find({path, resolution}); known != baked.end()) return known->second;
  const auto& [model, negative] = modelsAt(sources, path, request);
  Baked& made = bake(model, path, resolution, resolution, request);
  if (negative.mesh.triangles.empty()) return made;
  const double alike =
      resolution * std::clamp(maxOf(negative.box.half()) / maxOf(model.box.half()), 0.5, 2.0);
  made.negative =
      &bake(negative, path, -resolution,
            std::clamp(static_cast<int>(alike), leastBakeResolution, mostBakeResolution), request);
  return made;
}

MeshStore::Baked& MeshStore::bake(const Model& model, const std::filesystem::path& path, int key,
                                  int resolution, Span request) {
  meshes.check(static_cast<double>(baked.size() + 1), request);
  Volume volume =
      textured ? cachedBake(model.mesh, resolution, progress) : fitTables(model.mesh, resolution, request);
  if (!volume.hasInside)
    warnings.push_back({request,
                        fmt::format("this mesh encloses nothing at resolution {}", volume.resolution),
                        "give a sheet thickness with `offset`, or raise `resolution`"});
  if (volume.isThickened)
    warnings.push_back(
        {request,
         fmt::format("parts of this mesh are too thin for resolution {}, so they are thickened to {:.2g}% of "
                     "its length",
                     volume.resolution, 200 * Volume::thinRadius / static_cast<float>(volume.resolution)),
         "a higher `resolution` keeps them slimmer"});
  const std::string name = freeName(path);
  return baked[{path, key}] = {textured ? inTextures(std::move(volume), name, textures)
                                        : inTables(std::move(volume), name),
                               model.box};
}

bool MeshStore::reshare() {
  if (textured || baked.size() <= shares) return false;
  shares = baked.size();
  baked.clear();
  warnings.clear();
  return true;
}

} // namespace sdfc
