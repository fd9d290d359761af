#include "shader/glsl/hooks/scene.glsl"

vec3 render(Ray ray, out float t) {
  Query query = ask(CROSSING, ray, NOTHING, 0.0);
  t = trace(query).x;
  return vec3(t < NOTHING ? 0.5 - atan((t - distance(ray.origin, CAMERA_TARGET)) / (0.5 * SIZE)) / 3.2 : 0.0);
}
