#pragma once
// The camera, the lights and the scale of the shading, with everything that the scene leaves out chosen.

#include "compiler/look/ambient.hpp"
#include "compiler/look/panorama.hpp"
#include "compiler/look/sky_spots.hpp"
#include "compiler/scene/instant.hpp"
#include "compiler/scene/scene.hpp"
#include "compiler/source/problem.hpp"

namespace sdfc {

struct PlacedLight {
  Light::Kind kind;
  ExprId place, color, softness;
  /// The distance at which a lamp has its stated colour.
  ExprId range{};
  std::optional<ExprId> power;
  /// Of a spot light.
  std::optional<ExprId> aim, angle;
};

struct FlatView {
  /// The width and the height that show at least.
  ExprId view{};
  /// For a pixel whose centre is within `edgeReach` pixels of an edge.
  int samples = 0;
  double edgeReach = 0;
};

struct Look {
  /// Of a 2D scene, which has little else of what follows.
  std::optional<FlatView> flat;
  ExprId position{}, target{}, up{}, fov{};
  std::optional<ExprId> aperture, focus;
  bool ortho = false, orbits = true;
  /// If the camera was placed to frame the scene: how wide that is for a height of 1. A narrower picture
  /// zooms out.
  std::optional<double> frameWidth;
  /// The height that a drag keeps the camera above, and whether it can go behind a plane that is no floor.
  std::optional<double> floor;
  bool hasWalls = false;
  std::vector<PlacedLight> lights;
  std::optional<ExprId> background;
  /// Of a set-up whose background shows. The light from below is that of the floor, if there is one.
  std::optional<Surroundings> surroundings;
  /// Of the scene's own background.
  Ambient ambient;
  std::vector<SkySpot> skySpots;
  /// If the background is one. A floor hides its lower half, which `ambient` and `rest` then allow for.
  std::optional<Panorama> panorama;
  std::vector<std::uint32_t> importanceTree;
  std::optional<Fog> fog;
  Post post;
  /// Of what is unpainted. In a scene with no paint at all, its planes get another.
  Vec3 color{defaultMaterial[0].value};
  double roughness = defaultMaterial[indexOf(Channel::Roughness)].value.x;
  std::optional<Vec3> floorColor;
  bool tracesPaths = false, denoises = false;
  /// Whether the live picture gives edges more rays, and whether it goes on improving at rest.
  bool smooths = false, refines = false;
  /// Whether the background has alpha 0.
  bool isTransparent = false;

  /// Around all that the scene ever is, if that is finite at any one time. Otherwise the view fades out at
  /// `far`.
  std::optional<Box> extent;
  double far = 0;
  /// In the studio, round a finite subject: about how far from the target the planes give way to the
  /// backdrop.
  std::optional<ExprId> stage;
  /// What is in view, and its radius.
  Box subject;
  double size = 1;
  /// How far ambient occlusion looks, and the distance past which a penumbra stops widening.
  double occlusionReach = 0, penumbraReach = 0;
  /// Those lengths in this frame. The numbers above are the most that they get, but for `far`, which has no
  /// most.
  struct {
    ExprId far{}, size{}, occlusionReach{}, penumbraReach{}, band{};
  } now;
  /// The widest that a penumbra gets.
  double widestPenumbra = 0;
  /// The picture depends on the field only where it is within this of zero.
  double band = 0;

  int steps = 0, shadowSteps = 0, occlusionSamples = 0, antialias = 1, bounces = 0;

  bool inStudio() const { return surroundings && !surroundings->sky; }
};

/// The softness of the widest shadow of a shape that shines.
constexpr double softestGlow = 0.3;

Look chooseLook(Scene& scene, bool tracesPaths = false, std::optional<Panorama> panorama = {});

} // namespace sdfc
