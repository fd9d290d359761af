// 3MF. Slicers keep each object in a model file of its own, which assimp does not follow.
#include "compiler/mesh/import/readers.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>
#include <minizip/unzip.h>
#include <pugixml.hpp>

#include <charconv>
#include <map>
#include <memory>
#include <sstream>

namespace sdfc {
namespace {

constexpr int ignoringCase = 2;

std::string_view withoutPrefix(std::string_view name) { return name.substr(name.find(':') + 1); }

pugi::xml_node childNamed(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node child) { return withoutPrefix(child.name()) == name; });
}

template <class Number>
Number takeNumber(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" +"), text.size()));
  Number number = 0;
  const auto [end, failure] = std::from_chars(text.begin(), text.end(), number);
  if (failure != std::errc() || (end != text.end() && *end != ' '))
    refuseDamaged("a number is missing or misspelt");
  text = {end, text.end()};
  return number;
}

template <class Number>
Number numberAt(pugi::xml_node node, const char* name) {
  std::string_view text = node.attribute(name).value();
  return takeNumber<Number>(text);
}

glm::dmat4 placeOf(pugi::xml_node reference) {
  glm::dmat4 place(1);
  if (std::string_view text = reference.attribute("transform").value(); !text.empty())
    for (int i = 0; i < 12; ++i) place[i / 3][i % 3] = takeNumber<double>(text);
  return place;
}

double millimetresIn(pugi::xml_node model) {
  const std::map<std::string_view, double> units{{"micron", 0.001}, {"millimeter", 1}, {"centimeter", 10},
                                                 {"inch", 25.4},    {"foot", 304.8},   {"meter", 1000}};
  const auto unit = units.find(model.attribute("unit").as_string("millimeter"));
  if (unit == units.end()) refuseDamaged("its `unit` is unknown");
  return unit->second;
}

void requireKnownExtensions(pugi::xml_node model) {
  std::istringstream prefixes(model.attribute("requiredextensions").value());
  for (std::string prefix; prefixes >> prefix;) {
    const std::string name = model.attribute(("xmlns:" + prefix).c_str()).as_string(prefix.c_str());
    if (name.find("/material/") == std::string::npos && name.find("/production/") == std::string::npos)
      throw UnreadableModel{fmt::format("it needs the 3MF extension {}, which sdfc lacks", ticked(name, 100)),
                            "export it again as plain triangles"};
  }
}

class ThreeMfPackage {
public:
  explicit ThreeMfPackage(ModelFile& file)
      : archive(unzOpen64(file.path.c_str()), unzClose), negative(file.negative) {
    if (!archive) throw UnreadableModel{"it is cut short or is no 3MF file: it is not a whole ZIP archive"};
  }

  TriangleMesh run() {
    const std::string start =
        rootOf("_rels/.rels")
            .find_child([](pugi::xml_node link) {
              return std::string_view(link.attribute("Type").value()).ends_with("/3dmodel");
            })
            .attribute("Target")
            .as_string("/3D/3dmodel.model");
    const pugi::xml_node model = rootOf(start);
    for (const pugi::xml_node item : childNamed(model, "build"))
      add(item, start, glm::scale(glm::dmat4(1), Vec3(millimetresIn(model))), 0, &all);
    return std::move(all);
  }

private:
  /// What a slicer's file of settings says of an object, if there is one.
  pugi::xml_node settingsOf(const char* object, const char* file) {
    const bool isThere = parts.contains(file) || unzLocateFile(archive.get(), file, ignoringCase) == UNZ_OK;
    return isThere ? rootOf(file).find_child_by_attribute("object", "id", object) : pugi::xml_node();
  }

  /// Where the triangles go of a part that a slicer has marked so. Modifiers and supports go nowhere.
  TriangleMesh* meshFor(std::string_view kind, TriangleMesh* usual) {
    if (kind.empty() || kind == "normal_part" || kind == "ModelPart") return usual;
    return kind == "negative_part" || kind == "NegativeVolume" ? &negative : nullptr;
  }

