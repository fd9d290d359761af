// Files as other programs write them. Unless a test says otherwise, each holds the cube from -1 to 1.
#include "compiler/mesh/format.hpp"
#include "compiler/mesh/import/isolated.hpp"
#include "compiler/mesh/import/read.hpp"
#include "compiler/mesh/zip.hpp"
#include "compiler/source/problem.hpp"
#include "tests/mesh/shapes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <csignal>
#include <random>

namespace sdfc {
namespace {

using Json = nlohmann::json;
using Catch::Matchers::Contains;

TriangleMesh unitCube() {
  TriangleMesh cube;
  addCube(cube, {0, 0, 0}, 1);
  return cube;
}

TriangleMesh modelIn(const ShellFolder& folder, const std::string& name, std::string_view bytes) {
  Sources sources;
  return readMesh(sources, folder.write(name, bytes), {});
}

std::string faultIn(const ShellFolder& folder, const std::string& name, std::string_view bytes) {
  try {
    modelIn(folder, name, bytes);
  } catch (const CompileError& error) {
    return error.problem.message + "\n" + error.problem.help;
  }
  return {};
}

void checkSolid(const TriangleMesh& mesh, Vec3 low = Vec3(-1), Vec3 high = Vec3(1), double volume = 8) {
  CHECK(isClosedManifold(mesh));
  CHECK(volumeOf(mesh) == Approx(volume).epsilon(1e-3));
  CHECK(glm::distance(mesh.box().low, low) + glm::distance(mesh.box().high, high) < 1e-3);
}

/// The cube's vertices and then its triangles, each through a pattern.
std::string spelt(const char* vertex, const char* between, const char* face, unsigned firstIndex) {
  std::string text;
  const TriangleMesh cube = unitCube();
  for (const glm::vec3 v : cube.vertices) text += fmt::format(fmt::runtime(vertex), v.x, v.y, v.z);
  text += between;
  for (const glm::uvec3 t : cube.triangles)
    text += fmt::format(fmt::runtime(face), t.x + firstIndex, t.y + firstIndex, t.z + firstIndex);
  return text;
}

template <class Item>
std::string bytesOf(const std::vector<Item>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

struct GltfCube {
  GltfCube() {
    primitive()["indices"] = accessor(bytesOf(unitCube().triangles), 5125, "SCALAR", 36);
    primitive()["attributes"]["POSITION"] = accessor(bytesOf(unitCube().vertices), 5126, "VEC3", 8);
  }

  Json& primitive() { return json["meshes"][0]["primitives"][0]; }
  std::size_t view(const std::string& bytes) {
    json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", data.size()}, {"byteLength", bytes.size()}});
    data += bytes;
    json["buffers"][0]["byteLength"] = data.size();
    return json["bufferViews"].size() - 1;
  }
  std::size_t accessor(const std::string& bytes, int component, const char* type, int count) {
    const Json about{
        {"bufferView", view(bytes)}, {"componentType", component}, {"type", type}, {"count", count}};
    json["accessors"].push_back(about);
    return json["accessors"].size() - 1;
  }
  /// Its JSON is never a multiple of 4 bytes long.
  std::string glb() const {
    std::string text = json.dump();
    if (text.size() % 4 == 0) text += ' ';
    const auto sizes = [](std::size_t size) {
      return bytesOf(std::vector{static_cast<std::uint32_t>(size)});
    };
    return "glTF" + sizes(2) + sizes(28 + text.size() + data.size()) + sizes(text.size()) + "JSON" + text +
           sizes(data.size()) + std::string("BIN\0", 4) + data;
  }

  Json json =
      Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]})");
  std::string data;
};

std::string threeMfOf(const std::string& rootAttributes) {
  return zipped(
      {{"_rels/.rels",
        R"(<Relationships><Relationship Target="/3D/main.model" Type="x/3dmodel"/></Relationships>)"},
       {"3D/main.model", "<model " + rootAttributes + R"(><resources><object id="1"><components>
                    <component p:path="/3D/part.model" objectid="1" transform="-1 0 0 0 1 0 0 0 2 0 0 0"/></components></object></resources>
                    <build><item objectid="1" transform="1 0 0 0 1 0 0 0 1 0 0 2"/></build></model>)"},
       {"3D/part.model", R"(<model><resources><object id="1"><mesh><vertices>)" +
                             spelt(R"(<vertex x="{}" y="{}" z="{}"/>)", "</vertices><triangles>",
                                   R"(<triangle v1="{}" v2="{}" v3="{}"/>)", 0) +
                             "</triangles></mesh></object></resources></model>"}});
}

} // namespace

