#include "compiler/svg/drawing.hpp"

#include "compiler/glsl/files.hpp"
#include "compiler/glsl/print.hpp"
#include "compiler/outline/curve_tree.hpp"
#include "compiler/outline/filled.hpp"
#include "compiler/source/limits.hpp"
#include "compiler/svg/figure.hpp"

#include <glm/packing.hpp>

#include <bit>

namespace sdfc {
namespace {

using svg::Figure;
using svg::Ink;

/// On the grid. Edges that are closer than this count as one.
constexpr double leastPixel = 200;

struct Layer {
  Area area;
  Ink ink;

  double alpha(bool isMost) const {
    const auto [least, most] =
        std::ranges::minmax(ink.stops, {}, [](const Ink::Stop& stop) { return stop.color.w; });
    return (isMost ? most : least).color.w;
  }
};

void gatherCurves(const Figure& figure, std::vector<Curve>& curves) {
  curves.insert(curves.end(), figure.contours.begin(), figure.contours.end());
  for (const std::vector<Figure>* inner : {&figure.members, &figure.masks})
    for (const Figure& own : *inner) gatherCurves(own, curves);
}

/// Works clips, masks and the opacity of groups into the areas and the inks.
struct Flattener {
  Regions& regions;
  std::set<std::string>& leftOut;

  std::vector<Layer> layersOf(const Figure& figure) const {
    std::vector<Layer> layers;
    if (!figure.contours.empty())
      layers.push_back({regions.filled(figure.contours, figure.rule), figure.ink});
    for (const Figure& member : figure.members)
      std::ranges::move(layersOf(member), std::back_inserter(layers));
    for (const Figure& mask : figure.masks) {
      const Area light = lightPartOf(mask);
      for (Layer& layer : layers) layer.area = Regions::intersected(layer.area, light);
    }
    // A group fades as a whole, so what its members hide of each other stays hidden.
    Area hidden;
    for (std::size_t i = layers.size(); figure.opacity < 1 && i-- > 0;) {
      Area shown = Regions::subtracted(layers[i].area, hidden);
      if (i > 0 && layers[i].alpha(false) == 1) hidden = Regions::united(hidden, layers[i].area);
      layers[i].area = std::move(shown);
      for (Ink::Stop& stop : layers[i].ink.stops) stop.color.w *= figure.opacity;
    }
    std::erase_if(layers, [](const Layer& layer) { return layer.area.empty() || layer.alpha(true) < 0.002; });
    return layers;
  }

