#include "shader/glsl/ray.glsl"

// One integrator defines it: the light that arrives against a ray, and the distance to its first hit or NOTHING.
vec3 radiance(Ray ray, out float t) { return vec3(t = NOTHING); }
