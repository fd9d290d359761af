#include "shader/glsl/hooks/settings.glsl"
#include "shader/glsl/hooks/surface.glsl"

const vec2 CENTRE = vec2(0.0), VIEW = vec2(2.0);
const float EDGE_REACH = 0.71;
const int SAMPLES = 34;

// For a sample at p, whose width is the length of v.
Surface surface(vec3 p, vec3 n, vec3 v) { return Surface(0.0, p, 1.0); }
vec3 background(vec3 p, vec3 n, vec3 v) { return p; }
