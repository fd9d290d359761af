#pragma once
// How to march a scene: which form each group takes, and where steps must be shorter than the field.

#include "compiler/analysis/slopes.hpp"
#include "compiler/plan/look.hpp"
#include "compiler/plan/tree.hpp"
#include "compiler/source/problem.hpp"

namespace sdfc {

class Layout;

/// A box that a ray is tested against once. A ray marches only where it crosses those with nothing inside.
struct RayTest {
  Box box;
  /// Set in the ray's subset if it crosses the box.
  std::optional<int> bit;
  std::vector<RayTest> inner;
  /// A ball that follows the shape, where that is tighter than the box.
  std::optional<ExprId> centre;
  double radius = 0;
};

/// Turns a field that is no distance into a safe step, by a Lipschitz bound.
struct StepBound {
  /// The slope is at most `slope + perDistance * length(p) + perSecond * time`, while the field is within
  /// `cap`.
  double slope = 1, perDistance = 0, perSecond = 0, cap = infinity;
  std::optional<OuterSlope> outer;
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
  ShapeId id{};
  const Shape* shape = nullptr;
  /// Without the operands that its layout keeps in a table.
  std::vector<const PlanNode*> children;
  /// For a combination: the name of its form, and what that made of it.
  std::string_view form;
  std::shared_ptr<Layout> layout;
  /// How far from zero the operands' fields matter, and how far from each other for a blend.
  double level = 0, blendWidth = 0;
  std::optional<StepBound> stepBound;
  std::optional<Window> window;
  /// Estimated instructions: for one evaluation, and in the shader's text.
  double cost = 0, size = 0;
  /// How many times one evaluation runs the children: for a repeat, the copies that it visits.
  double visits = 1;
};

/// A half space, which a ray meets in closed form.
struct Plane {
  const PlanNode* node;
  ExprId normal, offset;
};

struct PlanOptions {
  bool optimize = true;
  /// Whether only our marcher calls the field, so that work can be done once a ray.
  bool forRays = true;
  /// Whether the picture shows the field itself, also far from the surface.
  bool showsField = false;
  /// Whether the host places the camera, so that it may be anywhere.
  bool hostCamera = false;
  /// The name of a form to take wherever it is possible, whatever it costs.
  std::string form;
};

/// The scene is the union of the planes, the shapes and the instances. It points into the scene's graph.
struct Plan {
  Look look;
  std::deque<PlanNode> nodes;

  std::vector<Plane> planes;
  /// What a ray marches as one field, if anything.
  const PlanNode* shapes = nullptr;
  /// A table whose rows a ray marches one by one.
  std::unique_ptr<TreeTable> instances;
  /// Where a ray can meet the shapes. At level m the boxes are at most `testGrowth * m` larger.
  std::optional<std::vector<RayTest>> rayTests;
  double testGrowth = 1;
  int bits = 0;
  std::size_t tableWords = 0;

  /// Whether the shapes cost enough for over-relaxed steps to pay.
  bool relaxed = false;
  /// Whether their code is so long that all the queries about a hit should share one call of it.
  bool oneCall = false;
  /// Whether a cut leaves a lid that the marcher must see through.
  bool hasLids = false;
  /// Whether a ray may start inside a solid.
  bool startsInside = false;
  /// Whether some field was replaced by a better one of the same solid.
  bool reshaped = false;
  bool optimized = true;
  std::vector<Problem> warnings;
};

/// Whether any field needs its step shortened.
bool isSteep(const Plan& plan);

/// For a scene that has been through `normalize` and, if the options say so, `optimize`.
Plan makePlan(Scene& scene, const PlanOptions& options);

} // namespace sdfc
