#pragma once
// How to march a scene: which form each group takes, and where steps must be shorter than the field.

#include "compiler/analysis/step_bound.hpp"
#include "compiler/look/look.hpp"
#include "compiler/look/patterns.hpp"
#include "compiler/plan/matter.hpp"
#include "compiler/source/problem.hpp"
#include "compiler/tables/table.hpp"

namespace sdfc {

class Acceleration;
class Traversal;

/// A ball or an endless pipe, which follows a shape.
struct RoundBound {
  ExprId centre{};
  double radius = 0;
  /// `noAxis` for a ball, which takes the place of the shape's box. A pipe is cut to length by that.
  int axis = noAxis;
};

/// A box that a ray is tested against once. A ray marches only where it crosses those with nothing inside.
struct RayTest {
  Box box;
  /// How far its sides move for each unit of the field, where that is more than the plan's `testGrowth`.
  Vec3 growth{0};
  /// Set in the ray's subset if it crosses the box.
  std::optional<int> bit;
  std::vector<RayTest> inner;
  /// Where it is tighter than the box alone.
  std::optional<RoundBound> round;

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

/// The form that serves every group, and skips nothing.
constexpr std::string_view plainForm = "flat";

/// A shape in its place. Equal nodes are shared.
struct PlanNode {
  ShapeId id{};
  const Shape* shape = nullptr;
  /// Without the operands that its acceleration keeps in a table.
  std::vector<const PlanNode*> children;
  /// What an accelerator made of it, if anything, and for a combination the name of that form.
  std::shared_ptr<Acceleration> acceleration;
  std::string_view form = plainForm;
  /// For a long blend: like operands, from `paintRowsAt` on, which the material folds in by a loop.
  std::shared_ptr<Table> paintRows;
  std::size_t paintRowsAt = 0;
  /// How far from zero the operands' fields matter, and how far from each other for a blend.
  double level = 0, blendWidth = 0;
  std::optional<StepBound> stepBound;
  /// For a sharp cut that rays march: how many of its units make one of the world's. Otherwise 0.
  double cutScale = 0;
  /// Around its only operand.
  std::optional<BoundingVolume> boundingVolume;
  /// For a costly paint: the level above which it cannot show.
  std::optional<NarrowBand> paintsNear;
  /// For a paint that is averaged over each pixel.
  std::optional<PatternSize> pattern;
  /// Estimated instructions: for one evaluation, and in the shader's text.
  double cost = 0, size = 0;
  /// How many times one evaluation runs the children, usually and at most: for a repeat, the copies that it
  /// visits.
  double visits = 1, mostVisits = 1;
};

/// What a shader has beside its own code.
enum class Room : std::uint8_t {
  OneTab,
  Tabs, ///< Shadertoy's four buffers, which must hold the tables too.
  Host, ///< Four buffers, and textures for the tables.
};

using ChannelKinds = std::array<ChannelInput::Kind, 4>;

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
  /// Whether a costly, still field is sampled into a buffer, for the steps that are far from it.
  bool bakesField = false;
  /// Whether the rows of a table are listed by columns that point at the sun.
  bool listsColumns = false;
  /// Whether a cone for each tile of the canvas gives its rays their start.
  bool marchesCones = false;
  /// For the picture, and for its bloom.
  int forPicture = 0;
  bool blooms = false;
  /// Whether a live picture at rest adds up there. A host with controls does that itself.
  bool refines = false;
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
  /// Whether the host binds images, and if not, whether another target would have more room for them.
  bool bindsImages = false, hasRoomierTarget = false;
  /// Whether materials show, and whether the picture is developed for a screen.
  bool isLit = false, develops = true;
  /// Whether it is the shaded view, and whether that leaves out the background.
  bool isShaded = false, isTransparent = false;
  /// Where there are buffers. Unset, the scene decides.
  std::optional<bool> tracesPaths;
  /// Whether the camera follows `viewOrbit`.
  bool hostZooms = false;
  /// Whether the host lights the hits, and says how far rays go.
  bool hostLights = false;
};

/// The scene is the union of the shapes, the traversals and the layers of matter. It
/// points into the scene's graph.
struct Plan {
  Look look;
  std::deque<PlanNode> nodes;

  /// What a ray marches as one field, if anything.
  const PlanNode* shapes = nullptr;
  std::vector<std::shared_ptr<Traversal>> traversals;
  Matter matter;
  /// The shapes whose fields formulas read.
  std::map<ShapeId, const PlanNode*> fields;
  /// Where a ray can meet the shapes. At level m the boxes are at most `testGrowth * m` larger.
  std::optional<std::vector<RayTest>> rayTests;
  double testGrowth = 1;
  /// Around the shapes, where that spares a hit on a plane their materials.
  std::optional<BoundingVolume> aroundMaterials;
  int bits = 0;
  /// Of packed tables, and of plain ones.
  std::size_t tableWords = 0, tableSlots = 0, plainSlots = 0;
  bool hasTables() const { return tableSlots + plainSlots > 0; }

  /// Whether some field reads the ray's direction.
  bool readsHeading = false;
  /// Whether the shapes cost enough for over-relaxed steps to pay.
  bool relaxed = false;
  /// Whether their code or tables take so long to compile that all the queries about a hit should share one
  /// call of it.
  bool oneCall = false;
  /// Whether it is so short that drivers may unroll the loops around it.
  bool unrolls = false;
  /// Whether a ray may start inside a solid.
  bool startsInside = false;
  /// Whether the host can zoom, and whether the scene is short enough for one more copy of it, which keeps
  /// that camera out of solids.
  bool zooms = false, backsOut = false;
  bool hostLights = false;
  /// Whether some field was replaced by a better one of the same solid.
  bool reshaped = false;
  bool optimized = true;
  Room room = Room::OneTab;
  ChannelKinds channels{};
  BufferPlan buffers;
  std::vector<Problem> warnings;
};

/// Whether any field needs its step shortened.
bool isSteep(const Plan& plan);

/// Whether rays march some parts one by one.
bool marchesParts(const Plan& plan);

/// For a scene that has been through `normalize` and, if the options say so, `optimize`.
Plan makePlan(Scene& scene, const PlanOptions& options);

} // namespace sdfc
