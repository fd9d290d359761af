#if UNROLLS
#define ZERO 0 // Loops start here. If the scene grows slow to compile, make it min(iFrame, 0).
#else
#define ZERO min(iFrame, 0) // Loops start here, so that drivers do not unroll them.
#endif
const float NOTHING = 1e20;

vec2 mousePosition() { return iMouse == vec4(0.0) ? vec2(0.5) : clamp(iMouse.xy / iResolution.xy, 0.0, 1.0); }
float leastOf(vec3 v) { return min(v.x, min(v.y, v.z)); }
vec3 nonzero(vec3 v) { return mix(v, vec3(1e-9), lessThan(abs(v), vec3(1e-9))); }
