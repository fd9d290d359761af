#include "compiler/plan/planner.hpp"

#include "compiler/analysis/rounding.hpp"
#include "compiler/look/buried.hpp"
#include "compiler/look/flat.hpp"
#include "compiler/passes/optimize.hpp"
#include "compiler/plan/bounding_volumes.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/plan/inputs.hpp"
#include "compiler/plan/stats.hpp"

namespace sdfc {
namespace {

constexpr double mostBackedOutOf = 128;

void budgetSteps(const Scene& scene, Plan& plan, double flattening) {
  double slowest = std::sqrt(flattening);
  for (const PlanNode& node : plan.nodes)
    if (const auto& bound = node.stepBound)
      slowest =
          std::max(slowest, bound->slope + 4 * bound->perDistance * plan.look.size + 30 * bound->perSecond);
  const int factor = static_cast<int>(std::ceil(std::min(slowest / 2, 8.0)));
  plan.look.steps = scene.quality.steps.value_or(400 * factor);
  plan.look.shadowSteps = plan.hostLights ? 0 : scene.quality.shadowSteps.value_or(160 * factor);
}

/// A box of the first one's size, with its sides in the order of the second one's.
Box turnedLike(const Box& box, const Box& model) {
  if (box.empty() || model.empty()) return {};
  std::array sides{box.half().x, box.half().y, box.half().z};
  std::array axes{0, 1, 2};
  std::ranges::sort(sides);
  std::ranges::sort(axes, {}, [&](int axis) { return model.half()[axis]; });
  Vec3 half;
  for (int i = 0; i < 3; ++i) half[axes.at(i)] = sides.at(i);
  return Box::around(half);
}

/// Says whether that changed the scene.
bool reshapeForRays(Scene& scene, bool isOptimized) {
  const ShapeId given = scene.root;
  openCutsForShading(scene);
  loosenLegs(scene);
  if (isOptimized && scene.root != given) optimize(scene);
  return scene.root != given;
}

void chooseSampling(const Quality& quality, const PlanOptions& options, Look& look) {
  // A host that places the camera gets one depth for each pixel, and so one ray.
  look.refines = options.isShaded && !options.hostCamera && !quality.antialias && !look.tracesPaths;
  look.smooths = look.refines && !look.aperture;
  look.denoises = look.tracesPaths && options.develops && quality.denoises;
  look.isTransparent = options.isShaded && options.isTransparent;
}

/// Hands out the channels, the picture's buffers, and the room that is left for images.
void shareRoom(Scene& scene, const PlanOptions& options, bool tracesPaths, Plan& plan) {
  const int free = static_cast<int>(freeChannels(plan.channels).size());
  BufferPlan& buffers = plan.buffers;
  buffers.blooms =
      options.isLit && plan.room != Room::OneTab && options.develops && scene.post.bloom && free >= 2;
  buffers.forPicture = buffers.blooms ? 2 : tracesPaths ? 1 : 0;
  if (buffers.forPicture > free)
    throw CompileError(scene.quality.span,
                       "path tracing needs a buffer, and the scene has taken all four channels");
  if (!options.bindsImages)
    packImages(scene.graph, plan.room == Room::Tabs ? free - buffers.forPicture : 0, options.hasRoomierTarget,
               plan.warnings);
}

Plan planPicture(Scene& scene, const PlanOptions& options) {
  Plan plan{.optimized = options.optimize, .room = options.room, .channels = claimChannels(scene.graph)};
  plan.look = chooseFlatLook(scene, plan.warnings);
  plan.look.isTransparent = options.isTransparent;
  shareRoom(scene, options, false, plan);
  Planner planner(scene, options, plan);
  planner.planSamplers();
  plan.shapes = planner.planShape(scene.root, {.level = plan.look.band});
  plan.oneCall = true;
  planner.planFields();
  planner.planBuffers();
  warnIfTooBig(scene, plan);
  return plan;
}

} // namespace

bool isSteep(const Plan& plan) {
  return std::ranges::any_of(plan.nodes, [](const PlanNode& node) { return node.stepBound.has_value(); });
}

bool marchesParts(const Plan& plan) {
  return std::ranges::any_of(plan.traversals, [](const auto& traversal) { return traversal->marchesParts; });
}

Plan makePlan(Scene& scene, const PlanOptions& options) {
  if (scene.isFlat && options.isShaded) return planPicture(scene, options);
  if (scene.isFlat && options.forRays) raiseToSlab(scene);
  const bool drawsSolids = options.forRays && !options.showsField;
  Plan plan{.reshaped = drawsSolids && reshapeForRays(scene, options.optimize),
            .optimized = options.optimize,
            .room = options.room,
            .channels = claimChannels(scene.graph)};
  // These come from the optimized scene either way, so that optimizing cannot change the picture.
  const ShapeId given = scene.root;
  if (!options.optimize) optimize(scene);
  const bool tracesPaths = options.isLit && options.room != Room::OneTab &&
                           options.tracesPaths.value_or(scene.quality.tracesPaths);
  std::optional<Panorama> panorama = options.isLit ? panoramaOf(scene, tracesPaths) : std::nullopt;
  shareRoom(scene, options, tracesPaths, plan);
  plan.look = chooseLook(scene, tracesPaths, std::move(panorama));
  chooseSampling(scene.quality, options, plan.look);
  if (drawsSolids) {
    const Burial camera =
        options.hostCamera ? Burial{true, true} : checkCamera(scene, plan.look, plan.warnings);
    plan.startsInside = camera.inSolid || (camera.inGlass && !options.isLit);
    plan.matter.startsInGlass = camera.inGlass;
  }
  if (options.forRays) warnOfBuriedLamps(scene, plan.warnings);
  scene.root = given;

  if (!options.forRays) plan.look.band = std::max(plan.look.band, plan.look.size / 8);
  if (options.showsField) plan.look.band = 2 * plan.look.size;
  Planner planner(scene, options, plan);
  planner.planSamplers();
  planner.planRoot();
  planner.planFields();
  planner.planBuffers();
  plan.zooms = options.hostZooms;
  plan.hostLights = options.hostLights;
  plan.backsOut = plan.zooms && scene.graph[scene.root].primitives <= mostBackedOutOf;
  budgetSteps(scene, plan, planner.slopes.flattening(scene.root));
  warnIfTooBig(scene, plan);
  return plan;
}

void Planner::planSamplers() {
  std::set<const PackedBitmap*> seen{nullptr};
  dataWords += plan.look.importanceTree.size();
  for (const int index : samplersInUse(graph)) {
    const Sampler& sampler = graph.samplers[index];
    dataWords +=
        seen.insert(sampler.packed.get()).second ? sampler.packed->words.size() : sampler.words.size();
  }
}

void Planner::planFields() {
  for (std::size_t i = 0; i < graph.exprCount(); ++i) {
    const Expr& expr = graph[static_cast<ExprId>(i)];
    const auto shape = static_cast<ShapeId>(expr.index);
    if (expr.op == Op::Field && !plan.fields.contains(shape))
      plan.fields[shape] = planShape(shape, {.level = infinity});
  }
}

double Planner::flatCost(ShapeId id) {
  if (const auto found = flatCosts.find(id); found != flatCosts.end()) return found->second;
  double total = cost::ofOperation(graph, graph[id]);
  for (const ShapeId child : graph[id].children) total += flatCost(child);
  return flatCosts[id] = total;
}

bool Planner::holdCuts(std::span<const ShapeId> shapes) {
  return std::ranges::any_of(shapes, [&](ShapeId id) {
    const Shape& shape = graph[id];
    if (shape.primitives < 2 || shape.is(ops::subtract)) return shape.is(ops::subtract);
    const auto found = knownCuts.find(id);
    return found != knownCuts.end() ? found->second : (knownCuts[id] = holdCuts(shape.children));
  });
}

const PlanNode* Planner::addNode(PlanNode node) {
  const bool isPlain = !node.acceleration && !node.stepBound && !node.boundingVolume && !node.paintsNear &&
                       !node.paintRows && node.cutScale == 0;
  if (!isPlain) return &plan.nodes.emplace_back(std::move(node));
  const PlanNode*& known = plainNodes[{node.id, node.children}];
  if (!known) known = &plan.nodes.emplace_back(std::move(node));
  return known;
}

const PlanNode* Planner::planShape(ShapeId id, Request request) {
  const Shape& shape = graph[id];
  const std::tuple key{id,
                       request.level,
                       request.scale,
                       request.band,
                       bounds.ranges.context(shape.reads),
                       request.exposed,
                       request.byRays,
                       request.unturned && request.exposed,
                       request.exact};
  const bool isKept =
      shape.nodes > 4 || shape.is(ops::subtract) || shape.reads & reads::column || graph.written.callOf(id);
  if (const auto found = isKept ? planned.find(key) : planned.end(); found != planned.end())
    return found->second;

  PlanNode node{.id = id, .shape = &shape};
  if (shape.primitive && meshes.insert(shape.primitive).second) dataWords += shape.primitive->words.size();
  node.cost = node.size = cost::ofOperation(graph, shape);
  if (shape.is(ops::subtract)) node.cutScale = request.scale;
  if (isMaterial(shape) && options.isLit && !plan.look.tracesPaths && !plan.look.flat)
    node.pattern = patternOf(graph, bounds, shape, plan.look.size);
  if (request.band && isMaterial(shape) &&
      (node.pattern || cost::ofFormulas(graph, shape) > cost::costlyPaint) && !graph[shape.child()].painted)
    node.paintsNear = request.band->plus(coarsely(request.level / 4));
  const auto plans = [&](const Accelerator& own) { return own.plan && own.plan(*this, node, request); };
  if (std::ranges::none_of(accelerators(), plans)) {
    planSteps(node, request);
    planOperands(node, request);
  }

  const PlanNode* added = addNode(std::move(node));
  if (isKept) planned.emplace(key, added);
  return added;
}

void Planner::planSteps(PlanNode& node, Request& request) {
  if (!request.exposed || node.shape->op->keepsDistances(slopes, node.id) || options.showsField) return;
  request.exposed = false;
  node.stepBound = boundSteps(scene, bounds, slopes, node.id, plan.look.size, plan.warnings);
  if (!node.stepBound) return;
  StepBound& bound = *node.stepBound;
  node.cost += cost::stepBound;
  if (request.scale == 0) bound.flattening.reset();
  if (request.band && bound.proven && bound.perDistance == 0 && bound.perSecond == 0)
    if (const double usual = roundedUp(usualSlopes.of(node.id, bound.cap).guess); usual < 0.95 * bound.slope)
      bound.usual = usual;
}

void Planner::planOperands(PlanNode& node, Request request, std::optional<Box> frame) {
  const Shape& shape = *node.shape;
  if (shape.children.empty()) return;
  const Request own = request;
  node.level = request.level = bounds.operandLevel(node.id, request.level);
  if (request.band) request.band = operandBand(bounds, node.id, *request.band);
  if (shape.is(ops::scale) && request.scale > 0) {
    // At its largest. While it is smaller, rays see less far through its flush cuts.
    const Range factors = bounds.ranges.of(shape.args[0]);
    request.scale /= std::clamp(minOf(factors.box().reach()), 1e-9, 1e9);
  }
  request.byRays = request.byRays && !node.stepBound && (isUnion(shape) || isPaint(shape));
  request.unturned = request.unturned && (isUnion(shape) || isPaint(shape) || shape.is(ops::translate));
  if (isCombination(shape)) return planGroup(node, request);

  if (!frame && own.band && shape.op->effect == Operator::Effect::Keeps && !isPaint(shape) &&
      flatCost(shape.child()) > cost::worthBounding) {
    const double usual = usualLevel(*own.band, own.level);
    frame = turnedLike(bounds.of(node.id, usual), bounds.of(shape.child(), usual));
  }
  // A chain of costly transforms could open a test at every link.
  constexpr std::uint32_t longestBoundedChain = 24;
  if (shape.depth > longestBoundedChain) frame.reset();

  const ExprRanges::CellScope cells(bounds.ranges, shape);
  for (const ShapeId child : shape.children) {
    node.children.push_back(planShape(child, request));
    node.size += (node.acceleration ? node.acceleration->writings() : 1) * node.children.back()->size;
  }
  if (shape.children.size() == 1) return planOnlyOperand(node, request, frame.value_or(Box{}));
  for (const PlanNode* child : node.children) node.cost += child->cost;
}

void Planner::planOnlyOperand(PlanNode& node, const Request& request, const Box& frame) {
  const PlanNode& operand = *node.children[0];
  double each = operand.cost;
  if (request.band && !frame.empty() && each > cost::worthBounding && request.depth < deepestTest) {
    const double chance =
        cost::chanceOfNeed(bounds.of(operand.id, usualLevel(*request.band, request.level)), frame);
    if (cost::testPays(chance, each))
      node.boundingVolume = boundingVolumeAround(bounds, operand.id, *request.band, request.level);
    if (node.boundingVolume) each = cost::guard + chance * each;
  }
  node.cost += node.visits * each;
}

} // namespace sdfc
