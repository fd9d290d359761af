#include "shader/glsl/constants.glsl"

vec2 mousePosition() { return iMouse == vec4(0.0) ? vec2(0.5) : clamp(iMouse.xy / iResolution.xy, 0.0, 1.0); }
float leastOf(vec3 v) { return min(v.x, min(v.y, v.z)); }
float mostOf(vec3 v) { return max(v.x, max(v.y, v.z)); }
float brightness(vec3 color) { return dot(color, vec3(0.333)); }
vec3 nonzero(vec3 v) { return mix(v, vec3(1e-9), lessThan(abs(v), vec3(1e-9))); }

// Drivers may optimize isnan away, so this reads the bits.
vec3 finite(vec3 v) { return any(greaterThanEqual(floatBitsToUint(v) & 0x7fffffffu, uvec3(0x7f800000u))) ? vec3(0.0) : v; }

// Turns `local` from about +z to about `axis` (Duff et al.).
vec3 about(vec3 axis, vec3 local) {
  float up = axis.z < 0.0 ? -1.0 : 1.0, along = dot(local.xy, axis.xy);
  return vec3(local.xy - axis.xy * along / (1.0 + up * axis.z), -up * along) + local.z * axis;
}
