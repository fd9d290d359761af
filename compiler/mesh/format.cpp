#include "compiler/mesh/format.hpp"

#include "compiler/mesh/zip.hpp"

#include <fmt/compile.h>
#include <glm/gtc/color_space.hpp>

#include <bit>
#include <map>

namespace sdfc {
namespace {

static_assert(std::endian::native == std::endian::little && sizeof(glm::vec3) == 12 &&
                  sizeof(glm::uvec3) == 12,
              "the binary formats are written straight from memory");

template <class T>
void put(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

template <class T>
void putAll(std::string& bytes, const std::vector<T>& values) {
  bytes.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
}

glm::vec3 srgbOf(glm::vec3 linear) { return glm::convertLinearToSRGB(linear, 2.4F); }

std::string stl(const TriangleMesh& mesh) {
  std::string bytes = fmt::format("{:80}", "binary STL from sdfc");
  put(bytes, static_cast<std::uint32_t>(mesh.triangles.size()));
  for (const glm::uvec3 triangle : mesh.triangles) {
    auto corners = mesh.cornersOf(triangle);
    for (glm::vec3& corner : corners) corner = {corner.x, -corner.z, corner.y};
    const Vec3 normal = glm::cross(Vec3(corners[1] - corners[0]), Vec3(corners[2] - corners[0]));
    put(bytes, glm::vec3(normal == Vec3(0) ? normal : glm::normalize(normal)));
    put(bytes, corners);
    put(bytes, std::uint16_t{0});
  }
  return bytes;
}

std::string obj(const TriangleMesh& mesh) {
  fmt::memory_buffer text;
  const fmt::appender out(text);
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    fmt::format_to(out, FMT_COMPILE("v {} {} {}"), mesh.vertices[i].x, mesh.vertices[i].y,
                   mesh.vertices[i].z);
    if (!mesh.colors.empty()) {
      const glm::vec3 color = glm::round(srgbOf(mesh.colors[i]) * 1000.0F) / 1000.0F;
      fmt::format_to(out, FMT_COMPILE(" {} {} {}"), color.r, color.g, color.b);
    }
    text.push_back('\n');
  }
  for (const glm::uvec3 triangle : mesh.triangles)
    fmt::format_to(out, FMT_COMPILE("f {} {} {}\n"), triangle.x + 1, triangle.y + 1, triangle.z + 1);
  return fmt::to_string(text);
}

std::string ply(const TriangleMesh& mesh) {
  std::string bytes = fmt::format(
      "ply\nformat binary_little_endian 1.0\nelement vertex {}\n"
      "property float x\nproperty float y\nproperty float z\n{}"
      "element face {}\nproperty list uchar uint vertex_indices\nend_header\n",
      mesh.vertices.size(),
      mesh.colors.empty() ? "" : "property uchar red\nproperty uchar green\nproperty uchar blue\n",
      mesh.triangles.size());
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    put(bytes, mesh.vertices[i]);
    if (!mesh.colors.empty()) put(bytes, glm::u8vec3(srgbOf(mesh.colors[i]) * 255.0F + 0.5F));
  }
  for (const glm::uvec3 triangle : mesh.triangles) {
    put(bytes, std::uint8_t{3});
    put(bytes, triangle);
  }
  return bytes;
}

std::string glb(const TriangleMesh& mesh) {
  const std::size_t indexBytes = 12 * mesh.triangles.size(),
                    vertexBytes = 12 * (mesh.vertices.size() + mesh.colors.size());
  const Box box = mesh.box();
  const std::string colors =
      fmt::format(R"(,{{"bufferView":1,"byteOffset":{},"componentType":5126,"count":{},"type":"VEC3"}})",
                  12 * mesh.vertices.size(), mesh.colors.size());
  std::string json = fmt::format(
      R"({{"asset":{{"version":"2.0","generator":"sdfc"}},"scene":0,"scenes":[{{"nodes":[0]}}],"nodes":[{{"mesh":0}}],)"
      R"("materials":[{{"pbrMetallicRoughness":{{"metallicFactor":0,"roughnessFactor":0.5}}}}],)"
      R"("meshes":[{{"primitives":[{{"indices":0,"material":0,"attributes":{{"POSITION":1{}}}}}]}}],)"
      R"("buffers":[{{"byteLength":{}}}],"bufferViews":[{{"buffer":0,"byteLength":{},"target":34963}},)"
      R"({{"buffer":0,"byteOffset":{},"byteLength":{},"byteStride":12,"target":34962}}],)"
      R"("accessors":[{{"bufferView":0,"componentType":5125,"count":{},"type":"SCALAR"}},)"
      R"({{"bufferView":1,"componentType":5126,"count":{},"type":"VEC3","min":[{},{},{}],"max":[{},{},{}]}}{}]}})",
      mesh.colors.empty() ? "" : R"(,"COLOR_0":2)", indexBytes + vertexBytes, indexBytes, indexBytes,
      vertexBytes, 3 * mesh.triangles.size(), mesh.vertices.size(), box.low.x, box.low.y, box.low.z,
      box.high.x, box.high.y, box.high.z, mesh.colors.empty() ? "" : colors);
  json.resize((json.size() + 3) / 4 * 4, ' ');

  std::string bytes = "glTF";
  put(bytes, glm::uvec3(2, 28 + json.size() + indexBytes + vertexBytes, json.size()));
  bytes += "JSON" + json;
  put(bytes, static_cast<std::uint32_t>(indexBytes + vertexBytes));
  bytes.append("BIN\0", 4);
  putAll(bytes, mesh.triangles);
  putAll(bytes, mesh.vertices);
  putAll(bytes, mesh.colors);
  return bytes;
}

/// Its colours are in a group of the materials extension, which a reader may pass over. That has the id
/// before its own.
void putObject(fmt::appender out, const NamedMesh& body, std::size_t id) {
  const TriangleMesh& mesh = body.mesh;
  std::map<std::uint32_t, std::size_t> palette;
  std::vector<std::size_t> colorOf;
  if (!mesh.colors.empty()) fmt::format_to(out, "<m:colorgroup id=\"{}\">\n", id - 1);
  for (const glm::vec3 color : mesh.colors) {
    const glm::uvec3 parts(srgbOf(color) * 255.0F + 0.5F);
    const auto [entry, isNew] = palette.try_emplace(parts.r << 16 | parts.g << 8 | parts.b, palette.size());
    if (isNew) fmt::format_to(out, "<m:color color=\"#{:06X}FF\"/>\n", entry->first);
    colorOf.push_back(entry->second);
  }
  if (!mesh.colors.empty()) fmt::format_to(out, "</m:colorgroup>\n");
  fmt::format_to(out, "<object id=\"{}\" type=\"model\"{}{}>\n<mesh>\n<vertices>\n", id,
                 body.name.empty() ? "" : fmt::format(R"( name="{}")", body.name),
                 mesh.colors.empty() ? "" : fmt::format(R"( pid="{}" pindex="0")", id - 1));
  for (const glm::vec3 v : mesh.vertices)
    fmt::format_to(out, "<vertex x=\"{}\" y=\"{}\" z=\"{}\"/>\n", v.x, -v.z, v.y);
  fmt::format_to(out, "</vertices>\n<triangles>\n");
  for (const glm::uvec3 t : mesh.triangles) {
    fmt::format_to(out, R"(<triangle v1="{}" v2="{}" v3="{}")", t.x, t.y, t.z);
    if (palette.size() > 1)
      fmt::format_to(out, R"( pid="{}" p1="{}" p2="{}" p3="{}")", id - 1, colorOf[t.x], colorOf[t.y],
                     colorOf[t.z]);
    fmt::format_to(out, "/>\n");
  }
  fmt::format_to(out, "</triangles>\n</mesh>\n</object>\n");
}

std::string threeMfModel(std::span<const NamedMesh> bodies) {
  fmt::memory_buffer text;
  const fmt::appender out(text);
  fmt::format_to(
      out,
      R"(<model unit="millimeter" xml:lang="en-US" xmlns="{0}core/2015/02" xmlns:m="{0}material/2015/02">)"
      "\n<metadata name=\"Application\">sdfc</metadata>\n<resources>\n",
      "http://schemas.microsoft.com/3dmanufacturing/");
  for (std::size_t i = 0; i < bodies.size(); ++i) putObject(out, bodies[i], 2 * i + 2);
  fmt::format_to(out, "</resources>\n<build>");
  for (std::size_t i = 0; i < bodies.size(); ++i) fmt::format_to(out, R"(<item objectid="{}"/>)", 2 * i + 2);
  fmt::format_to(out, "</build>\n</model>\n");
  return fmt::to_string(text);
}

} // namespace

