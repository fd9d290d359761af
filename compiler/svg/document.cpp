#include "compiler/svg/document.hpp"

#include "compiler/source/limits.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sdfc::svg {
namespace {

std::optional<Vec4> colorIn(std::string_view text, const Style& style) {
  if (text != "currentColor" && text != "currentcolor") return colorOf(text);
  return colorOf(style("color")).value_or(Vec4(0, 0, 0, 1));
}

} // namespace

Transform spanning(const Box& box) { return movedBy(box.low) * scaledBy(box.high - box.low); }

Document::Document(std::string_view bytes, const std::string& name, Span request) {
  if (bytes.starts_with("\x1f\x8b"))
    throw CompileError(request, name + " is compressed", "save it as a plain SVG file");
  if (const pugi::xml_parse_result parsed = xml.load_buffer(bytes.data(), bytes.size()); !parsed)
    throw CompileError(
        request,
        fmt::format("{} is not an SVG file, or is damaged at line {}: {}", name,
                    1 + std::ranges::count(bytes.substr(0, parsed.offset), '\n'), parsed.description()),
        bytes.starts_with("\x89PNG") || bytes.starts_with("\xff\xd8") ? "`image` reads a PNG or a JPEG" : "");
  if (nameOf(root()) != "svg")
    throw CompileError(request,
                       fmt::format("{} is not an SVG file: it starts with {}", name, ticked(root().name())));
  index(root(), 0, request);
}

void Document::index(pugi::xml_node element, int depth, Span request) {
  limits::svgDepth.check(depth, request);
  if (const pugi::xml_attribute id = element.attribute("id")) byId.try_emplace(id.value(), element);
  for (const pugi::xml_node child : element.children())
    if (child.type() == pugi::node_element)
      index(child, depth + 1, request);
    else if (nameOf(element) == "style")
      sheet.add(child.value());
}

pugi::xml_node Document::find(std::string_view reference) const {
  const std::string id = idIn(reference);
  return !id.empty() && byId.contains(id) ? byId.at(id) : pugi::xml_node();
}

std::string_view Document::linkOf(pugi::xml_node element) {
  for (const pugi::xml_attribute attribute : element.attributes())
    if (const std::string_view name = attribute.name(); name == "href" || name.ends_with(":href"))
      return attribute.value();
  return {};
}

std::optional<Ink> Document::inkOf(std::string_view paint, const Style& style, const Box& box,
                                   Vec2 viewport) {
  if (paint.starts_with("url(")) {
    const pugi::xml_node server = find(paint);
    if (nameOf(server).ends_with("Gradient")) return gradientOf(server, box, viewport);
    if (server) leftOut.insert(fmt::format("a {} fill", ticked(nameOf(server))));
    if (idIn(paint).empty()) leftOut.emplace("a link to another file");
    paint = trimmed(paint.substr(std::min(paint.find(')'), paint.size() - 1) + 1));
  }
  if (paint.empty() || paint == "none") return std::nullopt;
  const std::optional<Vec4> color = colorIn(paint, style);
  if (!color) leftOut.insert("the colour " + ticked(paint));
  return Ink{.stops = {{0, color.value_or(Vec4(0, 0, 0, 1))}}};
}

std::optional<Ink> Document::gradientOf(pugi::xml_node gradient, const Box& box, Vec2 viewport) const {
  constexpr int longestChain = 16;
  Ink ink{.kind = nameOf(gradient) == "radialGradient" ? Ink::Kind::Radial : Ink::Kind::Linear};
  Style given;
  for (int links = 0; gradient && links < longestChain; ++links, gradient = find(linkOf(gradient))) {
    for (const pugi::xml_attribute attribute : gradient.attributes())
      given.try_emplace(attribute.name(), attribute.value());
    if (!ink.stops.empty()) continue;
    for (const pugi::xml_node stop : gradient.children()) {
      if (nameOf(stop) != "stop") continue;
      const Style style = sheet.styleInPlace(stop);
      Vec4 color = colorIn(style("stop-color"), style).value_or(Vec4(0, 0, 0, 1));
      color.w *= std::clamp(lengthOf(style("stop-opacity"), 1, 1), 0.0, 1.0);
      ink.stops.push_back(
          {std::clamp(lengthOf(style("offset"), 1), ink.stops.empty() ? 0 : ink.stops.back().offset, 1.0),
           color});
    }
  }
  if (ink.stops.empty()) return std::nullopt;

  const bool isOfBox = given("gradientUnits") != "userSpaceOnUse";
  const Vec2 whole = isOfBox ? Vec2(1) : viewport;
  const auto point = [&](const char* x, const char* y, Vec2 otherwise) {
    return Vec2(lengthOf(given(x), whole.x, otherwise.x), lengthOf(given(y), whole.y, otherwise.y));
  };
  ink.placing = (isOfBox ? spanning(box) : Transform(1)) * transformOf(given("gradientTransform"));
  if (ink.kind == Ink::Kind::Linear) {
    const Vec2 from = point("x1", "y1", Vec2(0)), along = point("x2", "y2", {whole.x, 0}) - from;
    ink.placing *= Transform(along.x, along.y, 0, -along.y, along.x, 0, from.x, from.y, 1);
  } else {
    const Vec2 centre = point("cx", "cy", whole / 2.0);
    const double across = glm::length(whole) / std::sqrt(2),
                 radius = lengthOf(given("r"), across, across / 2);
    ink.placing *= movedBy(centre) * scaledBy(Vec2(radius));
    ink.focus = point("fx", "fy", centre) - centre;
    ink.focus /= std::max({radius, glm::length(ink.focus) / 0.999, 1e-30});
  }
  ink.spread = given("spreadMethod") == "repeat"    ? Ink::Spread::Repeat
               : given("spreadMethod") == "reflect" ? Ink::Spread::Reflect
                                                    : Ink::Spread::Pad;
  return ink.stops.size() == 1 || !std::isnormal(glm::determinant(ink.placing))
             ? Ink{.stops = {ink.stops.back()}}
             : ink;
}

} // namespace sdfc::svg
