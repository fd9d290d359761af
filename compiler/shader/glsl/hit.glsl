#include "shader/glsl/ray.glsl"

struct Light { vec3 toward, color; float range, softness; };
Light sun(vec3 direction, vec3 color, float softness) { return Light(normalize(direction), color, NOTHING, softness); }

#if PATHS
// To the path tracer a lamp is a ball, which has its softness from the distance `nominal`.
#endif
Light bulb(vec3 offset, vec3 power, float softness, float nominal) {
  float range = max(length(offset), 1e-6 * nominal);
#if PATHS
  softness *= nominal / range;
#endif
  return Light(offset / range, power / (range * range), range, softness);
}

// It has its own colour at the distance `nominal`, and up to twice that when nearer.
Light lamp(vec3 offset, vec3 color, float softness, float nominal) {
  float range = max(length(offset), 1e-15);
#if PATHS
  softness *= nominal / range;
#endif
  return Light(offset / range, color * 2.0 / (1.0 + range * range / (nominal * nominal)), range, softness);
}

vec3 daySky(float up) { return mix(up > 0.0 ? vec3(0.16, 0.32, 0.7) : vec3(0.02, 0.07, 0.2), vec3(0.62, 0.68, 0.76), exp(-5.0 * abs(up))); }
vec3 dayLight(float up) { return mix(vec3(0.1016), vec3(0.255, 0.321, 0.458), 0.5 + 0.5 * up); }

// Where a ray met the scene.
struct Hit {
  vec3 p, normal;
  float t; // along the ray, or NOTHING
  float near; // the tolerance of the hit
  float part; // which of the shapes that are marched one by one, or NOTHING
  float slope; // of the field, at most 1
  float field, rise; // the field's value here, and its slope
  float exposure; // what occlusion leaves of the ambient light
  float lit[LIGHTS]; // what shadows leave of each light
  Subset subset;
};