TEST_CASE("ordinary spellings of OBJ, OFF, STL and PLY are read") {
  const ShellFolder folder;
  std::string shouted = "SOLID X\r\n";
  for (const glm::uvec3 triangle : unitCube().triangles) {
    shouted += "FACET NORMAL 0 0 0\r\nOUTER LOOP\r\n";
    for (const glm::vec3 v : unitCube().cornersOf(triangle))
      shouted += fmt::format("VERTEX {:E} {:E} {:E}\r\n", v.x, v.y, v.z);
    shouted += "ENDLOOP\r\nENDFACET\r\n";
  }
  const std::string stl = encodeMesh(unitCube(), MeshFormat::Stl);
  for (const auto& [name, bytes] : std::vector<std::pair<std::string, std::string>>{
           {"rgba.obj", spelt("v {} {} {} 1 0 0 0.5\n", "", "f {} {} {}\n", 1)},
           {"loose.obj", spelt("  v {} {} \\\n {} # a, b\r", "", "f {}/9/9 {}//9 {}/9 # c\r", 1)},
           {"plain.off", "OFF\n# a cube\n8 12 0\n" + spelt("{} {} {}\n", "\n", "3 {} {} {}\n", 0)},
           {"painted.OFF",
            "COFF8 12 18\n" + spelt("{} {} {} 9 9 9 255\n", "", "3 {} {} {} 0.5 0.5 0.5\n", 0)},
           {"shouted.stl", shouted + "ENDSOLID X"},
           {"padded text.stl", shouted + "ENDSOLID X\n" + std::string(9, '\0')},
           {"padded.stl", stl + std::string(2, '\0')},
           {"solid.stl", "solid" + stl.substr(5) + std::string(100, ' ')},
           {"uncounted.stl", stl.substr(0, 80) + std::string(4, '\0') + stl.substr(84)},
           {"extras.ply", "ply\nformat ascii 1.0\nelement note 1\nproperty list uchar int a\nelement vertex "
                          "8\nproperty int id\n"
                          "property double x\nproperty double y\nproperty double z\nelement face 12\n"
                          "property list uchar int vertex_index\nend_header\n2 7 7\n" +
                              spelt("5 {} {} {}\n", "", "3 {} {} {}\n", 0)}}) {
    INFO(name);
    checkSolid(modelIn(folder, name, bytes));
  }
  std::string ply = encodeMesh(unitCube(), MeshFormat::Ply);
  for (const char first : {'\n', '\r', ' ', '\f'}) {
    ply[ply.find("end_header\n") + 11] = first;
    checkSolid(modelIn(folder, "a.ply", ply));
  }
  CHECK_THAT(faultIn(folder, "a.off", "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 3\n"),
             Contains("vertex that is not there"));
  CHECK_THAT(faultIn(folder, "a.off", "OFF\n3 2 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n"), Contains("cut short"));
}

