#include "shader/glsl/hooks/cones.glsl"
#include "shader/glsl/hooks/scene.glsl"

uniform vec3 viewOrbit;
vec2 lensPlace; // within the unit circle

// The ray through a place on the screen, after a yaw and a pitch about the target. It hits within 8% of a pixel.
#if CONES
Ray rayThrough(vec2 fragCoord) {
#else
Ray cameraRay(vec2 fragCoord) {
#endif
#if HOST_CONTROLS
  vec2 orbit = viewOrbit.xy;
#else
  vec2 orbit = ORBITS ? (0.5 - mousePosition()) * vec2(6.2831853, 2.5) : vec2(0.0);
#endif
  vec3 offset = CAMERA_POSITION - CAMERA_TARGET, up = CAMERA_UP, side = cross(up, offset);
  if (length(side) < 1e-6 * length(offset)) side = cross(up, abs(up.z) < 0.9 ? vec3(0, 0, 1) : vec3(1, 0, 0));
  side = normalize(side);
  vec3 back = normalize(offset);
  float range = length(offset);
#if HOST_CONTROLS
  range *= exp2(-viewOrbit.z);
  if (viewOrbit != vec3(0.0)) {
#else
  if (orbit != vec2(0.0)) {
#endif
    float pitch = clamp(atan(dot(up, back), length(cross(up, back)) + 1e-30) + orbit.y, -1.5707, 1.5707);
    if (HAS_FLOOR) pitch = max(pitch, asin(clamp((CAMERA_FLOOR - CAMERA_TARGET.y) / range, -1.0, 0.9)));
    side = cos(orbit.x) * side + sin(orbit.x) * cross(up, side);
    back = cos(pitch) * cross(side, up) + sin(pitch) * up;
  }
#if HOST_CONTROLS
  // A camera that a drag or a zoom has taken into a solid backs out of it.
  if (BACKS_OUT && viewOrbit != vec3(0.0)) {
    float farthest = range + 2.0 * SIZE;
    for (float away = range; away < farthest;) {
      float depth = 0.02 * SIZE - map(CAMERA_TARGET + back * away);
      if (depth < 0.0) range = away;
      away += depth < 0.0 ? farthest : depth + 0.002 * SIZE + 0.001 * range;
    }
  }
#endif
  viewDirection = -back;
  float pixel = 2.0 * tan(0.5 * CAMERA_FOV) * max(1.0 / iResolution.y, FRAME_WIDTH / iResolution.x);
  vec3 across = mat2x3(side, cross(back, side)) * (fragCoord - 0.5 * iResolution.xy) * pixel;
#if LENS
  vec3 shift = mat2x3(side, cross(back, side)) * lensPlace * APERTURE, aim = shift / (FOCUS > 0.0 ? FOCUS : range);
#if ORTHO
  return Ray(CAMERA_TARGET + (back + across) * range + shift, normalize(-back - aim), 0.0, 0.08 * pixel * range, 3e-7);
#else
  return Ray(CAMERA_TARGET + back * range + shift, normalize(across - back - aim), 0.0, 1e-5 * SIZE, max(0.08 * pixel, 3e-7));
#endif
#else
#if ORTHO
  return Ray(CAMERA_TARGET + (back + across) * range, -back, 0.0, 0.08 * pixel * range, 3e-7);
#else
  return Ray(CAMERA_TARGET + back * range, normalize(across - back), 0.0, 1e-5 * SIZE, max(0.08 * pixel, 3e-7));
#endif
#endif
}

#if CONES
Ray cameraRay(vec2 fragCoord) {
  Ray ray = rayThrough(fragCoord);
  ray.start = clearAhead(ivec2(fragCoord) / TILE);
  return ray;
}
#endif
