// The integrator for a live picture in which nothing reflects or refracts.
#include "shader/glsl/live/air.glsl"

vec3 radiance(Ray ray, out float t) {
  Hit hit = examine(ray);
  t = hit.t;
#if AIR
  vec3 beyond = t == NOTHING ? sky(ray) : shade(hit, materialAt(hit, ray), ray.direction, true);
  vec3 weight = vec3(1.0), color = throughAir(ray, t, weight, true);
  if (TRANSPARENT) opacity -= weight.x * (t == NOTHING ? 1.0 : clearShare);
  return color + weight * beyond;
#else
  if (t == NOTHING) return background(ray.direction);
  return shade(hit, materialAt(hit, ray), ray.direction, true);
#endif
}
