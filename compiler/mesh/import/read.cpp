#include "compiler/mesh/import/read.hpp"

#include "compiler/mesh/import/isolated.hpp"
#include "compiler/mesh/import/readers.hpp"
#include "compiler/mesh/import/repair.hpp"
#include "compiler/source/problem.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

#include <fstream>

namespace sdfc {
namespace {

constexpr std::uintmax_t mostBytes = 1 << 30;

/// Lists cross from the reader's process as their size and their bytes.
template <class List>
void send(std::string& message, const List& list) {
  const std::size_t size = list.size();
  message.append(reinterpret_cast<const char*>(&size), sizeof size);
  if (size > 0) message.append(reinterpret_cast<const char*>(list.data()), size * sizeof list[0]);
}

template <class List>
List receive(std::string_view& message) {
  std::size_t size = 0;
  message.remove_prefix(message.copy(reinterpret_cast<char*>(&size), sizeof size));
  List list;
  list.resize(size);
  if (size > 0)
    message.remove_prefix(message.copy(reinterpret_cast<char*>(list.data()), size * sizeof list[0]));
  return list;
}

TriangleMesh upright(TriangleMesh loose, MeshFormat format) {
  for (glm::vec3& vertex : loose.vertices) {
    if (!(glm::length(Vec3(vertex)) < 1e30)) throw UnreadableModel{"a vertex is not a finite point"};
    if (isZUp(format)) vertex = {vertex.x, vertex.z, -vertex.y};
  }
  return welded(loose);
}

TriangleMesh checkedModel(ModelFile& file) {
  TriangleMesh mesh = upright(file.format == MeshFormat::ThreeMf ? readThreeMf(file)
                              : file.format >= MeshFormat::Glb   ? readGltf(file)
                                                                 : readWithAssimp(file),
                              file.format);
  file.negative = upright(std::move(file.negative), file.format);
  if (mesh.triangles.empty())
    throw UnreadableModel{"it has no faces", "a cloud of points or lines encloses nothing"};
  return mesh;
}

std::string answerFor(ModelFile& file) {
  TriangleMesh mesh;
  UnreadableModel fault;
  try {
    mesh = checkedModel(file);
  } catch (const UnreadableModel& thrown) {
    fault = thrown;
  } catch (const std::bad_alloc&) {
    fault = {"it is damaged, or takes far more memory than its size calls for"};
  } catch (const std::exception& error) {
    fault = {"it is damaged or is no mesh", error.what()};
  }
  std::string message;
  send(message, fault.cause);
  send(message, fault.help);
  send(message, mesh.vertices);
  send(message, mesh.triangles);
  send(message, file.negative.vertices);
  send(message, file.negative.triangles);
  for (const std::filesystem::path& other : file.others) send(message, other.native());
  return message;
}

} // namespace

TriangleMesh readMesh(Sources& sources, const std::filesystem::path& path, Span request,
                      TriangleMesh* negative) {
  const auto fault = [&](std::string_view cause, std::string_view help = {}) {
    return CompileError(request, fmt::format("cannot read {}: {}", ticked(path.string(), 300), cause),
                        printable(help.substr(0, 240)));
  };
  const std::optional<MeshFormat> format = meshFormatOf(path);
  if (!format)
    throw fault("its name is not a mesh's", "`mesh` reads .obj, .stl, .ply, .off, .3mf, .gltf and .glb");
  std::ifstream stream = sources.open(path, request);
  if (!std::filesystem::is_regular_file(path)) throw fault("it is not a plain file");
  const std::uintmax_t size = std::filesystem::file_size(path);
  if (size > mostBytes) throw fault("it is past the mesh file limit of 1 GiB");
  ModelFile file{path, *format, std::string(size, '\0')};
  stream.read(file.bytes.data(), std::ssize(file.bytes));
  if (file.bytes.starts_with("\xef\xbb\xbf")) file.bytes.erase(0, 3);
  if (file.bytes.find_first_not_of(" \t\r\n") == std::string::npos) throw fault("it is empty");

  const std::optional<std::string> answer =
      isolated([&] { return answerFor(file); }, 60 + (size >> 20), 6 * mostBytes + 32 * size);
  if (!answer) throw fault("it is damaged: its reader crashed or would not finish");
  std::string_view rest = *answer;
  const auto cause = receive<std::string>(rest), help = receive<std::string>(rest);
  TriangleMesh mesh, cutters;
  for (TriangleMesh* part : {&mesh, negative ? negative : &cutters}) {
    part->vertices = receive<std::vector<glm::vec3>>(rest);
    part->triangles = receive<std::vector<glm::uvec3>>(rest);
  }
  while (!rest.empty()) sources.dependOn(receive<std::string>(rest));
  if (!cause.empty()) throw fault(cause, help);
  return mesh;
}

} // namespace sdfc
