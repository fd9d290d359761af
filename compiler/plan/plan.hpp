#pragma once
// How to march a scene: which form each group takes, and where the march must slow down.

#include "compiler/plan/look.hpp"
#include "compiler/plan/table.hpp"
#include "compiler/source/problem.hpp"

namespace sdfc {

enum class GroupForm : std::uint8_t {
  Flat,   ///< Every operand at every step.
  Guards, ///< Operands inside nested tests of the distance to a box.
  Masks,  ///< Operands inside tests of bits that each ray sets once.
  Tree,   ///< A table under a tree of boxes, for operands in any order.
  Grid,   ///< A table under cells with short, ordered lists.
};
constexpr std::array<std::string_view, 5> groupFormNames{"flat", "guards", "masks", "tree", "grid"};

/// One operand or some further steps, which may be skipped: by a bit if there is one, else away from the box.
struct Step {
  std::optional<Box> box;
  int bit = -1;
  int operand = -1;
  std::vector<Step> inner;
};

/// A box that a ray is tested against once. A ray marches only where it crosses those with nothing inside.
struct Aim {
  Box box;
  int bit = -1;
  std::vector<Aim> inner;
  /// A ball that follows the shape, where that is tighter than the box.
  std::optional<ExprId> centre;
  double radius = 0;
};

/// Turns a field that is no distance into a safe step.
struct Slowdown {
  /// The slope is at most `slope + perDistance * length(p) + perSecond * time`, while the field is within
  /// `cap`.
  double slope = 1, perDistance = 0, perSecond = 0, cap = infinity;
  std::optional<CalmSlope> calm;
  /// Around the solid. The distance to it is a safe step too.
  Box box;
  /// How many times below the distance uneven scaling can make the field. Shading makes up for it.
  double flattening = 1;
  bool proven = true;
  ShapeId cause{};
};

/// Which copies of a repeat to visit.
struct Window {
  /// The nearest copy decides alone.
  bool single = false;
  /// Otherwise: those whose `copy` box has the point, along the repeated axes. The rest are above `level`.
  Box copy, all;
  double level = 0;
  /// For a radial repeat, the angles that `copy` covers, unless it surrounds the axis.
  std::optional<Interval> angles;
};

/// A shape in its place. Equal nodes are shared.
struct PlanNode {
  ShapeId shape{};
  std::vector<int> children;
  GroupForm form = GroupForm::Flat;
  /// For guards and masks. They cover every child but the first of a cut.
  std::vector<Step> steps;
  /// The operands that are not children are in this table, which is folded in before child `tableAt`.
  int table = -1;
  std::size_t tableAt = 0;
  /// How far from zero the operands' fields matter, and how far from each other for a blend.
  double level = 0, blendWidth = 0;
  std::optional<Slowdown> slowdown;
  std::optional<Window> window;
  /// Estimated instructions: for one evaluation, and in the shader's text.
  double cost = 0, size = 0;
  /// How many times one evaluation runs the children: for a repeat, the copies that it visits.
  double visits = 1;
};

/// A half space, which a ray meets in closed form.
struct Ground {
  int node;
  ExprId normal, offset;
};

struct PlanOptions {
  bool optimize = true;
  /// Whether only our marcher calls the field, so that work can be done once a ray.
  bool forRays = true;
  /// Whether the picture shows the field itself, also far from the surface.
  bool showsField = false;
  /// Takes this form wherever it is possible, whatever it costs.
  std::optional<GroupForm> form;
};

/// The scene is the union of the grounds, the solids and the parts.
struct Plan {
  Look look;
  std::vector<PlanNode> nodes;
  std::vector<Table> tables;

  std::vector<Ground> grounds;
  /// A node, or -1.
  int solids = -1;
  /// A table whose rows each ray marches one by one, or -1.
  int parts = -1;
  /// Where a ray can meet the solids; none if anywhere. At level m the boxes are at most `aimGrowth * m`
  /// larger.
  std::vector<Aim> aims;
  double aimGrowth = 1;
  int bits = 0;

  /// Whether the solids cost enough for over-relaxed steps to pay.
  bool relaxed = false;
  /// Whether their code is so long that the march, the probes and the shadows should share one call of it.
  bool relayed = false;
  bool optimized = true;
  std::vector<Problem> warnings;
};

/// Whether any field needs its step shortened.
bool isSteep(const Plan& plan);

/// For a scene that has been through `liftDrift` and, if the options say so, `optimize`.
Plan makePlan(Scene& scene, const PlanOptions& options);

/// The text of `--dump plan`.
std::string printPlan(const Scene& scene, const Plan& plan);

} // namespace sdfc
