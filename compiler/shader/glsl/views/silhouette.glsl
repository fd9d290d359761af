#include "shader/glsl/examine.glsl"

vec3 render(Ray ray, out float t) {
  float part;
  t = castRay(ray, part);
  return vec3(t < NOTHING);
}
