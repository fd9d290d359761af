// What runtime/web/npm/scene.ts calls, to ask about a solid.
#include "compiler/targets/result_json.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace sdfc {
namespace {

struct Loaded {
  Solid solid;
  std::string report;
  Moment moment;
  /// The last answer: a point, a normal and a distance, or the corners of a box.
  std::array<double, 7> numbers{};

  const double* keep(const Solid::Point& first, const Solid::Point& second, double last) {
    *std::ranges::copy(second, std::ranges::copy(first, numbers.begin()).out).out = last;
    return numbers.data();
  }
  const double* keep(const std::optional<SurfacePoint>& found) {
    return found ? keep(found->point, found->normal, found->distance) : nullptr;
  }
};

} // namespace

extern "C" {

Loaded* sdfcLoad(const char* text) {
  const nlohmann::json request = nlohmann::json::parse(text);
  auto* own = new Loaded{load({request["name"].get<std::string>()},
                              {.defines = request.value("defines", std::map<std::string, std::string>())})};
  own->report =
      resultJson({.ok = own->solid.ok, .params = own->solid.params, .diagnostics = own->solid.diagnostics});
  return own;
}

const char* sdfcReport(const Loaded* own) { return own->report.c_str(); }
void sdfcUnload(const Loaded* own) { delete own; }
void sdfcSetTime(Loaded* own, double time) { own->moment.time = time; }

void sdfcSetParam(Loaded* own, int index, double x, double y, double z, double w) {
  own->moment.params[own->solid.params[index].name] = {x, y, z, w};
}

double sdfcField(Loaded* own, double x, double y, double z) {
  return own->solid.field({x, y, z}, own->moment);
}

const double* sdfcClosest(Loaded* own, double x, double y, double z) {
  return own->keep(own->solid.closest({x, y, z}, own->moment));
}

const double* sdfcRaycast(Loaded* own, double x, double y, double z, double dx, double dy, double dz) {
  return own->keep(own->solid.raycast({x, y, z}, {dx, dy, dz}, own->moment));
}

const double* sdfcBounds(Loaded* own) {
  const auto [low, high] = own->solid.bounds(own->moment);
  return own->keep(low, high, 0);
}
}

} // namespace sdfc
