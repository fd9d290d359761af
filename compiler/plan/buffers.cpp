// The planner's choice of what to do in buffers.
#include "compiler/plan/cost.hpp"
#include "compiler/plan/inputs.hpp"
#include "compiler/plan/moving_rows.hpp"
#include "compiler/plan/planner.hpp"

namespace sdfc {
namespace {

int spareBuffers(const Plan& plan) {
  return static_cast<int>(freeChannels(plan.channels).size()) - plan.buffers.forPicture;
}

bool readsTime(const Graph& graph) {
  for (std::size_t i = 0; i < graph.exprCount(); ++i)
    if (graph[static_cast<ExprId>(i)].reads & reads::time) return true;
  return false;
}

} // namespace

int Planner::buffersLeft(std::size_t words) const {
  const int spare = spareBuffers(plan);
  if (plan.room != Room::Tabs) return plan.room == Room::Host ? spare : 0;
  const std::size_t slots = (plan.tableWords + dataWords + words + 3) / 4;
  return spare - static_cast<int>((slots + cost::bufferSlots - 1) / cost::bufferSlots);
}

/// Whether the rows roam so far that lists made in every frame beat a tree of boxes that hold them for all
/// time.
bool Planner::outrunBoxes(const std::vector<ShapeId>& rows) {
  if (buffersLeft() < 2 || !anyMoves(graph, rows) || !canPrune(*this, rows, false)) return false;
  const auto areaIn = [&](Bounds& over) {
    double area = 0;
    for (const Box& box : boxesOf(over, rows, 0)) area += glm::dot(box.half(), box.half());
    return area;
  };
  Bounds atOnce(scene, Horizon::at({.time = 1}));
  return areaIn(bounds) > 3 * areaIn(atOnce);
}

void Planner::countMovingRows(const std::vector<ShapeId>& rows) {
  if (plan.room == Room::OneTab && anyMoves(graph, rows) && canPrune(*this, rows, false))
    plan.buffers.movingRows += rows.size();
}

void Planner::planBuffers() {
  if (plan.room == Room::OneTab) return;
  BufferPlan& buffers = plan.buffers;
  const int spare = spareBuffers(plan);
  int left = spare - buffers.forGroups;
  buffers.storesTables =
      plan.tableSlots + dataWords / 4 > cost::fewSlots && (left > 0 || plan.room == Room::Host);
  if (buffers.storesTables) left -= buffers.forTables = std::min(spare - buffersLeft(), left);
  const auto takes = [&](bool pays) { return pays && left-- > 0; };
  buffers.posesFirst = takes(std::ranges::any_of(plan.nodes, [](const PlanNode& node) {
    return node.acceleration && node.acceleration->table() && node.acceleration->table()->poseTexels > 0;
  }));

  // A cone crosses too many boxes of a table or a grid, and cannot tell an inside from a surface.
  const bool canCone = plan.shapes && (plan.rayTests || plan.readsHeading) && !marchesParts(plan) &&
                       !plan.startsInside && !plan.matter.hasLayers() && !plan.look.tracesPaths &&
                       !plan.look.aperture;
  const bool isTerrain = canCone && plan.readsHeading && !bounds.of(plan.shapes->id).finite();
  buffers.marchesCones =
      takes(canCone && (buffers.forGroups > 0 || (isTerrain && plan.shapes->cost > cost::conesPay)));

  buffers.listsColumns = takes(buffers.listsColumns);
  buffers.bakesField = takes(buffers.bakesField);

  // Direct3D's compile time grows faster than a pass's arrays, so large tables spread into what is left.
  constexpr std::size_t quickWords = 4 * cost::bufferSlots / 2;
  while (takes(buffers.forTables > 0 && plan.tableWords + dataWords > buffers.forTables * quickWords))
    ++buffers.forTables;

  // On Shadertoy a scene that moves is never at rest, since a paused site draws no frames.
  // The count of frames takes the buffer's alpha.
  const bool rests = plan.look.refines && !plan.look.isTransparent && plan.room == Room::Tabs &&
                     !readsTime(graph) && plan.channels == ChannelKinds{};
  buffers.refines = rests && (buffers.blooms || takes(true));
  if (buffers.refines) buffers.forPicture = std::max(buffers.forPicture, 1);
}

} // namespace sdfc
