#if UNROLLS
#define ZERO 0 // Loops start here. If the scene grows slow to compile, make it min(iFrame, 0).
#else
#define ZERO min(iFrame, 0) // Loops start here, so that drivers do not unroll them.
#endif
const float NOTHING = 1e20;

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

vec2 onCircle(float turns) { return vec2(cos(6.2831853 * turns), sin(6.2831853 * turns)); }

// The pixel that is being drawn, and which of its samples.
vec2 screenPlace;
float sampleNumber;

// Two numbers from 0 to 1 that differ from those of the neighbours (after Jimenez, and Roberts).
vec2 dither() {
  vec2 at = floor(screenPlace);
  vec2 own = vec2(52.9829189 * fract(dot(at, vec2(0.06711056, 0.00583715))), dot(at, vec2(0.75487767, 0.56984029)));
  return fract(own + sampleNumber * vec2(0.61803399, 0.75487767));
}
