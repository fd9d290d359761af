// Volumes, by delta tracking (Woodcock) for paths and ratio tracking (Novak et al.) for rays at lights.
#include "shader/glsl/hooks/matter.glsl"
#include "shader/glsl/paths/sampler.glsl"

// Gives the distance at which a path scatters, or `end`. A ray at a light only loses weight.
float track(Ray ray, float end, bool isAtLight, inout vec3 weight, inout vec3 color, out Haze haze) {
  vec2 span = spanIn(ray.origin, ray.direction, min(end, FAR), HAZE_LOW, HAZE_HIGH);
  float t = span.x, bound = 0.0; // It is 0 after a step that ended in no collision.
  haze = clearAir();
  for (int i = ZERO; i < 2000 && t < span.y; i++) {
    haze = hazeAt(ray.origin + ray.direction * t, 0.0);
    float real = bound > 0.0 ? min(haze.density / bound, 1.0) : 0.0;
#if ENDLESS_HAZE
    real *= 1.0 - smoothstep(0.5 * FAR, FAR, t);
#endif
    if (isAtLight) {
      // Once little is left, it may as well be all or nothing.
      float left = 1.0 - real;
      weight *= i < 8 ? left : float(nextRandom() < left);
      if (weight == vec3(0.0)) break;
    } else {
      color += weight * real * haze.emission;
      if (nextRandom() < real) return t;
    }
    float free = haze.bound > 0.0 ? -log(1.0 - nextRandom()) / haze.bound : NOTHING;
    bound = free < haze.gap ? haze.bound : 0.0;
    t += min(free, haze.gap);
  }
  return end;
}
