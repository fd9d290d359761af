#pragma once

#include "compiler/mesh/triangles.hpp"

#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace sdfc {

enum class MeshFormat { Stl, Obj, Ply, Off, ThreeMf, Glb, Gltf };

/// By the name's extension, in either case.
std::optional<MeshFormat> meshFormatOf(const std::filesystem::path& path);

inline bool isZUp(MeshFormat format) { return format == MeshFormat::Stl || format == MeshFormat::ThreeMf; }

/// The bytes of a file in any format but `Off` and `Gltf`. Only STL has no colours.
std::string encodeMesh(const TriangleMesh& mesh, MeshFormat format);

struct NamedMesh {
  std::string name;
  TriangleMesh mesh;
};

/// A 3MF file with an object for each.
std::string encodeBodies(std::span<const NamedMesh> bodies);

} // namespace sdfc