std::string encodeBodies(std::span<const NamedMesh> bodies) {
  const std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  return zipped(
      {{"[Content_Types].xml",
        xml +
            R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
            R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
            R"(<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>)"
            "</Types>"},
       {"_rels/.rels",
        xml + R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)"
              R"(<Relationship Id="rel0" Target="/3D/3dmodel.model" )"
              R"(Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)"},
       {"3D/3dmodel.model", xml + threeMfModel(bodies)}});
}

std::optional<MeshFormat> meshFormatOf(const std::filesystem::path& path) {
  static const std::map<std::string, MeshFormat> formats{
      {".stl", MeshFormat::Stl},  {".obj", MeshFormat::Obj},     {".ply", MeshFormat::Ply},
      {".off", MeshFormat::Off},  {".3mf", MeshFormat::ThreeMf}, {".glb", MeshFormat::Glb},
      {".gltf", MeshFormat::Gltf}};
  std::string extension = path.extension().string();
  for (char& c : extension) c = static_cast<char>(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
  const auto found = formats.find(extension);
  return found == formats.end() ? std::nullopt : std::optional(found->second);
}

std::string encodeMesh(const TriangleMesh& mesh, MeshFormat format) {
  switch (format) {
  case MeshFormat::Stl: return stl(mesh);
  case MeshFormat::Obj: return obj(mesh);
  case MeshFormat::Ply: return ply(mesh);
  case MeshFormat::ThreeMf: return encodeBodies(std::array{NamedMesh{"", mesh}});
  default: return glb(mesh);
  }
}

} // namespace sdfc
