#pragma once
// How to march a scene: which form each group takes, and where steps must be shorter than the field.

#include "compiler/analysis/slopes.hpp"
#include "compiler/look/look.hpp"
#include "compiler/look/patterns.hpp"
#include "compiler/plan/matter.hpp"
#include "compiler/plan/tree.hpp"
#include "compiler/source/problem.hpp"

namespace sdfc {

class Layout;

/// A box that a ray is tested against once. A ray marches only where it crosses those with nothing inside.
struct RayTest {
  Box box;
  /// How far its sides move for each unit of the field, where that is more than the plan's `testGrowth`.
  Vec3 growth{0};
  /// Set in the ray's subset if it crosses the box.
  std::optional<int> bit;
  std::vector<RayTest> inner;
  /// A ball that follows the shape, where that is tighter than the box.
  std::optional<ExprId> centre;
  double radius = 0;

  /// Inner tests are kept only for their bits.
  bool setsBits() const { return bit || !inner.empty(); }
  /// Widens the box to hold another test's.
  void cover(const RayTest& other) {
    box = hull(box, other.box);
    growth = glm::max(growth, other.growth);
  }
  static RayTest around(std::span<const RayTest> tests) {
    RayTest all;
    for (const RayTest& test : tests) all.cover(test);
    return all;
  }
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
  /// A lower slope that was measured. Rays take it, and step back where it was too low.
  std::optional<double> usual;
  /// Whether `usual` holds beyond the cap too.
  bool isUsualFarOut = false;
};

/// How far above zero a ray needs a field to be right: `base + gain * reach`, where the marcher sets `reach`
/// at each step. Above that, any safe distance will do.
struct NarrowBand {
  double base = 0, gain = 1;
  /// The same below zero, which a cut turns into what it needs above.
  double insideBase = 0, insideGain = 0;

  NarrowBand plus(double margin) const { return {base + margin, gain, insideBase, insideGain}; }
  NarrowBand insideOut() const { return {insideBase, insideGain, base, gain}; }
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the implied `!= 0` for a null pointer.
  auto operator<=>(const NarrowBand&) const = default;
};

/// Outside `box`, a field is at least `level + gap / growth`, where the gap is taken along one axis.
struct LevelSetBox {
  Box box;
  double level = 0, growth = 1;
};

/// A test that lets an box stand in for a field.
struct BoundingVolume {
  LevelSetBox levelSet;
  /// With a margin, so that a ray does not creep up to the box.
  std::optional<NarrowBand> band;
};

/// Which copies of a repeat to visit.
struct Neighbourhood {
  enum class Visit : std::uint8_t {
    Nearest,      ///< The nearest copy decides alone.
    Spaced,       ///< The nearest copy, as the others are always above `level`.
    NearestFirst, ///< The nearest copy, and as for `Near` only where another can win.
    Near,         ///< Those that `copy` lets in.
  };
  Visit visit = Visit::Near;
  /// The middle of copy 0. For a radial repeat, x is its angle.
  Vec3 centre{0};
  BoundingVolume copy;
  /// Around the boxes of all copies.
  Box all;
  double level = 0;
  /// For a radial repeat: a copy's box starts `from` out along its angle, and reaches `aside` to either side.
  struct RadialExtent {
    double from, aside;
  };
  std::optional<RadialExtent> radial;
  /// For a radial repeat, where x is the distance from the axis and y the height.
  std::optional<BoundingVolume> profile;

