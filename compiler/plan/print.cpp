#include "compiler/plan/print.hpp"

#include "compiler/plan/accelerator.hpp"
#include "compiler/scene/print.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

namespace sdfc {

std::string boxText(const Box& box) {
  return fmt::format("[{:.4g}, {:.4g}, {:.4g}] to [{:.4g}, {:.4g}, {:.4g}]", box.low.x, box.low.y, box.low.z,
                     box.high.x, box.high.y, box.high.z);
}

namespace {

std::string boundText(const RayTest& test) {
  if (!test.round) return boxText(test.box);
  return test.round->axis == noAxis
             ? fmt::format("a ball of radius {:.4g}", test.round->radius)
             : fmt::format("{}, and a pipe of radius {:.4g}", boxText(test.box), test.round->radius);
}

} // namespace

void PlanPrinter::line(const std::string& content) {
  constexpr std::size_t deepestIndent = 40;
  text.append(2 * std::min(depth, deepestIndent), ' ').append(content) += '\n';
}

void PlanPrinter::under(const std::string& heading, const std::function<void()>& print) {
  line(heading);
  ++depth;
  print();
  --depth;
}

void PlanPrinter::node(const PlanNode& node) {
  std::string head = printOperation(scene, node.id);
  if (node.acceleration) head += node.acceleration->summary(node);
  if (node.stepBound)
    head +=
        fmt::format(", slope {:.4g}{}", node.stepBound->slope, node.stepBound->proven ? "" : " (a guess)");
  if (node.stepBound && node.stepBound->usual)
    head += fmt::format(", usually {:.4g}", *node.stepBound->usual);
  if (node.boundingVolume) head += ", if near " + boxText(node.boundingVolume->levelSet.box);
  if (!printed.insert(&node).second && node.shape->primitives > 1) return line(head + ", as above");
  under(head, [&] { node.acceleration ? node.acceleration->describe(node, *this) : operands(node); });
}

void PlanPrinter::table(const Table& rows) {
  under(fmt::format("{} rows of {} {} under {}, {} bytes", rows.rows.size(),
                    rows.plain ? rows.plain->rows[0].size() : rows.shapes.packed.width,
                    rows.plain ? "numbers" : "words", rows.index, 4 * rows.words() + 16 * rows.plainSlots()),
        [&] {
          for (const PlanNode* kind : rows.kindNodes) node(*kind);
        });
}

void PlanPrinter::operands(const PlanNode& parent) {
  for (const PlanNode* child : parent.children) node(*child);
}

void PlanPrinter::operands(const PlanNode& parent, const Table& rows, std::size_t rowsAt) {
  for (std::size_t i = 0; i <= parent.children.size(); ++i) {
    if (i == rowsAt) table(rows);
    if (i < parent.children.size()) node(*parent.children[i]);
  }
}

std::string printPlan(const Scene& scene, const Plan& plan) {
  PlanPrinter printer(scene);
  printer.line(fmt::format("the field is exact within {:.4g} of the surface", plan.look.band));
  if (plan.buffers.storesTables)
    printer.line(plan.room == Room::Host
                     ? "tables are kept in a texture"
                     : fmt::format("tables are kept in {}", counted(plan.buffers.forTables, "buffer")));
  if (plan.buffers.bakesField) printer.line("a field is baked into a buffer");
  if (plan.buffers.listsColumns) printer.line("shadows and occlusion read lists of rows, by columns");
  if (plan.buffers.marchesCones) printer.line("cones give rays their start");
  for (const auto& traversal : plan.traversals) traversal->describe(printer);
  if (plan.shapes) {
    const bool isBoxed = plan.rayTests && plan.rayTests->size() == 1;
    printer.under(isBoxed ? fmt::format("marched within {}:", boundText(plan.rayTests->front())) : "marched:",
                  [&] { printer.node(*plan.shapes); });
  }
  const auto region = [&](const std::string& heading, const Region& own) {
    printer.under(heading, [&] { printer.node(*own.node); });
  };
  for (const Region& layer : plan.matter.glass) region("marched from outside and from inside:", layer);
  if (plan.matter.lights) region("marched, but not by shadows:", *plan.matter.lights);
  for (const PlannedVolume& volume : plan.matter.volumes) region("crossed as a volume:", volume.region);
  if (const std::size_t lights = areaLightsIn(plan.matter.luminaires); lights > 0)
    printer.line(fmt::format("what shines is taken as {}", counted(lights, "area light")));
  return std::move(printer.text);
}

} // namespace sdfc