  /// PrusaSlicer keeps an object's parts in one mesh, as runs of its triangles.
  void addVolumes(const TriangleMesh& shape, const char* object, const glm::dmat4& place,
                  TriangleMesh* into) {
    std::vector<TriangleMesh*> targets(shape.triangles.size(), into);
    for (const pugi::xml_node volume :
         settingsOf(object, "Metadata/Slic3r_PE_model.config").children("volume")) {
      const auto said = [&](const char* key) {
        return std::string_view(
            volume.find_child_by_attribute("metadata", "key", key).attribute("value").value());
      };
      TriangleMesh* const target = said("volume_type").empty() && said("modifier") == "1"
                                       ? nullptr
                                       : meshFor(said("volume_type"), into);
      for (std::size_t i = volume.attribute("firstid").as_uint();
           i <= volume.attribute("lastid").as_uint() && i < targets.size(); ++i)
        targets[i] = target;
    }
    for (TriangleMesh* target : {&all, &negative}) {
      TriangleMesh own{shape.vertices};
      for (std::size_t i = 0; i < targets.size(); ++i)
        if (targets[i] == target) own.triangles.push_back(shape.triangles[i]);
      if (!own.triangles.empty()) addPlaced(*target, own, place);
    }
  }

  pugi::xml_node rootOf(const std::string& name) {
    const auto [part, isNew] = parts.try_emplace(name);
    if (!isNew) return part->second.document_element();
    if (unzLocateFile(archive.get(), name.c_str() + (name.starts_with('/') ? 1 : 0), ignoringCase) !=
            UNZ_OK ||
        unzOpenCurrentFile(archive.get()) != UNZ_OK)
      refuseDamaged(fmt::format("it lacks the part {}", ticked(name)));
    std::string text, piece(1 << 16, '\0');
    int count = 0;
    while ((count = unzReadCurrentFile(archive.get(), piece.data(), piece.size())) > 0)
      text.append(piece, 0, count);
    if (count < 0 || unzCloseCurrentFile(archive.get()) != UNZ_OK)
      refuseDamaged(fmt::format("its part {} does not unpack", ticked(name)));
    if (const pugi::xml_parse_result parsed = part->second.load_buffer(text.data(), text.size()); !parsed)
      refuseDamaged(fmt::format("in its part {}: {}", ticked(name), parsed.description()));
    const pugi::xml_node root = part->second.document_element();
    requireKnownExtensions(root);
    for (const pugi::xml_node resource : childNamed(root, "resources"))
      if (withoutPrefix(resource.name()) == "object")
        objects[{name, resource.attribute("id").value()}] = resource;
    return root;
  }

  /// `reference` is an item of the build, or a component.
  void add(pugi::xml_node reference, std::string part, glm::dmat4 place, std::size_t depth,
           TriangleMesh* into) {
    if (!reference.attribute("objectid")) return;
    for (const pugi::xml_attribute attribute : reference.attributes())
      if (withoutPrefix(attribute.name()) == "path") part = attribute.value();
    rootOf(part);
    const auto object = objects.find({part, reference.attribute("objectid").value()});
    if (object == objects.end()) refuseDamaged("it names an object that is not there");
    if (depth > objects.size()) refuseDamaged("an object is a component of itself");
    place *= placeOf(reference);
    const pugi::xml_node mesh = childNamed(object->second, "mesh");
    TriangleMesh shape;
    for (const pugi::xml_node v : childNamed(mesh, "vertices"))
      shape.vertices.emplace_back(numberAt<double>(v, "x"), numberAt<double>(v, "y"),
                                  numberAt<double>(v, "z"));
    for (const pugi::xml_node t : childNamed(mesh, "triangles"))
      shape.triangles.emplace_back(numberAt<unsigned>(t, "v1"), numberAt<unsigned>(t, "v2"),
                                   numberAt<unsigned>(t, "v3"));
    if (std::string_view(object->second.attribute("type").value()).ends_with("support")) return;
    const char* id = object->second.attribute("id").value();
    addVolumes(shape, id, place, into);
    // Bambu Studio and OrcaSlicer make each part a component.
    const pugi::xml_node settings = settingsOf(id, "Metadata/model_settings.config");
    for (const pugi::xml_node component : childNamed(object->second, "components")) {
      const pugi::xml_node marks =
          settings.find_child_by_attribute("part", "id", component.attribute("objectid").value());
      add(component, part, place, depth + 1, meshFor(marks.attribute("subtype").value(), into));
    }
  }

  std::unique_ptr<void, decltype(&unzClose)> archive;
  std::map<std::string, pugi::xml_document> parts;
  /// By their part and their id.
  std::map<std::pair<std::string, std::string>, pugi::xml_node> objects;
  TriangleMesh all;
  TriangleMesh& negative;
};

} // namespace

TriangleMesh readThreeMf(ModelFile& file) { return ThreeMfPackage(file).run(); }

} // namespace sdfc
