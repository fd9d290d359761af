#include "shader/glsl/examine.glsl"

vec3 render(Ray ray, out float t) {
  Hit hit = examine(ray);
  return (t = hit.t) < NOTHING ? 0.5 + 0.5 * hit.normal : vec3(0.0);
}
