#include "shader/glsl/picture/heat.glsl"
#include "shader/glsl/hooks/radiance.glsl"

vec3 render(Ray ray, out float t) {
  evals = 0.0;
  radiance(ray, t);
#ifdef RAW_EVALS
  return vec3(evals);
#endif
  return heat(evals, 20000.0);
}
