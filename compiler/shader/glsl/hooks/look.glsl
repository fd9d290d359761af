#include "shader/glsl/hit.glsl"

// n is the normal of what is lit, or zero in the air.
Light lightAt(int i, vec3 p, vec3 n) { return sun(p, vec3(1.0), 0.1); }
vec3 background(vec3 ray) { return daySky(ray.y); }
vec3 ambient(vec3 n) { return dayLight(n.y); }

// It has only the fields that the switches let lighting read.
struct Material { vec3 color, emission, normal; float roughness, metallic, mirror, specular, ior, transmission, subsurface, blur; };

Material materialAt(Hit hit, Ray ray) {
  Material m;
  return m;
}