  /// How many times the shader spells out the copy.
  int writings() const { return visit == Visit::NearestFirst ? 2 : 1; }
};

/// Some terms of a displacement. Each stage is finer than the one before, and is read only near the surface.
struct Stage {
  ExprId height;
  /// What stands in for the later stages, and the level below which the next one is read.
  double rest = 0;
  NarrowBand next;
  /// The usual slope up to this stage: of the terms if the shape has an `up`, and else of the field.
  std::optional<double> slope;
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
  /// For a long blend: like operands, from `paintRowsAt` on, which the material folds in by a loop.
  std::shared_ptr<Table> paintRows;
  std::size_t paintRowsAt = 0;
  /// How far from zero the operands' fields matter, and how far from each other for a blend.
  double level = 0, blendWidth = 0;
  std::optional<StepBound> stepBound;
  std::optional<Neighbourhood> neighbourhood;
  /// Around its only operand.
  std::optional<BoundingVolume> boundingVolume;
  std::vector<Stage> stages;
  /// For a displaced plane that rays meet unturned: its normal.
  std::optional<Vec3> up;
  /// For a costly paint: the level above which it cannot show.
  std::optional<NarrowBand> paintsNear;
  /// For a paint that is averaged over each pixel.
  std::optional<PatternSize> pattern;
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

/// A grid whose cells a ray walks, marching only the copies whose boxes it crosses.
struct CellWalk {
  /// Some of a copy's shift within its cell, and a box that holds the copy from there on.
  struct Move {
    ExprId offset;
    Box box;
  };
  /// The whole repeat, for what is asked without a ray; and a copy without its moves.
  const PlanNode *whole = nullptr, *copy = nullptr;
  /// The repeat's `level`.
  int cellLevel = -1;
  std::vector<int> axes;
  /// The middle of cell 0, and the number of the last cell, which may be infinite.
  ExprId origin{};
  Vec3 spacing{1}, last{0};
  /// Around a copy in its cell, and around all of them from the origin.
  Box inCell, all;
  double growth = 1;
  /// The cheapest first.
  std::vector<Move> moves;
};

/// What a shader has beside its own code.
enum class Room : std::uint8_t {
  OneTab,
  Tabs, ///< Shadertoy's four buffers, which must hold the tables too.
  Host, ///< Four buffers, and textures for the tables.
};

/// What is done in buffers, before the picture.
struct BufferPlan {
  /// Whether tables are kept out of the code, and in how many buffers if not in a texture.
  bool storesTables = false;
  int forTables = 0;
  /// For the groups' own passes, and the share of each that they have taken.
  int forGroups = 0;
  double groupsShare = 0;
  /// Whether moving rows are posed in a buffer before the groups' own.
  bool posesFirst = false;
  /// Whether a cone for each tile of the canvas gives its rays their start.
  bool marchesCones = false;
  /// For the picture before it is developed, and for its bloom.
  int forPicture = 0;
  bool blooms = false;
  /// For one tab: how many like shapes move, that buffers could pose and prune.
  std::size_t movingRows = 0;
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
  Room room = Room::OneTab;
  /// Whether materials show, and whether the picture is developed for a screen.
  bool isLit = false, develops = true;
  /// Where there are buffers. Unset, the scene decides.
  std::optional<bool> tracesPaths;
};

/// The scene is the union of the planes, the shapes, the layers of matter, and the instances or the cells. It
/// points into the scene's graph.
struct Plan {
  Look look;
  std::deque<PlanNode> nodes;

  std::vector<Plane> planes;
  /// What a ray marches as one field, if anything.
  const PlanNode* shapes = nullptr;
  /// A table whose rows a ray marches one by one.
  std::unique_ptr<TreeTable> instances;
  /// Only where there is no such table.
  std::optional<CellWalk> cells;
  Matter matter;
  /// The shapes whose fields formulas read.
  std::map<ShapeId, const PlanNode*> fields;
  /// Where a ray can meet the shapes. At level m the boxes are at most `testGrowth * m` larger.
  std::optional<std::vector<RayTest>> rayTests;
  double testGrowth = 1;
  int bits = 0;
  std::size_t tableWords = 0, tableSlots = 0;

  /// Whether some field reads the ray's reach, takes a measured slope, or reads the ray's direction.
  bool readsReach = false, measuresSlopes = false, readsHeading = false;
  /// Whether the shapes cost enough for over-relaxed steps to pay.
  bool relaxed = false;
  /// Whether their code or tables take so long to compile that all the queries about a hit should share one
  /// call of it.
  bool oneCall = false;
  /// Whether it is so short that drivers may unroll the loops around it.
  bool unrolls = false;
  /// Whether a cut leaves a lid that the marcher must see through.
  bool hasLids = false;
  /// Whether a ray may start inside a solid.
  bool startsInside = false;
  /// Whether some field was replaced by a better one of the same solid.
  bool reshaped = false;
  bool optimized = true;
  Room room = Room::OneTab;
  BufferPlan buffers;
  std::vector<Problem> warnings;
};

/// Whether any field needs its step shortened.
bool isSteep(const Plan& plan);

/// For a scene that has been through `normalize` and, if the options say so, `optimize`.
Plan makePlan(Scene& scene, const PlanOptions& options);

} // namespace sdfc
