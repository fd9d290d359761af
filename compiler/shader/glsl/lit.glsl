// The integrator for the live picture.
#include "shader/glsl/examine.glsl"

vec3 ambient(vec3 n) {
  vec3 horizon = background(vec3(0.0, 0.0, -1.0));
  return 0.02 + 0.3 * mix(0.4 * horizon.ggg, background(vec3(0.0, 1.0, 0.0)) + horizon, 0.5 + 0.5 * n.y);
}

#if FOG_COLORED
vec3 fogColor(vec3 ray) { return FOG_COLOR; }
#else
vec3 fogColor(vec3 ray) { return background(normalize(vec3(ray.x, 0.0, ray.z + 1e-9))); }
#endif
vec3 foggySky(vec3 ray) { return mix(background(ray), fogColor(ray), exp(-6.0 * max(ray.y, 0.0))); }

// The background's share, then Lambert's diffuse light and a GGX highlight for each light.
vec3 shade(Hit hit, Material m, vec3 ray) {
#if FINISHES
  vec3 n = hit.normal, diffuse = m.color * (1.0 - m.metallic), specular = mix(vec3(0.04), m.color, m.metallic);
#else
  vec3 n = hit.normal, diffuse = m.color, specular = vec3(0.04);
#endif
  float rough = clamp(m.roughness, 0.08, 1.0), spread = rough * rough * rough * rough;
  vec3 gloss = mix(specular, max(specular, 1.0 - rough), pow(1.0 - min(abs(dot(n, ray)), 0.999), 5.0));
#if FINISHES
#if REFLECTS
  gloss *= 1.0 - m.metallic * (1.0 - rough);
#endif
#endif
  vec3 color = hit.exposure * (diffuse * ambient(n) + gloss * mix(background(reflect(ray, n)), ambient(n), rough));
  for (int i = ZERO; i < LIGHTS; i++) {
    Light light = lightAt(i, hit.p);
    vec3 halfway = normalize(light.toward - 0.999 * ray);
    float peak = dot(n, halfway) * dot(n, halfway) * (spread - 1.0) + 1.0, edge = max(dot(halfway, light.toward), 0.3);
#if SHADOWS
    float facing = dot(n, light.toward) > 0.0 ? dot(n, light.toward) * hit.lit[i] : 0.0;
#else
    float facing = max(dot(n, light.toward), 0.0);
#endif
    color += light.color * facing * (diffuse + specular * spread / (4.0 * peak * peak * edge * edge));
  }
#if FINISHES
  color += m.emission;
#endif
  return color;
}

#if REFLECTS
// The light from a ray's first hit. The ray becomes its reflection, of whose light the hit passes on `passed`.
vec3 firstLight(inout Ray ray, out float t, out vec3 passed) {
  passed = vec3(0.0);
#else
vec3 radiance(Ray ray, out float t) {
#endif
  Hit hit = examine(ray);
#if FOG_COLORED
  if ((t = hit.t) == NOTHING) return foggySky(ray.direction);
#else
  if ((t = hit.t) == NOTHING) return background(ray.direction);
#endif
#if REFLECTS
  Material m = materialAt(hit);
  vec3 color = shade(hit, m, ray.direction);
#if FINISHES
  float mirror = mix(m.mirror, min(4.0 * m.mirror, 1.0), pow(1.0 - min(abs(dot(hit.normal, ray.direction)), 0.999), 5.0));
  color *= 1.0 - mirror;
  passed = mirror + (1.0 - mirror) * m.metallic * (1.0 - m.roughness) * m.color;
#endif
#else
  vec3 color = shade(hit, materialAt(hit), ray.direction);
#endif
#if FOG
  float clarity = exp(-t * FOG_DENSITY);
  color = mix(fogColor(ray.direction), color, clarity);
#if REFLECTS
  passed *= clarity;
#endif
#endif
#if ENDLESS
  float fade = smoothstep(0.15 * FAR, FAR, t);
#if FOG_COLORED
  color = mix(color, foggySky(ray.direction), fade);
#else
  color = mix(color, background(ray.direction), fade);
#endif
#if REFLECTS
  passed *= 1.0 - fade;
#endif
#endif
#if REFLECTS
  ray = Ray(hit.p + hit.normal * hit.near, reflect(ray.direction, hit.normal), 0.0, hit.near, ray.spread);
#endif
  return color;
}

#if REFLECTS
vec3 radiance(Ray ray, out float depth) {
  vec3 color = vec3(0.0), weight = vec3(1.0), passed;
  for (int bounce = ZERO; bounce <= BOUNCES && max(weight.r, max(weight.g, weight.b)) > 0.01; bounce++) {
    float t;
    color += weight * firstLight(ray, t, passed);
    weight *= passed;
    if (bounce == 0) depth = t;
  }
#if FOG_COLORED
  return color + weight * foggySky(ray.direction);
#else
  return color + weight * background(ray.direction);
#endif
}
#endif
