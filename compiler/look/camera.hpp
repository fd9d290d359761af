#pragma once
// Where the camera is.

#include "compiler/look/view_scale.hpp"

namespace sdfc {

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
