// glTF 2. assimp is of no use here: it misreads quantized positions and skins, and checks every material.
#include "compiler/mesh/import/gltf_data.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include <cstring>

namespace sdfc {
namespace {

using Json = nlohmann::json;
constexpr std::size_t noParent = SIZE_MAX;

/// The list under a key that may be left out.
const Json& listAt(const Json& object, const char* key) {
  static const Json empty = Json::array();
  return object.contains(key) ? object[key] : empty;
}

void requireKnownExtensions(const Json& document) {
  for (const Json& entry : listAt(document, "extensionsRequired")) {
    const std::string name = entry;
    const auto isAbout = [&](const char* topic) { return name.find(topic) != std::string::npos; };
    const bool isOnlyLook =
        std::ranges::any_of(std::array{"_materials_", "_texture_", "_lights_", "_technique"}, isAbout);
    if (!isOnlyLook && name != "KHR_mesh_quantization" && name != "KHR_draco_mesh_compression" &&
        name != "EXT_mesh_gpu_instancing")
      throw UnreadableModel{fmt::format("it needs the glTF extension {}, which sdfc lacks", ticked(name)),
                            "export it again without that extension"};
  }
}

glm::dmat4 placeOf(const double* shift, const double* turn, const double* scale) {
  const glm::dquat rotation = glm::normalize(glm::dquat(turn[3], turn[0], turn[1], turn[2]));
  return glm::scale(glm::translate(glm::dmat4(1), glm::make_vec3(shift)) * glm::mat4_cast(rotation),
                    glm::make_vec3(scale));
}

constexpr std::array<double, 3> noShift{0, 0, 0}, noScale{1, 1, 1};
constexpr std::array<double, 4> noTurn{0, 0, 0, 1};

glm::dmat4 placeOf(const Json& node) {
  if (node.contains("matrix")) return glm::make_mat4(node["matrix"].get<std::array<double, 16>>().data());
  return placeOf(node.value("translation", noShift).data(), node.value("rotation", noTurn).data(),
                 node.value("scale", noScale).data());
}

std::vector<glm::uvec3> trianglesOf(const std::vector<double>& indices, int mode) {
  constexpr int list = 4, fan = 6;
  const auto at = [&](std::size_t i) {
    return static_cast<std::uint32_t>(indices[i] >= 0 && indices[i] < UINT32_MAX ? indices[i] : UINT32_MAX);
  };
  std::vector<glm::uvec3> triangles;
  for (std::size_t i = 0; i + 2 < indices.size(); i += mode == list ? 3 : 1) {
    const std::size_t odd = mode == list || mode == fan ? 0 : i % 2;
    triangles.emplace_back(at(mode == fan ? 0 : i), at(i + 1 + odd), at(i + 2 - odd));
  }
  return triangles;
}

class GltfScene {
public:
  GltfScene(ModelFile& file, const Json& root, std::string_view binary)
      : document(root), nodes(listAt(root, "nodes")), data(file, root, binary),
        parents(nodes.size(), noParent) {
    for (std::size_t node = 0; node < nodes.size(); ++node)
      for (const Json& child : listAt(nodes.at(node), "children")) parents.at(child) = node;
  }

  TriangleMesh run() {
    if (!listAt(document, "scenes").empty()) {
      for (const Json& root : listAt(document["scenes"].at(document.value("scene", 0U)), "nodes"))
        addTree(root, glm::dmat4(1), 0);
    } else if (!nodes.empty()) {
      for (std::size_t node = 0; node < nodes.size(); ++node)
        if (parents[node] == noParent) addTree(node, glm::dmat4(1), 0);
    } else {
      for (std::size_t mesh = 0; mesh < listAt(document, "meshes").size(); ++mesh)
        addMesh({{"mesh", mesh}}, glm::dmat4(1));
    }
    return std::move(all);
  }

private:
  void requireDepth(std::size_t depth) const {
    if (depth > nodes.size()) refuseDamaged("a node is its own ancestor");
  }

  void addTree(std::size_t index, glm::dmat4 place, std::size_t depth) {
    requireDepth(depth);
    const Json& node = nodes.at(index);
    place *= placeOf(node);
    if (node.contains("mesh")) addMesh(node, place);
    for (const Json& child : listAt(node, "children")) addTree(child, place, depth + 1);
  }

  std::vector<glm::dmat4> jointsOf(const Json& skin) {
    const bool isBound = skin.contains("inverseBindMatrices");
    const std::vector<double> binds =
        isBound ? data.numbers(skin["inverseBindMatrices"], 16) : std::vector<double>();
    std::vector<glm::dmat4> joints;
    for (const Json& joint : skin.at("joints")) {
      glm::dmat4 place = isBound ? glm::make_mat4(&binds.at(16 * joints.size())) : glm::dmat4(1);
      for (std::size_t node = joint, depth = 0; node != noParent; node = parents[node]) {
        requireDepth(++depth);
        place = placeOf(nodes.at(node)) * place;
      }
      joints.push_back(place);
    }
    return joints;
  }

  std::vector<glm::dmat4> instancesOf(const Json& node) {
    const Json::json_pointer key("/extensions/EXT_mesh_gpu_instancing/attributes");
    if (!node.contains(key) || node[key].empty()) return {glm::dmat4(1)};
    const std::size_t count = document.at("accessors").at(node[key].front().get<std::size_t>()).at("count");
    const auto column = [&](const char* name, std::size_t width) {
      return node[key].contains(name) ? data.numbers(node[key][name], width) : std::vector<double>();
    };
    const auto shifts = column("TRANSLATION", 3), turns = column("ROTATION", 4), scales = column("SCALE", 3);
    std::vector<glm::dmat4> places(count);
    for (std::size_t i = 0; i < count; ++i)
      places[i] = placeOf(shifts.empty() ? noShift.data() : &shifts.at(3 * i),
                          turns.empty() ? noTurn.data() : &turns.at(4 * i),
                          scales.empty() ? noScale.data() : &scales.at(3 * i));
    return places;
  }

