#include "compiler/svg/figure.hpp"

#include "compiler/source/limits.hpp"
#include "compiler/source/wording.hpp"
#include "compiler/svg/document.hpp"
#include "compiler/svg/shapes.hpp"
#include "compiler/svg/stroker.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sdfc::svg {
namespace {

Vec2 applied(const Transform& transform, Vec2 p) { return transform * Vec3(p, 1); }

Box boxOf(const std::vector<Curve>& curves) {
  Box box;
  for (const Curve& curve : curves)
    for (const double t :
         {0.0, 1.0, (curve.a.x - curve.b.x) / curve.bend().x, (curve.a.y - curve.b.y) / curve.bend().y})
      if (t >= 0 && t <= 1) box = hull(box, {Vec3(curve.at(t), 0), Vec3(curve.at(t), 0)});
  return box;
}

Figure rectangle(Vec2 corner, Vec2 size) {
  Pen pen;
  pen.moveTo(corner);
  for (const Vec2 at : {Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) pen.lineTo(corner + at * size);
  return {.contours = contoursOf(pen.lines), .ink = {.stops = {{0, Vec4(1)}}}};
}

void move(Figure& figure, const Transform& transform) {
  if (transform == Transform(1)) return;
  for (Curve& curve : figure.contours) {
    const Vec2 a = applied(transform, curve.a), c = applied(transform, curve.c);
    curve = curve.isStraight() ? straight(a, c) : Curve{a, applied(transform, curve.b), c};
  }
  figure.ink.placing = transform * figure.ink.placing;
  for (Figure& member : figure.members) move(member, transform);
  for (Figure& mask : figure.masks) move(mask, transform);
  if (figure.box.empty()) return;
  const Box box = std::exchange(figure.box, {});
  for (int i = 0; i < 4; ++i) {
    const Vec3 corner(applied(transform, glm::mix(Vec2(box.low), Vec2(box.high), Vec2(i & 1, i >> 1))), 0);
    figure.box = hull(figure.box, {corner, corner});
  }
}

void whiten(Figure& figure) {
  for (Ink::Stop& stop : figure.ink.stops) stop.color = {1, 1, 1, stop.color.w};
  for (Figure& member : figure.members) whiten(member);
}

FillRule ruleOf(std::string_view text) { return text == "evenodd" ? FillRule::EvenOdd : FillRule::NonZero; }
double opacityOf(std::string_view text) { return std::clamp(lengthOf(text, 1, 1), 0.0, 1.0); }
bool isSet(std::string_view text) { return !text.empty() && text != "none"; }

class Reader {
public:
  Reader(std::string_view bytes, const std::string& name, Span place)
      : document(bytes, name, place), request(place) {}

  Artwork read() {
    const Style style = document.sheet.styleOf(document.root(), {});
    std::vector<double> view = lengthsIn(style("viewBox"));
    if (view.size() != 4) view = {0, 0, lengthOf(style("width"), 0), lengthOf(style("height"), 0)};
    const bool hasView = view[2] > 0 && view[3] > 0;
    if (hasView) viewport = {view[2], view[3]};
    Figure all = membersOf(document.root(), style);
    all.opacity = opacityOf(style("opacity"));
    if (hasView) all.masks.push_back(rectangle({view[0], view[1]}, viewport));
    move(all, scaledBy({1, -1}));
    return {std::move(all), std::move(document.leftOut)};
  }

private:
  Figure membersOf(pugi::xml_node parent, const Style& style) {
    Figure group;
    for (const pugi::xml_node child : parent.children()) {
      // Illustrator offers its own data first, and the picture next.
      if (child.type() != pugi::node_element || child.attribute("requiredExtensions")) continue;
      group.box = hull(group.box, group.members.emplace_back(figureOf(child, style)).box);
      if (nameOf(parent) == "switch" && nameOf(child) != "foreignObject") break;
    }
    return group;
  }

  /// `user` is the `use` that refers to it, if one does.
  Figure figureOf(pugi::xml_node element, const Style& inherited, const Style* user = nullptr) {
    // What draws itself draws nothing the second time.
    if (std::ranges::count(open, element) > 0) return {};
    limits::svgDepth.check(static_cast<double>(open.size()), request);
    limits::svgElements.check(work += 1 + static_cast<double>(document.sheet.size()) / 200, request);
    const Style style = document.sheet.styleOf(element, inherited);
    if (style("display") == "none") return {};
    open.push_back(element);
    Figure figure = contentsOf(element, style, user);
    if (!isClipping) figure.opacity = opacityOf(style("opacity"));
    if (const pugi::xml_node clip = document.find(style("clip-path")))
      figure.masks.push_back(maskOf(clip, figure.box));
    if (const pugi::xml_node mask = document.find(style("mask")))
      figure.masks.push_back(maskOf(mask, figure.box));
    open.pop_back();
    if (!figure.members.empty()) noteWhatIsLeftOut(style);
    const Transform transform = transformOf(style("transform"));
    if (!std::isnormal(glm::determinant(transform))) return {};
    move(figure, transform);
    return figure;
  }

  void noteWhatIsLeftOut(const Style& style) {
    if (isSet(style("filter"))) document.leftOut.emplace("a `filter`");
    if (isSet(style("mix-blend-mode")) && style("mix-blend-mode") != "normal")
      document.leftOut.emplace("a `mix-blend-mode`");
    if (isSet(style("vector-effect"))) document.leftOut.emplace("a `vector-effect`");
    for (const char* marker : {"marker", "marker-start", "marker-mid", "marker-end"})
      if (isSet(style(marker))) document.leftOut.emplace("a `marker`");
  }

  Figure contentsOf(pugi::xml_node element, const Style& style, const Style* user) {
    const std::string_view tag = nameOf(element);
    if (tag == "g" || tag == "a" || tag == "switch") return membersOf(element, style);
    if (tag == "svg" || (tag == "symbol" && user)) return viewOf(element, style, user);
    if (tag == "use") {
      const pugi::xml_node used = document.find(Document::linkOf(element));
      if (idIn(Document::linkOf(element)).empty()) document.leftOut.emplace("a link to another file");
      Figure figure = used ? figureOf(used, style, &style) : Figure{};
      move(figure, movedBy(pointOf(style, "x", "y", Vec2(0))));
      const Box box = figure.box;
      return {.members = {std::move(figure)}, .box = box};
    }
    if (tag == "text" || tag == "flowRoot") document.leftOut.emplace("`text`");
    if (tag == "image") document.leftOut.emplace("an `image`");
    if (tag == "foreignObject") document.leftOut.emplace("a `foreignObject`");
    const std::optional<std::vector<Line>> lines = linesOf(tag, style, viewport, request);
    return lines && style("visibility") != "hidden" && style("visibility") != "collapse"
               ? shapeOf(*lines, style)
               : Figure{};
  }

  Vec2 pointOf(const Style& style, const char* x, const char* y, Vec2 otherwise) const {
    return {lengthOf(style(x), viewport.x, otherwise.x), lengthOf(style(y), viewport.y, otherwise.y)};
  }

  /// Of an inner `svg` or a `symbol`.
  Figure viewOf(pugi::xml_node element, const Style& style, const Style* user) {
    const Vec2 corner = pointOf(style, "x", "y", Vec2(0)), own = pointOf(style, "width", "height", viewport);
    const Vec2 size = user ? pointOf(*user, "width", "height", own) : own;
    std::vector<double> view = lengthsIn(style("viewBox"));
    if (view.size() != 4) view = {0, 0, size.x, size.y};
    const Vec2 shown(view[2], view[3]);
    if (std::min({size.x, size.y, shown.x, shown.y}) <= 0) return {};
    const Vec2 outer = std::exchange(viewport, shown);
    Figure group = membersOf(element, style);
    viewport = outer;

    const auto says = [fit = style("preserveAspectRatio")](std::string_view word) {
      return fit.find(word) != std::string_view::npos;
    };
    Vec2 scale = size / shown;
    if (!says("none")) scale = Vec2(says("slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y));
    const Vec2 side(says("xMin") ? 0 : says("xMax") ? 1 : 0.5, says("YMin") ? 0 : says("YMax") ? 1 : 0.5);
    move(group,
         movedBy(corner + side * (size - scale * shown)) * scaledBy(scale) * movedBy({-view[0], -view[1]}));
    if (style("overflow") != "visible" && style("overflow") != "auto")
      group.masks.push_back(rectangle(corner, size));
    return group;
  }

  /// Of a `clipPath` or a `mask`, for a figure with this box.
  Figure maskOf(pugi::xml_node element, const Box& box) {
    const bool isClip = nameOf(element) == "clipPath", wasClipping = std::exchange(isClipping, isClip);
    const Style style = document.sheet.styleInPlace(element);
    Figure mask = membersOf(element, style);
    isClipping = wasClipping;
    if (style("mask-type") == "alpha") whiten(mask);
    if (style(isClip ? "clipPathUnits" : "maskContentUnits") == "objectBoundingBox" && !box.empty())
      move(mask, spanning(box));
    if (isClip) move(mask, transformOf(style("transform")));
    if (style("maskUnits") == "userSpaceOnUse")
      mask.masks.push_back(rectangle(pointOf(style, "x", "y", -0.1 * viewport),
                                     pointOf(style, "width", "height", 1.2 * viewport)));
    if (const pugi::xml_node outer = document.find(style("clip-path"));
        outer && std::ranges::count(open, outer) == 0) {
      open.push_back(outer);
      limits::svgDepth.check(static_cast<double>(open.size()), request);
      mask.masks.push_back(maskOf(outer, box));
      open.pop_back();
    }
    return mask;
  }

  std::vector<Curve> strokeOf(const std::vector<Line>& lines, const Style& style, const Box& box) const {
    const double whole = glm::length(viewport) / std::sqrt(2);
    const std::string_view cap = style("stroke-linecap"), join = style("stroke-linejoin");
    const StrokeStyle stroke{lengthOf(style("stroke-width"), whole, 1),
                             cap == "round"    ? Cap::Round
                             : cap == "square" ? Cap::Square
                                               : Cap::Butt,
                             join == "round"   ? StrokeStyle::Join::Round
                             : join == "bevel" ? StrokeStyle::Join::Bevel
                                               : StrokeStyle::Join::Mitre,
                             lengthOf(style("stroke-miterlimit"), 1, 4)};
    if (stroke.width <= 0 || lines.empty()) return {};
    const double tiny = 1e-4 * (stroke.width + (box.empty() ? 0 : maxOf(box.half())));
    const std::vector<Run> runs = measured(lines, tiny);
    std::vector<double> pattern = lengthsIn(style("stroke-dasharray"), whole);
    const double length = runs.back().stretches.back().to, stated = lengthOf(style("pathLength"), 1),
                 unit = stated > 0 ? length / stated : 1;
    if (std::ranges::any_of(pattern, [](double own) { return own < 0; })) pattern.clear();
    for (double& own : pattern) own *= unit;
    return contoursOfStroke(
        dashed(runs, pattern, unit * lengthOf(style("stroke-dashoffset"), whole), tiny, request), stroke);
  }

  Figure shapeOf(const std::vector<Line>& lines, const Style& style) {
    Figure fill{.contours = contoursOf(lines), .rule = ruleOf(style(isClipping ? "clip-rule" : "fill-rule"))};
    Figure shape{.box = boxOf(fill.contours)};
    const auto add = [&](Figure part, Ink ink, const char* opacity) {
      for (Ink::Stop& stop : ink.stops) stop.color.w *= isClipping ? 1 : opacityOf(style(opacity));
      part.ink = std::move(ink);
      limits::curves.check(curves += static_cast<double>(part.contours.size()), request);
      shape.members.push_back(std::move(part));
    };
    const std::string_view paint = isClipping ? "white" : style.contains("fill") ? style("fill") : "black";
    if (auto ink = document.inkOf(paint, style, shape.box, viewport))
      add(std::move(fill), std::move(*ink), "fill-opacity");
    if (auto ink = document.inkOf(isClipping ? "none" : style("stroke"), style, shape.box, viewport))
      add({.contours = strokeOf(lines, style, shape.box)}, std::move(*ink), "stroke-opacity");
    if (style("paint-order").find("stroke") < style("paint-order").find("fill"))
      std::ranges::reverse(shape.members);
    return shape;
  }

  Document document;
  Span request;
  /// What percentages are of.
  Vec2 viewport{100};
  std::vector<pugi::xml_node> open;
  bool isClipping = false;
  double work = 0, curves = 0;
};

} // namespace

Artwork readArtwork(std::string_view bytes, const std::string& name, Span request) {
  return Reader(bytes, name, request).read();
}

} // namespace sdfc::svg
