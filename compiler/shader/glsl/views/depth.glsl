#include "shader/glsl/examine.glsl"

vec3 render(Ray ray, out float t) {
  float part;
  t = castRay(ray, part);
  return vec3(t < NOTHING ? 0.5 - atan((t - distance(ray.origin, CAMERA_TARGET)) / (0.5 * SIZE)) / 3.2 : 0.0);
}
