#pragma once

#include "compiler/mesh/triangles.hpp"

#include <filesystem>
#include <optional>
#include <string>

namespace sdfc {

enum class MeshFormat { Stl, Obj, Ply, Off, ThreeMf, Glb, Gltf };

/// By the name's extension, in either case.
std::optional<MeshFormat> meshFormatOf(const std::filesystem::path& path);

inline bool isZUp(MeshFormat format) { return format == MeshFormat::Stl || format == MeshFormat::ThreeMf; }

/// The bytes of a file in any format but `Off` and `Gltf`. Only STL has no colours.
std::string encodeMesh(const TriangleMesh& mesh, MeshFormat format);

} // namespace sdfc