TEST_CASE("a 3MF is read in millimetres, through its parts and their places") {
  const ShellFolder folder;
  checkSolid(modelIn(folder, "a.3mf", threeMfOf(R"(unit="centimeter")")), {-10, 0, -10}, {10, 40, 10},
             16'000);
  CHECK_THAT(faultIn(folder, "a.3mf", threeMfOf(R"(xmlns:b="x/beamlattice/1" requiredextensions="b")")),
             Contains("beamlattice"));
}

TEST_CASE("a slicer's negative parts are cut away, and its modifiers are not solid") {
  // Cubes of 2: the model, a cutter over its corner, and a modifier beside it.
  const auto meshOf = [](std::initializer_list<Vec3> centres) {
    TriangleMesh cubes;
    for (const Vec3 centre : centres) addCube(cubes, centre, 1);
    std::string text = "<mesh><vertices>";
    for (const glm::vec3 v : cubes.vertices)
      text += fmt::format(R"(<vertex x="{}" y="{}" z="{}"/>)", v.x, v.y, v.z);
    text += "</vertices><triangles>";
    for (const glm::uvec3 t : cubes.triangles)
      text += fmt::format(R"(<triangle v1="{}" v2="{}" v3="{}"/>)", t.x, t.y, t.z);
    return text + "</triangles></mesh>";
  };
  const Vec3 model(0), cutter(1), modifier(-3, 0, 0);
  const std::string components = fmt::format(
      R"(<object id="1">{}</object><object id="2">{}</object><object id="3">{}</object><object id="4"><components>)"
      R"(<component objectid="1"/><component objectid="2"/><component objectid="3"/></components></object>)",
      meshOf({model}), meshOf({cutter}), meshOf({modifier}));
  for (
      const auto& [objects, name, settings] : std::vector<std::array<std::string, 3>>{
          {components, "Metadata/model_settings.config",
           R"(<part id="1" subtype="normal_part"/><part id="2" subtype="negative_part"/><part id="3" subtype="modifier_part"/>)"},
          {R"(<object id="4">)" + meshOf({model, cutter, modifier}) + "</object>",
           "Metadata/Slic3r_PE_model.config",
           R"(<volume firstid="0" lastid="11"/><volume firstid="12" lastid="23"><metadata key="volume_type" value="NegativeVolume"/></volume>)"
           R"(<volume firstid="24" lastid="35"><metadata key="volume_type" value="ParameterModifier"/></volume>)"}}) {
    const ShellFolder folder;
    folder.write("a.3mf", zipped({{"_rels/.rels", "<Relationships/>"},
                                  {"3D/3dmodel.model",
                                   "<model><resources>" + objects +
                                       R"(</resources><build><item objectid="4"/></build></model>)"},
                                  {name, R"(<config><object id="4">)" + settings + "</object></config>"}}));
    const std::string signs =
        folder
            .run(
                R"(printf '%s\n' '-0.5 0 0' '0.5 0.5 -0.5' '1.5 1.5 -1.5' '-3 0 0' | sdfc eval -e 'mesh("a.3mf", resolution=16)' | cut -c1 | tr 0-9 +)")
            .out;
    CHECK(signs == "-\n+\n+\n+\n");
  }
}

TEST_CASE("a glTF's numbers are read in every form") {
  const ShellFolder folder;
  GltfCube cube;
  SECTION("from a file with an escaped name") {
    folder.write("a b%é.bin", cube.data);
    cube.json["buffers"][0]["uri"] = "a%20b%25%C3%A9.bin";
    checkSolid(modelIn(folder, "a.gltf", cube.json.dump()));
    cube.data.clear();
  }
  SECTION("quantized") {
    const bool isNormalized = GENERATE(false, true);
    std::vector<glm::i16vec4> positions;
    for (const glm::vec3 v : unitCube().vertices) positions.emplace_back(v * 32767.0F, 99);
    cube.primitive()["attributes"]["POSITION"] = cube.accessor(bytesOf(positions), 5122, "VEC3", 8);
    cube.json["bufferViews"].back()["byteStride"] = 8;
    cube.json["accessors"].back()["normalized"] = isNormalized;
    cube.json["nodes"][0]["scale"] = std::vector(3, isNormalized ? 1 : 1.0 / 32767);
    cube.json["extensionsRequired"] = Json::array({"KHR_mesh_quantization", "KHR_texture_basisu"});
  }
  SECTION("as a sparse morph target") {
    const std::size_t places = cube.view({0, 1, 2, 3, 4, 5, 6, 7}),
                      values = cube.view(bytesOf(unitCube().vertices));
    cube.json["accessors"].push_back({{"componentType", 5126},
                                      {"type", "VEC3"},
                                      {"count", 8},
                                      {"sparse",
                                       {{"count", 8},
                                        {"indices", {{"bufferView", places}, {"componentType", 5121}}},
                                        {"values", {{"bufferView", values}}}}}});
    cube.primitive()["targets"][0]["POSITION"] = 2;
    cube.json["meshes"][0]["weights"][0] = 1;
    cube.json["nodes"][0]["scale"] = {0.5, 0.5, 0.5};
  }
  SECTION("as one strip") {
    cube.primitive()["indices"] =
        cube.accessor({3, 7, 1, 5, 4, 7, 6, 3, 2, 1, 0, 4, 2, 6}, 5121, "SCALAR", 14);
    cube.primitive()["mode"] = 5;
  }
  SECTION("packed by Draco") {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(12);
    const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    for (unsigned t = 0; t < 12; ++t) {
      const auto [a, b, c] = unitCube().cornersOf(unitCube().triangles[t]);
      builder.SetAttributeValuesForFace(position, draco::FaceIndex(t), &a, &b, &c);
    }
    draco::EncoderBuffer packed;
    REQUIRE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
    const Json about{{"bufferView", cube.view({packed.data(), packed.size()})},
                     {"attributes", {{"POSITION", 0}}}};
    cube.primitive()["extensions"]["KHR_draco_mesh_compression"] = about;
    for (Json& accessor : cube.json["accessors"]) accessor.erase("bufferView");
  }
  checkSolid(modelIn(folder, "a.glb", cube.glb()));
}

TEST_CASE("a glTF's nodes, instances and joints place its meshes") {
  const ShellFolder folder;
  GltfCube cube;
  SECTION("a mirrored node faces outward") {
    cube.json["nodes"] = Json::parse(
        R"([{"mesh": 0, "scale": [3, 3, 3], "children": [1]}, {"mesh": 0, "scale": [-0.5, 0.5, 0.5]}])");
    checkSolid(modelIn(folder, "a.glb", cube.glb()), Vec3(-3), Vec3(3), 216 + 27);
  }
  SECTION("instances") {
    cube.json["nodes"][0]["rotation"] = {0, 0, std::sqrt(0.5), std::sqrt(0.5)};
    const std::size_t shifts = cube.accessor(bytesOf<glm::vec3>({{0, 0, 0}, {5, 0, 0}}), 5126, "VEC3", 2);
    cube.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] = shifts;
    checkSolid(modelIn(folder, "a.glb", cube.glb()), Vec3(-1), {1, 6, 1}, 16);
  }
  SECTION("a skin follows its joints, and not its node") {
    cube.json["nodes"] = Json::parse(R"([{"mesh": 0, "skin": 0, "scale": [0.01, 0.01, 0.01]},
                                         {"translation": [0, 4, 0], "children": [2]}, {"scale": [2, 1, 1]}])");
    cube.json["skins"][0]["joints"][0] = 2;
    cube.primitive()["attributes"]["JOINTS_0"] = cube.accessor(std::string(32, '\0'), 5121, "VEC4", 8);
    cube.primitive()["attributes"]["WEIGHTS_0"] =
        cube.accessor(bytesOf(std::vector(8, glm::vec4(1, 0, 0, 0))), 5126, "VEC4", 8);
    checkSolid(modelIn(folder, "a.glb", cube.glb()), {-2, 3, -1}, {2, 5, 1}, 16);
    glm::mat4 unbind(1);
    unbind[3].y = -4;
    cube.json["skins"][0]["inverseBindMatrices"] =
        cube.accessor(bytesOf(std::vector{unbind}), 5126, "MAT4", 1);
    checkSolid(modelIn(folder, "a.glb", cube.glb()), {-2, -1, -1}, {2, 1, 1}, 16);
  }
}

