#pragma once
// Where the camera is, and how large the scene is before it.

#include "compiler/look/look.hpp"

namespace sdfc {

/// Each as it is in this frame.
struct ViewScale {
  /// From the camera to its target, and to the box around what is in view.
  ExprId distance, gap;
  /// Of that box.
  ExprId radius;
  /// How many primitives are in it, copies included.
  ExprId parts;
};

/// Sets the camera and the subject. What the scene leaves out is chosen to frame the shapes.
ViewScale placeCamera(Scene& scene, ShapeId shown, Look& look);

struct Pose {
  Vec3 position, target, up;
  double fov;
};

/// The camera after an orbit, as the shader works it out.
Pose orbitedCamera(const Scene& scene, const Look& look, const Instant& instant, double yaw, double pitch,
                   double zoom);

} // namespace sdfc