  static void pose(TriangleMesh& mesh, const GltfData::Part& part, const std::vector<glm::dmat4>& joints) {
    std::vector<glm::dmat4> blends(mesh.vertices.size(), glm::dmat4(0));
    for (int set = 0; part.attributes.contains(fmt::format("JOINTS_{}", set)); ++set) {
      const std::vector<double>&numbers = part.attributes.at(fmt::format("JOINTS_{}", set)),
            &weights = part.attributes.at(fmt::format("WEIGHTS_{}", set));
      for (std::size_t i = 0; i < 4 * blends.size(); ++i) {
        if (weights.at(i) == 0) continue;
        if (!(numbers.at(i) >= 0 && numbers[i] < static_cast<double>(joints.size())))
          refuseDamaged("a vertex names a joint that is not there");
        blends[i / 4] += joints[static_cast<std::size_t>(numbers[i])] * weights[i];
      }
    }
    std::size_t mirrored = 0;
    for (std::size_t v = 0; v < blends.size(); ++v) {
      // The last part is the sum of the weights.
      const Vec4 posed = blends[v] * Vec4(mesh.vertices[v], 1);
      if (posed.w != 0) mesh.vertices[v] = posed / posed.w;
      mirrored += glm::determinant(glm::dmat3(blends[v])) < 0 ? 1 : 0;
    }
    if (2 * mirrored > blends.size())
      for (glm::uvec3& triangle : mesh.triangles) std::swap(triangle.y, triangle.z);
  }

  void addMesh(const Json& node, const glm::dmat4& place) {
    const Json& mesh = document.at("meshes").at(node.at("mesh").get<std::size_t>());
    const std::vector<double> morphs = listAt(node.contains("weights") ? node : mesh, "weights");
    for (const Json& primitive : mesh.at("primitives")) {
      const int mode = primitive.value("mode", 4);
      if (mode < 4 || mode > 6 || !primitive.at("attributes").contains("POSITION")) continue;
      GltfData::Part part = data.partOf(primitive);
      std::vector<double>& positions = part.attributes["POSITION"];
      const Json& targets = listAt(primitive, "targets");
      for (std::size_t t = 0; t < std::min(morphs.size(), targets.size()); ++t) {
        if (morphs[t] == 0 || !targets.at(t).contains("POSITION")) continue;
        const std::vector<double> shifts = data.numbers(targets[t]["POSITION"], 3);
        for (std::size_t i = 0; i < positions.size(); ++i) positions[i] += morphs[t] * shifts.at(i);
      }
      TriangleMesh shape{{}, trianglesOf(part.indices, mode)};
      for (std::size_t i = 0; i < positions.size(); i += 3)
        shape.vertices.emplace_back(glm::make_vec3(&positions[i]));
      // Only its joints place a skinned mesh.
      const bool isSkinned = node.contains("skin") && part.attributes.contains("JOINTS_0");
      if (isSkinned) pose(shape, part, jointsOf(document.at("skins").at(node["skin"].get<std::size_t>())));
      for (const glm::dmat4& instance : instancesOf(node))
        addPlaced(all, shape, isSkinned ? instance : place * instance);
    }
  }

  const Json &document, &nodes;
  GltfData data;
  std::vector<std::size_t> parents;
  TriangleMesh all;
};

std::uint32_t takeNumber(std::string_view& bytes) {
  std::uint32_t number = 0;
  if (bytes.size() < sizeof number) throw UnreadableModel{"it is cut short"};
  std::memcpy(&number, bytes.data(), sizeof number);
  bytes.remove_prefix(sizeof number);
  return number;
}

/// Gives nothing if the next chunk is of another kind. Chunks should be padded to 4 bytes, but some are not.
std::string_view takeChunk(std::string_view& bytes, std::string_view kind) {
  const std::size_t at = bytes.substr(0, 11).find(kind, 4);
  if (at == std::string_view::npos) return {};
  bytes.remove_prefix(at - 4);
  const std::uint32_t size = takeNumber(bytes);
  bytes.remove_prefix(kind.size());
  if (size > bytes.size()) throw UnreadableModel{"it is cut short"};
  const std::string_view chunk = bytes.substr(0, size);
  bytes.remove_prefix(size);
  return chunk;
}

} // namespace

TriangleMesh readGltf(ModelFile& file) {
  std::string_view text = file.bytes, binary;
  if (text.starts_with("glTF")) {
    std::string_view rest = text.substr(4);
    if (takeNumber(rest) == 1) return readWithAssimp(file);
    takeNumber(rest);
    text = takeChunk(rest, "JSON");
    binary = takeChunk(rest, {"BIN\0", 4});
  }
  try {
    const Json document = Json::parse(text.substr(0, text.find('\0')));
    if (document.contains("meshes") && document["meshes"].is_object()) return readWithAssimp(file);
    requireKnownExtensions(document);
    return GltfScene(file, document, binary).run();
  } catch (const Json::exception& error) {
    const std::string_view words = error.what();
    refuseDamaged(fmt::format("in its JSON:{}", words.substr(words.find(']') + 1)));
  } catch (const std::out_of_range&) {
    refuseDamaged("one of its lists is shorter than the rest of the file needs");
  }
}

} // namespace sdfc
