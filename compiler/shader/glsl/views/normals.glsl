#include "shader/glsl/examine.glsl"

vec3 render(Ray ray, out float t) {
  Hit hit = examine(ray);
  t = hit.t;
  return t < NOTHING ? 0.5 + 0.5 * hit.normal : vec3(0.0);
}
