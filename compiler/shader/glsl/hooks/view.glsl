#include "shader/glsl/hit.glsl"

// The generator or one file in views/ defines it: what the screen shows for a ray, and the distance to its hit or NOTHING.
vec3 render(Ray ray, out float t) { return vec3(t = NOTHING); }
