#pragma once

#include "compiler/mesh/triangles.hpp"

#include <filesystem>
#include <optional>
#include <string>

namespace sdfc {

enum class MeshFormat { Stl, Obj, Ply, Glb, Gltf };

/// By the name's extension, in either case.
std::optional<MeshFormat> meshFormatOf(const std::filesystem::path& path);

/// The bytes of a file in any format but `Gltf`. STL is Z-up, and is the only one without colours.
std::string encodeMesh(const TriangleMesh& mesh, MeshFormat format);

} // namespace sdfc
