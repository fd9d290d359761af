#include "compiler/look/panorama.hpp"

#include "compiler/analysis/rounding.hpp"
#include "compiler/cpu/exprs.hpp"
#include "compiler/look/formula.hpp"

#include <numbers>
#include <set>

namespace sdfc {
namespace {

using std::numbers::pi;

double meanOf(Vec3 color) { return (color.x + color.y + color.z) / 3; }

struct SkyTexel {
  Vec3 way, color;
  /// Its share of the sphere.
  double share;
};

/// The image at a size that is quick to search and to blur.
class SkyGrid {
public:
  static constexpr Int2 size{256, 128};

  explicit SkyGrid(const Bitmap& image) {
    const bool isLarger = glm::all(glm::greaterThanEqual(image.size(), size));
    const Bitmap small = isLarger ? image.resampled(size) : image;
    for (int i = 0; i < size.x * size.y; ++i) {
      const Vec2 place = (Vec2(i % size.x, std::floor((i + 0.5) / size.x)) + 0.5) / Vec2(size);
      texels.push_back({panoramaDirection(place), glm::max(Vec3(small.at(place, Wrap::Panorama)), 0.0),
                        pi / 2 * std::sin(pi * place.y) / (size.x * size.y)});
    }
  }

  /// With no texel counted above `most`.
  double mean(double most = infinity) const {
    double sum = 0;
    for (const SkyTexel& texel : texels) sum += texel.share * std::min(meanOf(texel.color), most);
    return sum;
  }

  struct Sun {
    Vec3 way{0}, color{0};
    double softness = 0;
  };

  /// Takes out what is above `level` about the place that has most of it, if that is enough for a shadow.
  std::optional<Sun> takeSun(double level, double least) {
    const auto excess = [&](const SkyTexel& texel) { return std::max(meanOf(texel.color) - level, 0.0); };
    const auto isNear = [](const SkyTexel& texel, Vec3 way) { return glm::dot(texel.way, way) > 0.88; };
    std::vector<SkyTexel*> bright;
    for (SkyTexel& texel : texels)
      if (excess(texel) > 0) bright.push_back(&texel);
    const auto pullOn = [&](Vec3 way) {
      Vec3 sum(0);
      for (const SkyTexel* texel : bright)
        if (isNear(*texel, way)) sum += texel->share * excess(*texel) * texel->way;
      return sum;
    };
    Vec3 pull(0);
    for (int i = 0; i < 16 * 8; ++i)
      if (const Vec3 own = pullOn(panoramaDirection({i % 16 / 16.0, ((i >> 4) + 0.5) / 8}));
          glm::length(own) > glm::length(pull))
        pull = own;
    if (glm::length(pull) <= least) return std::nullopt;

    Sun sun{glm::normalize(pullOn(glm::normalize(pull)))};
    double spread = 0;
    for (SkyTexel* texel : bright) {
      if (!isNear(*texel, sun.way)) continue;
      const Vec3 taken = texel->color * excess(*texel) / meanOf(texel->color);
      sun.color += 4 * texel->share * taken;
      spread += 4 * texel->share * meanOf(taken) * (1 - glm::dot(texel->way, sun.way));
      texel->color -= taken;
    }
    // That of an even disc with the same spread.
    sun.softness = std::clamp(4 * std::sqrt(spread / meanOf(sun.color)), 0.02, 1.0);
    return sun;
  }

  /// By three bands of spherical harmonics (Ramamoorthi and Hanrahan), as a formula of the normal.
  Formula lightOn(const Formula& n, double lowest) const {
    const auto terms = [](const auto& x, const auto& y, const auto& z) {
      return std::array{x, y, z, x * y, y * z, z * x, x * x - z * z, y * y - 1.0 / 3};
    };
    constexpr std::array weights{2.0, 2.0, 2.0, 3.75, 3.75, 3.75, 0.9375, 2.8125};
    Vec3 even(0);
    std::array<Vec3, weights.size()> sums{};
    for (const SkyTexel& texel : texels) {
      if (texel.way.y < lowest) continue;
      even += texel.share * texel.color;
      const auto own = terms(texel.way.x, texel.way.y, texel.way.z);
      for (std::size_t i = 0; i < own.size(); ++i)
        sums.at(i) += weights.at(i) * own.at(i) * texel.share * texel.color;
    }
    const double scale = std::max(maxOf(even), 1e-9);
    Formula light = n.of(roundedFor(even, scale));
    const auto own = terms(n[0], n[1], n[2]);
    for (std::size_t i = 0; i < own.size(); ++i)
      if (maxOf(glm::abs(sums.at(i))) > 0.02 * scale)
        light = light + own.at(i) * roundedFor(sums.at(i), scale);
    return greater(light, 0.0);
  }

