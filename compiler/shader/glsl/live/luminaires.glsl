// Shapes that shine, in the live picture. At each point the brightest luminaires get a shadow each, and the rest share one.
#include "shader/glsl/light/area_lights.glsl"

// Sums, weighted by brightness: of the directions and of the weights; of the offsets and of the softnesses. And the colour,
// with the number of the luminaire's last light.
mat3x4 bundles[OWN_SHADOWS + 1];
// The light that each shadow lets through, and the share of its luminaire that it is for.
vec4 shadows[OWN_SHADOWS + 1];
vec3 bundledAt = vec3(NOTHING);

void bundleLights(vec3 p, vec3 n) {
  mat3x4 sum = mat3x4(0.0), rest = sum;
  for (int j = 0; j <= OWN_SHADOWS; j++) bundles[j] = sum;
  for (int k = ZERO; k < AREA_LIGHTS_IN_ALL; k++) {
    AreaLight area = areaLightAt(k, p);
    if (area.radiance != vec3(0.0)) {
      Light light = lightOf(area, p, n);
      float weight = brightness(light.color) * (n == vec3(0.0) ? 1.0 : facingOf(light, n) + 1e-4);
      sum += mat3x4(weight * vec4(light.toward, 1.0), weight * vec4(light.range * light.toward, light.softness), vec4(light.color, 0.0));
    }
    if (!area.endsLuminaire) continue;
    sum[2].w = float(k);
    if (sum[0].w > bundles[OWN_SHADOWS][0].w)
      for (int j = 0; j <= OWN_SHADOWS; j++) {
        mat3x4 held = bundles[j];
        if (sum[0].w > held[0].w) bundles[j] = sum, sum = held;
      }
    rest += sum, sum = mat3x4(0.0);
  }
  // One that is hardly brighter than the first without a shadow gives its own up, so that no seam shows where they trade places.
  float bar = bundles[OWN_SHADOWS][0].w;
  for (int j = 0; j < OWN_SHADOWS; j++) {
    shadows[j] = vec4(0.0, 0.0, 0.0, smoothstep(0.0, 0.3, 1.0 - bar / (bundles[j][0].w + 1e-30)));
    rest += bundles[j] * (1.0 - shadows[j].w);
  }
  bundles[OWN_SHADOWS] += rest, shadows[OWN_SHADOWS] = vec4(1.0), bundledAt = p;
}

// Bundle i as one light, for its shadow. That stops short, since the light may be sunk in a wall.
Light bundleAt(int i, vec3 p, vec3 n) {
  if (p != bundledAt) bundleLights(p, n);
  mat3x4 sum = mat3x4(0.0);
  for (int j = 0; j <= OWN_SHADOWS; j++) if (j == i) sum = bundles[j] * shadows[j].w;
  if (!(sum[0].w > 1e-20)) return Light(-normalize(n + 1e-6), vec3(0.0), 0.0, 0.1);
  vec3 heading = sum[0].xyz / sum[0].w, toward = normalize(heading + vec3(0.0, 1e-6, 0.0));
  float softness = min(sum[1].w / sum[0].w + 2.0 * sqrt(max(1.0 - length(heading), 0.0)), 0.3);
  if (n != vec3(0.0)) toward = normalize(toward + max(0.05 - dot(n, toward), 0.0) * n), softness = min(softness, dot(n, toward));
  return Light(toward, sum[2].rgb, 0.96 * dot(sum[1].xyz, toward) / sum[0].w, max(softness, 0.002));
}

void setShadow(int i, vec3 passed) {
  for (int j = 0; j <= OWN_SHADOWS; j++) if (j == i) shadows[j].rgb = passed;
}

// What passes of the luminaire that ends with light k.
vec3 shadowOf(int k) {
  vec3 passed = shadows[OWN_SHADOWS].rgb;
  for (int j = 0; j < OWN_SHADOWS; j++) if (bundles[j][2].w == float(k) && bundles[j][0].w > 0.0) passed = mix(passed, shadows[j].rgb, shadows[j].w);
  return passed;
}