TEST_CASE("a glTF that cannot be read says why") {
  const ShellFolder folder;
  for (const auto& [key, value, cause] : std::vector<std::tuple<std::string, Json, std::string>>{
           {"/extensionsRequired/0", "EXT_meshopt_compression", "extension `EXT_meshopt_compression`"},
           {"/nodes/0/children/0", 0, "its own ancestor"},
           {"/accessors/1/count", 9, "past the end"},
           {"/accessors/1/count", 7, "vertex that is not there"},
           {"/bufferViews/1/byteOffset", -1, "cut short"},
           {"/buffers/0/uri", "gone.bin", "gone.bin`: No such file"},
           {"/nodes/0/mesh", "first", "damaged"}}) {
    GltfCube cube;
    cube.json[Json::json_pointer(key)] = value;
    CHECK_THAT(faultIn(folder, "a.glb", cube.glb()), Contains(cause));
  }
}

TEST_CASE("a reader that crashes or never ends is only a failure") {
  CHECK(isolated([] { return std::string(200'000, 'a'); }, 60, 1 << 30) == std::string(200'000, 'a'));
  CHECK_FALSE(isolated([] { return std::to_string(std::raise(SIGSEGV)); }, 60, 1 << 30));
  const auto endless = [] {
    while (std::clock() >= 0) continue;
    return std::string();
  };
  CHECK_FALSE(isolated(endless, 1, 1 << 30));
}

TEST_CASE("a file with bytes changed is read or refused") {
  const ShellFolder folder;
  std::mt19937 random(6);
  int refused = 0;
  for (const std::string name : {"a.stl", "a.obj", "a.ply", "a.glb", "a.3mf"}) {
    const std::string whole = encodeMesh(unitCube(), meshFormatOf(name).value_or(MeshFormat::Obj));
    for (int trial = 0; trial < 12; ++trial) {
      std::string bytes = whole;
      for (int change = 0; change < 3; ++change)
        bytes[random() % bytes.size()] = "0159- \n\xff"[random() % 8];
      const std::string fault = faultIn(folder, name, bytes);
      CHECK((fault.empty() || fault.starts_with("cannot read")));
      refused += fault.empty() ? 0 : 1;
    }
  }
  CHECK(refused > 20);
}

} // namespace sdfc