  std::shared_ptr<const Bitmap> bitmap() const {
    return std::make_shared<const Bitmap>(
        Bitmap::Format::SharedExponent, size,
        [&](Int2 at) { return Vec4(texels[at.y * size.x + at.x].color, 1); }, Bitmap::Content::Picture);
  }

private:
  std::vector<SkyTexel> texels;
};

void findSamples(const Graph& graph, ExprId id, std::set<ExprId>& seen, std::vector<ExprId>& found) {
  const Expr& expr = graph[id];
  if (!expr.isSampled || !(expr.reads & reads::point) || !seen.insert(id).second) return;
  if (expr.op == Op::Sample) found.push_back(id);
  for (const ExprId arg : expr.args) findSamples(graph, arg, seen, found);
}

/// Where `inward` only turns and flips the point.
std::optional<ExprId> inverseOf(Graph& graph, ExprId inward) {
  ExprId outward = graph.variable(Op::Point, 3);
  for (; graph[inward].op != Op::Point; inward = graph[inward].args[0]) {
    const Op op = graph[inward].op;
    std::vector<ExprId> args = graph[inward].args;
    if (op != Op::Turn && op != Op::Flip && op != Op::Negate) return std::nullopt;
    if (!std::all_of(args.begin() + 1, args.end(), [&](ExprId arg) { return isPerFrame(graph[arg]); }))
      return std::nullopt;
    args[0] = outward;
    if (op == Op::Turn) args[2] = graph.apply(Op::Negate, {args[2]});
    outward = graph.apply(op, std::move(args));
  }
  return outward;
}

ExprId substituted(Graph& graph, ExprId id, std::unordered_map<ExprId, ExprId>& known) {
  if (const auto found = known.find(id); found != known.end()) return found->second;
  if (!graph[id].isSampled) return id;
  std::vector<ExprId> args = graph[id].args;
  for (ExprId& arg : args) arg = substituted(graph, arg, known);
  return known[id] = graph.withArgs(id, std::move(args));
}

} // namespace

std::optional<Panorama> panoramaOf(Scene& scene, bool tracesPaths) {
  Graph& graph = scene.graph;
  std::vector<ExprId> samples;
  std::set<ExprId> seen;
  if (scene.background) findSamples(graph, *scene.background, seen, samples);
  if (!scene.background || samples.size() != 1) return std::nullopt;
  const Expr& sample = graph[samples[0]];
  Sampler rest = graph.samplers[sample.index];
  const std::optional<ExprId> outward = inverseOf(graph, sample.args[0]);
  if (rest.kind != Sampler::Kind::Image || rest.wrap != Wrap::Panorama || !outward) return std::nullopt;

  const Formula inward(graph, sample.args[0]);
  const auto inPlaceOfImage = [&](ExprId color) {
    std::unordered_map<ExprId, ExprId> known{{samples[0], color}};
    return substituted(graph, *scene.background, known);
  };
  const auto graded = [&](const Formula& color) {
    return inPlaceOfImage(graph.vector({color.id, graph.constant(1.0)}, 4));
  };
  SkyGrid sky(*rest.bitmap);
  const double total = sky.mean();
  Panorama panorama{.sampler = sample.index, .inward = inward.id, .outward = *outward};
  panorama.brightness = meanOf(ExprEvaluator(scene, {}).at(graded(inward.of(Vec3(total))), {0, 1, 0}));

  // Each sun costs every pixel a shadow ray.
  constexpr std::size_t mostSuns = 2;
  const double level = 2.5 * sky.mean(2.5 * sky.mean(2.5 * total));
  while (!tracesPaths && panorama.suns.size() < mostSuns) {
    const auto sun = sky.takeSun(level, 0.08 * total);
    if (!sun) break;
    const Formula way(graph, replacing(reads::point, inward.of(roundedFor(sun->way, 0.1)))(*outward));
    const ExprId color = graded(inward.of(roundedFor(sun->color, maxOf(sun->color))));
    panorama.suns.push_back({.place = way.id,
                             .color = replacing(reads::point, way)(color),
                             .softness = graph.constant(significant(sun->softness, 2))});
  }
  panorama.ambient = graded(sky.lightOn(inward, -1));
  panorama.fromAbove = graded(sky.lightOn(inward, 0));
  if (tracesPaths) return panorama;
  graph.samplers.push_back({.name = rest.name + "Rest",
                            .bitmapName = rest.name + "RestMap",
                            .wrap = Wrap::Panorama,
                            .bitmap = sky.bitmap()});
  panorama.rest = inPlaceOfImage(graph.sample(static_cast<int>(graph.samplers.size()) - 1, {inward.id}));
  return panorama;
}

} // namespace sdfc
