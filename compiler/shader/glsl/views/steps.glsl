#include "shader/glsl/picture/heat.glsl"
#include "shader/glsl/examine.glsl"

vec3 render(Ray ray, out float t) {
  stepsTaken = 0.0;
  float part;
  t = castRay(ray, part);
#ifdef RAW_STEPS
  return vec3(stepsTaken);
#endif
  return heat(stepsTaken, 400.0);
}
