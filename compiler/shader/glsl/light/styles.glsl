// For materials that do not obey the laws of light.
#include "shader/glsl/light/dimming.glsl"

// How much of what a ray from the eye shows is unlit, and how much of its first surface shows the background.
float unlitShare = 0.0, clearShare = 0.0;

// Of the last surface that was painted. No fog lies before that share of it.
float shadowOnlyShare = 0.0;

#if PATHS
#if AREA_LIGHTS
// All the shapes that shine, as one light that ends short of the brightest.
Light shapesAsLight(Hit hit) {
  Light brightest = Light(hit.normal, vec3(0.0), 0.0, 0.0);
  float total = 0.0, most = 0.0;
  for (int k = ZERO; k < AREA_LIGHTS_IN_ALL; k++) {
    Light light = distantLightOf(areaLightAt(k, hit.p), hit.p);
    float given = mostOf(light.color) * dot(hit.normal, light.toward);
    total += max(given, 0.0);
    if (given > most) most = given, brightest = light;
  }
  return Light(brightest.toward, vec3(total / max(dot(hit.normal, brightest.toward), 1e-6)), 0.98 * brightest.range * max(1.0 - 0.5 * brightest.softness, 0.0), 0.05);
}
#endif
#endif

// The light that falls straight on a hit, and what would if nothing were in the way.
vec2 directLight(Hit hit) {
  vec2 sum = vec2(0.0);
#if !PATHS || !AREA_LIGHTS
  for (int i = ZERO; i < LIGHTS; i++) {
    Light light = lightAt(i, hit.p, hit.normal);
#else
  for (int i = ZERO; i <= LIGHTS; i++) {
    Light light = lightAt(i, hit.p, hit.normal);
    if (i == LIGHTS) light = shapesAsLight(hit);
#endif
    float given = mostOf(light.color) * dot(hit.normal, light.toward), lit = 1.0;
    if (given <= 0.0) continue;
#if PATHS
    lit = softShadow(hit.p, light, hit.near);
#if VOLUMES || GLASS
    if (lit > 0.0) lit *= brightness(dimmed(hit.p, light));
#endif
#endif
#if SHADOWS
    lit = hit.lit[i];
#if VOLUMES || GLASS
    if (lit > 0.0) lit *= brightness(dimmed(hit.p, light));
#endif
#endif
    sum += given * vec2(lit, 1.0);
  }
  return sum;
}

// The share of its light that shadows and occlusion leave a hit.
float unshadowed(Hit hit) {
  vec2 light = directLight(hit) + mostOf(ambient(hit.normal)) * vec2(hit.exposure, 1.0);
  return light.x / light.y;
}
