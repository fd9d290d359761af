#include "shader/glsl/picture/heat.glsl"
#include "shader/glsl/hooks/scene.glsl"

vec3 render(Ray ray, out float t) {
  stepsTaken = 0.0;
  Query query = ask(CROSSING, ray, NOTHING, 0.0);
  t = trace(query).x;
#ifdef RAW_STEPS
  return vec3(stepsTaken);
#endif
  return heat(stepsTaken, 400.0);
}
