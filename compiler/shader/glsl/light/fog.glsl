#include "shader/glsl/hooks/look.glsl"

vec3 horizonColor(vec3 ray) { return background(normalize(vec3(ray.x, 0.0, ray.z + 1e-9))); }
vec3 skyOverFog(Ray ray) { return mix(background(ray.direction), FOG_COLOR, exp(-6.0 * max(ray.direction.y, 0.0))); }

// For a fog that thins with height.
float groundFogAt(vec3 p) { return max(FOG_DENSITY, 0.0) * exp(min(-p.y / max(FOG_HEIGHT, 1e-9), 30.0)); }

float throughGroundFog(Ray ray, float t) {
  float climb = clamp(ray.direction.y * t / max(FOG_HEIGHT, 1e-9), -30.0, 1e9);
  return exp(-groundFogAt(ray.origin) * t * (abs(climb) < 0.01 ? 1.0 - 0.5 * climb : (1.0 - exp(-climb)) / climb));
}

vec3 skyThroughFog(Ray ray) { return mix(fogColor(ray.direction), background(ray.direction), clarity(ray, 100.0 * FAR)); }

// Shafts are drawn this far from the eye, and this is how much of a light's colour they show for each unit of that.
float shaftReach() { return distance(CAMERA_POSITION, CAMERA_TARGET) + 2.0 * SIZE; }
float shaftShare(Ray ray, float t) { return 2.0 * max(SHAFTS, 0.0) * fogAt(ray.origin + t * ray.direction) * clarity(ray, t); }
const float FOG_ANISOTROPY = 0.4;
