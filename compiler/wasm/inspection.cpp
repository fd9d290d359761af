#include "compiler/wasm/inspection.hpp"

#include "compiler/inspect/inspector.hpp"
#include "compiler/pipeline.hpp"
#include "compiler/source/big_stack.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

namespace sdfc {
namespace {

using nlohmann::json;

Vec3 pointIn(const json& list) {
  return {list[0].get<double>(), list[1].get<double>(), list[2].get<double>()};
}
json pointOut(Vec3 p) { return {p.x, p.y, p.z}; }

/// One text, for as long as the questions are about it.
struct Inspection {
  json placeOut(Span span) const {
    if (span.file == Span::noFile) return nullptr;
    return {{"file", inspector.sources[span.file].path.lexically_normal().string()},
            {"from", span.begin},
            {"to", span.end}};
  }

  json markOut(std::size_t number) const {
    const ShapeMark& mark = inspector.marks[number];
    json links = json::array();
    for (const ShapeMark::Link& link : mark.links) {
      json arguments = json::array();
      for (const auto& [name, span] : link.arguments)
        arguments.push_back({{"name", name}, {"from", span.begin}, {"to", span.end}});
      links.push_back({{"name", link.name},
                       {"from", link.span.begin},
                       {"to", link.span.end},
                       {"arguments", std::move(arguments)}});
    }
    json out = placeOut(mark.span);
    out["needsBrackets"] = mark.needsBrackets;
    out["links"] = std::move(links);
    return out;
  }

  json copiesOut(std::size_t mark, Vec3 near, const Instant& instant, double reach) {
    json copies = json::array();
    for (const Sighting& copy : inspector.copiesOf(mark, near, instant)) {
      const bool moves = inspector.scene.graph[copy.shape].reads & (reads::time | reads::input);
      std::vector<float>& corners = surfaces[copy.shape];
      if (corners.empty() || moves) {
        const TriangleMesh mesh = inspector.surfaceOf(copy.shape, instant, reach);
        corners.clear();
        for (const glm::uvec3 triangle : mesh.triangles)
          for (const glm::vec3 corner : mesh.cornersOf(triangle))
            corners.insert(corners.end(), {corner.x, corner.y, corner.z});
      }
      const double* matrix = glm::value_ptr(copy.toWorld);
      copies.push_back({{"near", pointOut(copy.near)},
                        {"toWorld", std::vector(matrix, matrix + 16)},
                        {"pivot", pointOut(copy.pivot)},
                        {"isFlat", inspector.scene.graph[copy.shape].dimensions == 2},
                        {"corners", corners}});
    }
    return copies;
  }

  json answer(const json& request) {
    const Instant instant{request["time"].get<double>(),
                          {request["mouse"][0].get<double>(), request["mouse"][1].get<double>()}};
    const Vec3 turn = pointIn(request["orbit"]);
    const CameraPose pose =
        cameraAt(planned, look, {instant.time, {instant.mouse.x, instant.mouse.y}}, {turn.x, turn.y, turn.z});
    const Vec4 view = look.flat ? ExprEvaluator(planned, instant)(look.flat->view) : Vec4(0);
    json found{{"camera",
                {{"position", pose.position},
                 {"target", pose.target},
                 {"up", pose.up},
                 {"fov", pose.fov},
                 {"ortho", pose.ortho},
                 {"leastWidth", look.flat ? view.x / view.y : look.frameWidth.value_or(0)},
                 {"isAutomatic", look.flat ? !planned.camera.height : !planned.camera.position},
                 {"isFlat", inspector.scene.isFlat},
                 {"call", placeOut(inspector.scene.camera.span)}}},
               {"marks", json::array()},
               {"copies", json::array()}};
    if (request.contains("ray"))
      for (const Sighting& seen :
           inspector.along(pointIn(request["ray"][0]), pointIn(request["ray"][1]), instant)) {
        found["marks"].push_back(markOut(seen.mark));
        found["hit"] = pointOut(seen.near);
      }
    const std::optional<std::size_t> mark =
        request.contains("place") ? markIn(request["place"]) : std::nullopt;
    if (!mark) return found;
    const Vec3 target = glm::make_vec3(pose.target.data());
    found["marks"].push_back(markOut(*mark));
    found["copies"] = copiesOut(*mark, request.contains("near") ? pointIn(request["near"]) : target, instant,
                                glm::distance(target, glm::make_vec3(pose.position.data())) / 2);
    return found;
  }

  /// The one with just that span, or else the shortest around its end.
  std::optional<std::size_t> markIn(const json& place) const {
    const std::filesystem::path file = place["file"].get<std::string>();
    for (std::size_t i = 0; i < inspector.marks.size(); ++i)
      if (const Span span = inspector.marks[i].span;
          span.begin == place["from"] && span.end == place["to"] &&
          inspector.sources[span.file].path.lexically_normal() == file)
        return i;
    return inspector.markAt(file, place["to"]);
  }

  json edition;
  Inspector inspector;
  Scene planned;
  Look look;
  std::map<ShapeId, std::vector<float>> surfaces;
};

} // namespace

json inspect(const json& request, const Options& options) {
  static std::unique_ptr<Inspection> known;
  json found;
  onBigStack([&] {
    if (!known || known->edition != request["edition"]) {
      const std::string name = request["name"];
      known = nullptr;
      withScene({name}, options, [&](Compilation& job) {
        Look look = planScene(job, options).look;
        known = std::make_unique<Inspection>(
            Inspection{request["edition"], Inspector(name), std::move(job.scene), std::move(look)});
      });
    }
    if (known) found = known->answer(request);
  });
  return found;
}

} // namespace sdfc
