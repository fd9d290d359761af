#pragma once

#include "compiler/mesh/volume/storage.hpp"
#include "compiler/source/problem.hpp"
#include "compiler/source/sources.hpp"

#include <map>

namespace sdfc {

constexpr int leastBakeResolution = 8, mostBakeResolution = 512;

/// The meshes of one compile. Each is read and baked once, however often the program asks for it or runs.
class MeshStore {
public:
  /// Without textures, the volumes share the bytes that a shader's tables may take.
  explicit MeshStore(bool useTextures = false, Progress onProgress = {})
      : textured(useTextures), progress(std::move(onProgress)) {}

  struct Baked {
    /// Of the mesh when it is centred, with a longest half-extent of 1.
    Primitive primitive;
    /// Where the file has it.
    Box box;
    /// What a slicer cuts out of it, if anything.
    const Baked* negative = nullptr;
  };
  const Baked& get(Sources& sources, const std::filesystem::path& path, int resolution, Span request);

  /// Call it after a run. If that found more meshes than the tables were shared among, they are shared anew
  /// and the program must run again.
  bool reshare();

  std::vector<VolumeTexture> textures;
  std::vector<Problem> warnings;

private:
  struct Model {
    TriangleMesh mesh;
    Box box;
  };

  /// The model, and its negative parts.
  using Models = std::array<Model, 2>;

  const Models& modelsAt(Sources& sources, const std::filesystem::path& path, Span request);
  Baked& bake(const Model& model, const std::filesystem::path& path, int key, int resolution, Span request);
  Volume fitTables(const TriangleMesh& mesh, int resolution, Span request);
  std::string freeName(const std::filesystem::path& path) const;

  bool textured;
  Progress progress;
  std::size_t shares = 1;
  std::map<std::filesystem::path, Models> models;
  /// By the resolution that was asked for, which is negated for the negative parts.
  std::map<std::pair<std::filesystem::path, int>, Baked> baked;
};

} // namespace sdfc