  Area lightPartOf(const Figure& mask) const {
    Area light;
    for (const Layer& layer : layersOf(mask)) {
      double most = 0, least = 1;
      for (const Ink::Stop& stop : layer.ink.stops) {
        const double own = glm::dot(Vec3(stop.color), Vec3(0.2125, 0.7154, 0.0721)) * stop.color.w;
        most = std::max(most, own), least = std::min(least, own);
      }
      if (least < 0.97 && (most > 0.03 || layer.alpha(false) < 0.97))
        leftOut.emplace("the half tones of a `mask`");
      if (most > 0.5)
        light = Regions::united(light, layer.area);
      else if (layer.alpha(false) > 0.5)
        light = Regions::subtracted(light, layer.area);
    }
    return light;
  }
};

/// As `outlineInk` in drawing.glsl, from the gradient's own space.
Vec4 colorOf(const Ink& ink, Vec2 p) {
  const Vec2 q = p - ink.focus;
  const double lean = glm::dot(q, ink.focus), room = 1 - glm::dot(ink.focus, ink.focus);
  double t =
      ink.kind == Ink::Kind::Radial ? (std::sqrt(lean * lean + room * glm::dot(q, q)) + lean) / room : p.x;
  if (ink.spread != Ink::Spread::Pad)
    t = ink.spread == Ink::Spread::Repeat ? glm::fract(t) : 1 - std::abs(glm::mod(t, 2.0) - 1);
  Vec4 color = ink.stops[0].color;
  for (std::size_t i = 1; i < ink.stops.size(); ++i) {
    const double from = ink.stops[i - 1].offset;
    color = glm::mix(color, ink.stops[i].color,
                     std::clamp((t - from) / std::max(ink.stops[i].offset - from, 1e-6), 0.0, 1.0));
  }
  return color;
}

/// A row of the shader's list: a layer, or else a box round the next `count` rows.
struct ListRow {
  Box box;
  std::size_t layer = 0, count = 0;
};

/// Lists layers that may be drawn in any order under a tree of boxes.
void listApart(std::span<ListRow> layers, std::vector<ListRow>& rows) {
  if (layers.size() <= 4) return void(rows.insert(rows.end(), layers.begin(), layers.end()));
  Box all;
  for (const ListRow& layer : layers) all = hull(all, layer.box);
  const int axis = all.half().x > all.half().y ? 0 : 1;
  std::ranges::stable_sort(layers, {}, [&](const ListRow& layer) { return layer.box.centre()[axis]; });
  const std::size_t head = rows.size();
  rows.push_back({all});
  listApart(layers.first(layers.size() / 2), rows);
  listApart(layers.subspan(layers.size() / 2), rows);
  rows[head].count = rows.size() - head - 1;
}

/// From the bottom up. Only layers that overlap keep their order.
std::vector<ListRow> listed(const std::vector<Box>& boxes) {
  std::vector<std::size_t> heights(boxes.size());
  std::map<std::size_t, std::vector<ListRow>> storeys;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    for (std::size_t below = 0; below < i; ++below)
      if (!overlap(boxes[below].grown(2 * leastPixel), boxes[i]).empty())
        heights[i] = std::max(heights[i], heights[below] + 1);
    storeys[heights[i]].push_back({boxes[i], i});
  }
  std::vector<ListRow> rows;
  for (auto& [height, layers] : storeys) listApart(layers, rows);
  return rows;
}

/// Layers on one grid, each with its ink's `placing` turned round to start from there.
struct Stack {
  std::vector<std::pair<CurveTree, Ink>> layers;

  /// As `layered` in layers.glsl, with sharp edges.
  Vec4 colorAt(Vec2 p) const {
    Vec4 color(0);
    double nearest = infinity;
    for (const auto& [tree, ink] : layers) {
      if (tree.box().distanceTo(Vec3(p, 0)) > std::max(nearest, 0.0) + leastPixel) continue;
      const double own = tree.distanceTo(p), level = std::max(std::min(own, nearest) + leastPixel, 0.0);
      const Vec4 upper = colorOf(ink, ink.placing * Vec3(p, 1));
      const double above = own < level ? upper.w : 0, below = nearest < level ? color.w * (1 - above) : 0;
      color = {glm::mix(Vec3(color), Vec3(upper), below > 0 ? above / (above + below) : 1), above + below};
      nearest = std::min(nearest, own);
    }
    return {linearFromSrgb(color), color.w};
  }

