#include "compiler/mesh/import/mending.hpp"
#include "compiler/mesh/import/readers.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <span>

namespace sdfc {
namespace {

/// Serves the model from memory, and notes the other files that it names.
class ModelFiles : public Assimp::DefaultIOSystem {
public:
  ModelFiles(ModelFile& model, std::string modelName) : file(model), name(std::move(modelName)) {}

  bool Exists(const char* wanted) const override { return wanted == name || DefaultIOSystem::Exists(wanted); }

  Assimp::IOStream* Open(const char* wanted, const char* mode) override {
    if (wanted == name)
      return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(file.bytes.data()),
                                        file.bytes.size());
    if (file.format < MeshFormat::Glb) return nullptr;
    file.others.emplace_back(wanted);
    std::error_code missing;
    return std::filesystem::is_regular_file(wanted, missing) ? DefaultIOSystem::Open(wanted, mode) : nullptr;
  }

private:
  ModelFile& file;
  std::string name;
};

void addNode(TriangleMesh& all, const aiScene& scene, const aiNode& node, glm::dmat4 place) {
  const aiMatrix4x4& m = node.mTransformation;
  place *= glm::dmat4(m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4,
                      m.c4, m.d4);
  for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
    const aiMesh& mesh = *scene.mMeshes[index];
    TriangleMesh part;
    for (const aiVector3D& v : std::span(mesh.mVertices, mesh.mNumVertices))
      part.vertices.emplace_back(v.x, v.y, v.z);
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
      if (face.mNumIndices == 3)
        part.triangles.emplace_back(face.mIndices[0], face.mIndices[1], face.mIndices[2]);
    addPlaced(all, part, place);
  }
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) addNode(all, scene, *child, place);
}

} // namespace

TriangleMesh readWithAssimp(ModelFile& file) {
  file.bytes = mended(std::move(file.bytes), file.format);
  if (file.bytes.empty()) return {};
  const std::string name = file.path.string() + (file.format == MeshFormat::Off ? ".obj" : "");
  Assimp::Importer importer;
  importer.SetIOHandler(new ModelFiles(file, name));
  const aiScene* scene = importer.ReadFile(name, aiProcess_Triangulate);
  if (!scene) refuseDamaged(std::string("assimp says: ") + importer.GetErrorString());
  TriangleMesh all;
  addNode(all, *scene, *scene->mRootNode, glm::dmat4(1));
  return all;
}

} // namespace sdfc
