// Volumes, by delta tracking (Woodcock) for paths and ratio tracking (Novak et al.) for rays at lights.
#include "shader/glsl/hooks/look.glsl"
#include "shader/glsl/hooks/matter.glsl"
#include "shader/glsl/paths/sampler.glsl"

// Gives the distance at which a path scatters, or `end`. A ray at a light only loses weight.
float track(Ray ray, float end, bool isAtLight, inout vec3 weight, inout vec3 color, out Volume volume) {
  vec2 span = spanIn(ray.origin, ray.direction, min(end, FAR), VOLUME_LOW, VOLUME_HIGH);
  float t = span.x, bound = 0.0; // It is 0 after a step that ended in no collision.
  volume = clearAir();
  for (int i = ZERO; i < 4000 && t < span.y; i++) {
    volume = volumeAt(ray.origin + ray.direction * t);
    float real = bound > 0.0 ? min(volume.density / bound, 1.0) : 0.0;
    if (VOLUME_IS_ENDLESS) real *= 1.0 - fadeAt(t);
    if (isAtLight) {
      // Once little is left, it may as well be all or nothing.
      float left = 1.0 - real;
      weight *= i < 8 ? left : float(nextRandom() < left);
      if (weight == vec3(0.0)) break;
    } else {
      color += weight * real * volume.emission;
      if (nextRandom() < real) return t;
    }
    float free = volume.bound > 0.0 ? -log(1.0 - nextRandom()) / volume.bound : NOTHING;
    bound = free < volume.gap ? volume.bound : 0.0;
    t += min(free, volume.gap);
  }
  return end;
}