  /// drawing.glsl describes them.
  std::vector<std::uint32_t> words(const std::vector<ListRow>& rows) const {
    const auto bits = [](double x) { return std::bit_cast<std::uint32_t>(static_cast<float>(x)); };
    std::vector<std::uint32_t> all(4 * rows.size());
    const auto next = [&] { return static_cast<std::uint32_t>(all.size() / 4); };
    for (std::size_t i = 0; i < rows.size(); ++i) {
      std::ranges::copy(CurveTree::wordsOf(rows[i].box), &all[4 * i]);
      all[4 * i + 3] = static_cast<std::uint32_t>(rows[i].count);
      if (rows[i].count > 0) continue;
      const auto& [tree, ink] = layers[rows[i].layer];
      const bool isEven = ink.kind == Ink::Kind::Even;
      all[4 * i + 2] = next() << 16 | (isEven ? 0 : 1U << 15) | static_cast<std::uint32_t>(tree.firstLeaf());
      std::ranges::copy(tree.words(), std::back_inserter(all));
      all[4 * i + 3] = isEven ? glm::packUnorm4x8(ink.stops[0].color) : next();
      if (isEven) continue;
      for (int row = 0; row < 2; ++row)
        all.insert(all.end(), {bits(ink.placing[0][row]), bits(ink.placing[1][row]),
                               bits(ink.placing[2][row]), bits(ink.focus[row])});
      const auto count = static_cast<std::uint32_t>(ink.stops.size());
      for (const Ink::Stop& stop : ink.stops)
        all.insert(all.end(),
                   {bits(stop.offset), glm::packUnorm4x8(stop.color), count,
                    static_cast<std::uint32_t>(ink.spread) << 1 | (ink.kind == Ink::Kind::Radial ? 1 : 0)});
    }
    return all;
  }
};

Sampler samplerOf(const std::vector<Layer>& layers, const Regions& regions, Span request) {
  std::vector<std::vector<Curve>> edges;
  Box all;
  for (const Layer& layer : layers)
    for (const Curve& curve : edges.emplace_back(regions.edgeOf(layer.area))) all = hull(all, curve.box());
  const CurveGrid grid(all);
  const auto stack = std::make_shared<Stack>();
  double curves = 0;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const std::vector<Curve> edge = edgeOnGrid(edges[i], grid);
    Ink ink = layers[i].ink;
    limits::curves.check(curves += static_cast<double>(edge.size() + ink.stops.size() - 1), request);
    if (ink.kind != Ink::Kind::Even)
      ink.placing = glm::inverse(ink.placing) * svg::movedBy(grid.corner) * svg::scaledBy(Vec2(grid.unit));
    if (!edge.empty()) stack->layers.emplace_back(CurveTree(edge), std::move(ink));
  }
  std::vector<Box> boxes;
  for (const auto& layer : stack->layers) boxes.push_back(layer.first.box());
  const std::vector<ListRow> rows = listed(boxes);
  const bool hasGradients =
      std::ranges::any_of(layers, [](const Layer& layer) { return layer.ink.kind != Ink::Kind::Even; });
  return {.kind = Sampler::Kind::Drawing,
          .evaluate = [=](Vec2 p) { return stack->colorAt(grid.placeOf(p)); },
          .definitions = grid.constants() + printConstant("outlineRows", integer(std::ssize(rows))) +
                         withSwitches("outline/edge.glsl", {}) +
                         withSwitches("svg/drawing.glsl", {{"GRADIENTS", hasGradients}}),
          .words = stack->words(rows)};
}

} // namespace

Drawing readDrawing(std::string_view bytes, const std::string& name, Span request) {
  svg::Artwork artwork = svg::readArtwork(bytes, name, request);
  std::vector<Curve> curves;
  gatherCurves(artwork.figure, curves);
  for (const Curve& curve : curves)
    if (!(maxOf(curve.box().reach()) < 1e15))
      throw CompileError(request, name + " has a point that is too far away");
  Regions regions(std::move(curves), request);
  const std::vector<Layer> layers = Flattener{regions, artwork.leftOut}.layersOf(artwork.figure);

  Area all;
  for (const Layer& layer : layers) all.insert(all.end(), layer.area.begin(), layer.area.end());
  const std::vector<Curve> edge = regions.edgeOf(regions.sealed(Regions::united(all, {})));
  limits::curves.check(static_cast<double>(edge.size()), request);
  Drawing drawing{.outline = filled(edge, "svg", "outline"), .leftOut = std::move(artwork.leftOut)};
  const Vec4 first = layers.empty() ? Vec4(1) : layers[0].ink.stops[0].color;
  const bool isEven = std::ranges::all_of(layers, [&](const Layer& layer) {
    return layer.ink.stops.size() == 1 && layer.ink.stops[0].color == first &&
           (first.w == 1 || layers.size() == 1);
  });
  if (isEven)
    drawing.color = Vec4(linearFromSrgb(first), first.w);
  else
    drawing.colors = samplerOf(layers, regions, request);
  return drawing;
}

} // namespace sdfc
