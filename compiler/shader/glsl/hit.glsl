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

// Narrows a lamp to a cone of that full angle, whose edge is as soft as its shadows.
Light spot(Light light, vec3 direction, float angle, float softness) {
  float aside = acos(clamp(-dot(light.toward, normalize(direction)), -1.0, 1.0));
  float inside = 1.0 - smoothstep(-0.5 * softness, 0.5 * softness, aside - 0.5 * angle);
  return Light(light.toward, light.color * inside, inside > 0.0 ? light.range : 0.0, light.softness);
}

// How much of the last ray from the eye met anything but the background.
float opacity;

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
