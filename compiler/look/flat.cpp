#include "compiler/look/flat.hpp"

#include "compiler/analysis/rounding.hpp"
#include "compiler/analysis/slopes.hpp"
#include "compiler/analysis/subject.hpp"
#include "compiler/look/formula.hpp"
#include "compiler/look/patterns.hpp"
#include "compiler/passes/parts.hpp"
#include "compiler/scene/footprints.hpp"

namespace sdfc {
namespace {

constexpr double margin = 1.25;

void frameView(Scene& scene, Look& look) {
  Graph& graph = scene.graph;
  const Shape& root = graph[scene.root];
  look.subject = findSubject(scene, root.children.empty() ? scene.root : root.child()).box;
  const Vec3 half = look.subject.half();
  look.size = significant(std::max(half.x, half.y), 2);
  look.target = scene.camera.target.value_or(graph.constant(roundedFor(look.subject.centre(), look.size)));
  const Vec3 sides = roundedFor(2 * margin * half, look.size);
  look.flat = {.view = scene.camera.height ? graph.vector({graph.constant(0.0), *scene.camera.height}, 2)
                                           : graph.constant(Numbers{{sides, 0}, 2})};
  look.flat->view = (Formula(graph, look.flat->view) * std::exp2(-scene.camera.turn.z)).id;
  look.up = graph.constant(Vec3(0, 1, 0));
  look.fov = graph.constant(2 * std::atan(0.125));
  const Formula height(graph, scene.camera.height.value_or(graph.constant(maxOf(sides))));
  look.position = (Formula(graph, look.target) + height * Vec3(0, 0, 4)).id;
  look.ortho = true;
  look.orbits = false;
}

/// An image fills the canvas, and keeps its proportions.
ExprId backdropOf(Graph& graph, int sampler, const Look& look, ExprId view) {
  const Formula canvas(graph, graph.variable(Op::Resolution, 2)), p(graph, graph.variable(Op::Point, 3));
  const Formula pixels = Formula(graph, view) / canvas, shown = canvas * greater(pixels[0], pixels[1]);
  const Formula sides(graph, graph.constant(Numbers{{graph.samplers[sampler].bitmap->size(), 0, 0}, 2})),
      texels = shown / sides;
  const Formula offset(graph, graph.swizzle((p - Formula(graph, look.target)).id, std::array{0, 1}));
  const Formula uv = offset / (sides * greater(texels[0], texels[1])) + 0.5;
  return graph.swizzle(graph.sample(sampler, {uv.id}), std::array{0, 1, 2});
}

/// How many pixels from a pixel's centre a field may put an edge that lies within that pixel.
double edgeReachOf(Scene& scene, const Look& look) {
  const auto hasEdges = [&](ExprId formula) { return jumpsWithPoint(scene.graph, formula); };
  for (const Shape* material : materialsIn(scene.graph, scene.root))
    if (std::ranges::any_of(material->args, hasEdges)) return infinity;
  if (look.background && hasEdges(*look.background)) return infinity;
  Bounds bounds(scene, {});
  Slopes slopes(bounds);
  const Slope slope = slopes.of(scene.root, look.size / 8);
  return slope.unproven ? infinity : roundedUp(0.71 * slope.value * slopes.flattening(scene.root));
}

void warnOfUnused(const Scene& scene, std::vector<Problem>& warnings) {
  const CameraSetting& camera = scene.camera;
  if (camera.position || camera.up || camera.fov || camera.aperture || camera.focus)
    warnings.push_back({camera.span, "the camera of a 2D scene has only a `target` and a `height`",
                        "to look at it from the side, make it solid with `extrude`"});
  if (!scene.lights.empty() || scene.fog)
    warnings.push_back({scene.lights.empty() ? Span{} : scene.lights[0].span,
                        "a 2D scene is unlit, so lights and fog do nothing", "make it solid with `extrude`"});
}

} // namespace

Look chooseFlatLook(Scene& scene, std::vector<Problem>& warnings) {
  Graph& graph = scene.graph;
  warnOfUnused(scene, warnings);
  Look look{.post = scene.post};
  if (look.post.tonemap == Post::Tonemap::Default) look.post.tonemap = Post::Tonemap::None;
  frameView(scene, look);
  FlatView& flat = look.flat.value();
  const ExprId paper = graph.constant(linearFromSrgb(Vec3(0xf7, 0xf4, 0xee) / 255.0));
  look.background = filtered(graph,
                             scene.backdrop ? backdropOf(graph, *scene.backdrop, look, flat.view)
                                            : scene.background.value_or(paper),
                             surfaceFootprint(graph));
  if (!graph[scene.root].painted) {
    std::vector<ExprId> material{graph.constant(linearFromSrgb(Vec3(0xe4, 0x57, 0x2e) / 255.0))};
    for (const Numbers& channel : std::span(defaultMaterial).subspan(1))
      material.push_back(graph.constant(channel));
    scene.root = graph.wrap(ops::paint, scene.root, std::move(material));
  }
  look.band = look.size / 100;
  const int side = scene.quality.antialias.value_or(0);
  flat.samples = side == 0 ? 34 : side == 1 ? 0 : side * side;
  flat.edgeReach = side == 1 ? -1 : edgeReachOf(scene, look);
  return look;
}

void raiseToSlab(Scene& scene) {
  Graph& graph = scene.graph;
  Look look;
  frameView(scene, look);
  scene.camera = {.position = look.position, .target = look.target, .fov = look.fov, .ortho = true};
  if (!graph[scene.root].children.empty())
    scene.root =
        graph.wrap(ops::extrude, graph[scene.root].child(), {graph.constant(look.size), graph.constant(0.0)});
}

} // namespace sdfc
