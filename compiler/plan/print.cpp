#include "compiler/scene/print.hpp"
#include "compiler/plan/plan.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

std::string boxText(const Box& box) {
  return fmt::format("[{:.4g}, {:.4g}, {:.4g}] to [{:.4g}, {:.4g}, {:.4g}]", box.low.x, box.low.y, box.low.z,
                     box.high.x, box.high.y, box.high.z);
}

class PlanPrinter {
public:
  PlanPrinter(const Scene& source, const Plan& printed)
      : scene(source), plan(printed), isPrinted(plan.nodes.size()) {}

  std::string print() {
    line(0, fmt::format("the field is exact within {:.4g} of the surface", plan.look.band));
    for (const Ground& ground : plan.grounds) {
      line(0, "in closed form:");
      node(ground.node, 1);
    }
    if (plan.solids >= 0) {
      line(0,
           plan.aims.size() == 1 ? fmt::format("marched within {}:", boxText(plan.aims[0].box)) : "marched:");
      node(plan.solids, 1);
    }
    if (plan.parts >= 0) {
      line(0, "marched one by one:");
      table(plan.tables[plan.parts], 1);
    }
    return text;
  }

private:
  void line(std::size_t depth, const std::string& content) {
    constexpr std::size_t deepestIndent = 40;
    text.append(2 * std::min(depth, deepestIndent), ' ').append(content) += '\n';
  }

  void node(int index, std::size_t depth) {
    const PlanNode& at = plan.nodes[index];
    std::string head = printOperation(scene, at.shape);
    if (at.form != GroupForm::Flat)
      head += fmt::format(" as {}", groupFormNames.at(static_cast<std::size_t>(at.form)));
    if (at.slowdown)
      head += fmt::format(", slope {:.4g}{}", at.slowdown->slope, at.slowdown->proven ? "" : " (a guess)");
    if (at.window)
      head +=
          at.window->single ? ", the nearest copy" : fmt::format(", copies within {:.4g}", at.window->level);
    if (isPrinted[index] && scene.graph[at.shape].primitives > 1) return line(depth, head + ", as above");
    isPrinted[index] = true;
    line(depth, head);
    const std::size_t untested = at.steps.empty()                    ? at.children.size()
                                 : isCut(scene.graph[at.shape].kind) ? 1
                                                                     : 0;
    for (std::size_t i = 0; i <= untested; ++i) {
      if (at.table >= 0 && i == at.tableAt) table(plan.tables[at.table], depth + 1);
      if (i < untested) node(at.children[i], depth + 1);
    }
    steps(at, at.steps, depth + 1);
  }

  void steps(const PlanNode& group, const std::vector<Step>& list, std::size_t depth) {
    for (const Step& step : list) {
      if (step.operand >= 0) node(group.children[step.operand], depth);
      if (step.box)
        line(depth, fmt::format("if {} {}", step.bit < 0 ? "near" : "the ray crosses", boxText(*step.box)));
      steps(group, step.inner, depth + 1);
    }
  }

  void table(const Table& rows, std::size_t depth) {
    std::string index;
    if (rows.tree) index = fmt::format("a tree of {} nodes", fmt::join(rows.tree->levels, " + "));
    if (rows.grid)
      index = fmt::format("{} cells with lists of {:.1f}", fmt::join(rows.grid->counts, " x "),
                          rows.grid->meanLength);
    line(depth, fmt::format("{} rows of {} words under {}, {} bytes", rows.rows.size(),
                            rows.shapes.packed.width, index, 4 * rows.words()));
    for (const int kind : rows.kindNodes) node(kind, depth + 1);
  }

  const Scene& scene;
  const Plan& plan;
  std::vector<bool> isPrinted;
  std::string text;
};

} // namespace

std::string printPlan(const Scene& scene, const Plan& plan) { return PlanPrinter(scene, plan).print(); }

} // namespace sdfc
