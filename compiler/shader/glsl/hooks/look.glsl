#include "shader/glsl/hit.glsl"

Light lightAt(int i, vec3 p) { return sun(p, vec3(1.0), 0.1); }
vec3 background(vec3 ray) { return daySky(ray.y); }

Material materialAt(Hit hit) {
  Material m;
  return m;
}
