#include "compiler/svg/shapes.hpp"

#include "compiler/outline/path_data.hpp"
#include "compiler/svg/values.hpp"

namespace sdfc::svg {
namespace {

/// Clockwise on the screen, from the start of its top side.
void drawRectangle(Pen& pen, Vec2 corner, Vec2 size, Vec2 radii) {
  radii = glm::min(radii, size / 2.0);
  if (radii.x <= 0 || radii.y <= 0) radii = Vec2(0);
  pen.moveTo(corner + Vec2(radii.x, 0));
  Vec2 way(1, 0);
  for (const Vec2 at : {Vec2(1, 0), Vec2(1, 1), Vec2(0, 1), Vec2(0, 0)}) {
    pen.lineTo(corner + at * size - way * radii);
    way = {-way.y, way.x};
    pen.arcTo(radii, 0, false, true, corner + at * size + way * radii);
  }
  pen.close();
}

void drawEllipse(Pen& pen, Vec2 centre, Vec2 radii) {
  pen.moveTo(centre + Vec2(radii.x, 0));
  for (const double side : {-1, 1}) pen.arcTo(radii, 0, false, true, centre + Vec2(side * radii.x, 0));
  pen.close();
}

} // namespace

std::optional<std::vector<Line>> linesOf(std::string_view tag, const Style& attributes, Vec2 viewport,
                                         Span request) {
  const auto pair = [&](const char* x, const char* y) {
    return Vec2(lengthOf(attributes(x), viewport.x), lengthOf(attributes(y), viewport.y));
  };
  // Either radius stands for the other.
  const Vec2 radii = pair(attributes.contains("rx") ? "rx" : "ry", attributes.contains("ry") ? "ry" : "rx");
  Pen pen;
  if (tag == "path") {
    if (!attributes("d").empty() && attributes("d") != "none") return readPathData(attributes("d"), request);
  } else if (tag == "rect") {
    if (const Vec2 size = pair("width", "height"); size.x > 0 && size.y > 0)
      drawRectangle(pen, pair("x", "y"), size, radii);
  } else if (tag == "circle" || tag == "ellipse") {
    const Vec2 own =
        tag == "circle" ? Vec2(lengthOf(attributes("r"), glm::length(viewport) / std::sqrt(2))) : radii;
    if (own.x > 0 && own.y > 0) drawEllipse(pen, pair("cx", "cy"), own);
  } else if (tag == "line") {
    pen.moveTo(pair("x1", "y1"));
    pen.lineTo(pair("x2", "y2"));
  } else if (tag == "polyline" || tag == "polygon") {
    const std::vector<double> numbers = lengthsIn(attributes("points"));
    for (std::size_t i = 0; i + 1 < numbers.size(); i += 2)
      i == 0 ? pen.moveTo({numbers[0], numbers[1]}) : pen.lineTo({numbers[i], numbers[i + 1]});
    if (tag == "polygon" && !pen.lines.empty()) pen.close();
  } else {
    return std::nullopt;
  }
  return std::move(pen.lines);
}

} // namespace sdfc::svg
