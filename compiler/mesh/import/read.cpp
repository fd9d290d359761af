#include "compiler/mesh/read.hpp"

#include "compiler/mesh/format.hpp"
#include "compiler/mesh/import/completeness.hpp"
#include "compiler/mesh/import/repair.hpp"
#include "compiler/source/problem.hpp"
#include "compiler/source/wording.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <fstream>
#include <sstream>

namespace sdfc {
namespace {

constexpr std::uintmax_t mostBytes = 1 << 30;

/// Serves the model from memory, and notes the other files that it names, such as a glTF's buffers.
class ModelFiles : public Assimp::DefaultIOSystem {
public:
  ModelFiles(Sources& files, std::string modelPath, std::string_view modelBytes, bool mayOpenOthers)
      : sources(files), path(std::move(modelPath)), bytes(modelBytes), opensOthers(mayOpenOthers) {}

  Assimp::IOStream* Open(const char* name, const char* mode) override {
    if (name == path)
      return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    if (!opensOthers) return nullptr;
    sources.dependOn(name);
    std::error_code missing;
    return std::filesystem::is_regular_file(name, missing) ? DefaultIOSystem::Open(name, mode) : nullptr;
  }

private:
  Sources& sources;
  std::string path;
  std::string_view bytes;
  bool opensOthers;
};

TriangleMesh trianglesOf(const aiScene& scene, bool isZUp) {
  TriangleMesh all;
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    const auto first = static_cast<unsigned>(all.vertices.size());
    for (const aiVector3D& v : std::span(mesh->mVertices, mesh->mNumVertices))
      all.vertices.push_back(isZUp ? glm::vec3(v.x, v.z, -v.y) : glm::vec3(v.x, v.y, v.z));
    for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces))
      if (face.mNumIndices == 3)
        all.triangles.push_back(first + glm::uvec3(face.mIndices[0], face.mIndices[1], face.mIndices[2]));
  }
  return all;
}

} // namespace

TriangleMesh readMesh(Sources& sources, const std::filesystem::path& path, Span request) {
  const auto fault = [&](std::string_view cause, std::string help = {}) {
    return CompileError(request, fmt::format("cannot read {}: {}", ticked(path.string(), 300), cause),
                        std::move(help));
  };
  const std::optional<MeshFormat> format = meshFormatOf(path);
  if (!format) throw fault("its name is not a mesh's", "`mesh` reads .obj, .stl, .ply, .gltf and .glb");
  std::ifstream stream = sources.open(path, request);
  if (!std::filesystem::is_regular_file(path)) throw fault("it is not a plain file");
  const std::uintmax_t size = std::filesystem::file_size(path);
  if (size > mostBytes) throw fault("it is past the mesh file limit of 1 GiB");
  std::string bytes(size, '\0');
  stream.read(bytes.data(), std::ssize(bytes));
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
  if (const std::string flaw = missingPart(bytes, *format); !flaw.empty()) throw fault(flaw);

  Assimp::Importer importer;
  importer.SetIOHandler(new ModelFiles(sources, path.string(), bytes, format >= MeshFormat::Glb));
  const aiScene* scene =
      importer.ReadFile(path.string(), aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                           aiProcess_PreTransformVertices);
  if (!scene)
    throw fault("it is damaged or is no mesh",
                "assimp says: " + printable(std::string_view(importer.GetErrorString()).substr(0, 200)));
  const TriangleMesh loose = trianglesOf(*scene, format == MeshFormat::Stl);
  for (const glm::vec3 vertex : loose.vertices)
    if (!(glm::length(Vec3(vertex)) < 1e30)) throw fault("a vertex is not a finite point");
  TriangleMesh mesh = welded(loose);
  if (mesh.triangles.empty()) throw fault("it has no faces", "a cloud of points or lines encloses nothing");
  return mesh;
}

} // namespace sdfc
