// Shapes that shine, in the live picture. At each point the brightest luminaires get a shadow each, and the rest share one.
#include "shader/glsl/light/area_lights.glsl"

// Sums over area lights. Weighted by the light that each gives the surface: the direction and 1; the offset and the softness.
// Then that light itself, with the number of the luminaire's last light. And weighted by brightness: the direction and 1.
mat4 bundles[OWN_SHADOWS + 1];
// The light that each shadow lets through, and the share of its luminaire that it is for.
vec4 shadows[OWN_SHADOWS + 1];

void bundleLights(vec3 p, vec3 n) {
  mat4 sum = mat4(0.0), rest = sum;
  for (int j = 0; j <= OWN_SHADOWS; j++) bundles[j] = sum;
  for (int k = ZERO; k < AREA_LIGHTS_IN_ALL; k++) {
    AreaLight area = areaLightAt(k, p);
    if (area.radiance != vec3(0.0)) {
      Light light = lightOf(area, p, n);
      float facing = n == vec3(0.0) ? 1.0 : facingOf(light, n) + 1e-4, weight = facing * brightness(light.color);
      vec4 way = vec4(light.toward, 1.0);
      sum += mat4(weight * way, weight * vec4(light.range * light.toward, light.softness), vec4(facing * light.color, 0.0), brightness(light.color) * way);
    }
    if (!area.endsLuminaire) continue;
    sum[2].w = float(k);
    if (sum[0].w > bundles[OWN_SHADOWS][0].w)
      for (int j = 0; j <= OWN_SHADOWS; j++) {
        mat4 held = bundles[j];
        if (sum[0].w > held[0].w) bundles[j] = sum, sum = held;
      }
    rest += sum, sum = mat4(0.0);
  }
  // One that is hardly brighter than the first without a shadow gives its own up, so that no seam shows where they trade places.
  float bar = bundles[OWN_SHADOWS][0].w;
  for (int j = 0; j < OWN_SHADOWS; j++) {
    shadows[j] = vec4(0.0, 0.0, 0.0, smoothstep(0.0, 0.3, 1.0 - bar / (bundles[j][0].w + 1e-30)));
    rest += bundles[j] * (1.0 - shadows[j].w);
  }
  bundles[OWN_SHADOWS] += rest, shadows[OWN_SHADOWS] = vec4(1.0);
}

mat4 bundleAt(int i) {
  mat4 sum = mat4(0.0);
  for (int j = 0; j <= OWN_SHADOWS; j++) if (j == i) sum = bundles[j] * shadows[j].w;
  return sum;
}

// A bundle as one light, for its shadow. That stops short, since the light may be sunk in a wall.
Light lightOfBundle(mat4 sum, vec3 n) {
  if (!(sum[0].w > 1e-20)) return Light(-normalize(n + 1e-6), vec3(0.0), 0.0, 0.1);
  vec3 heading = sum[0].xyz / sum[0].w, toward = normalize(heading + vec3(0.0, 1e-6, 0.0));
  float softness = min(sum[1].w / sum[0].w + 2.0 * sqrt(max(1.0 - length(heading), 0.0)), 0.3);
  if (n != vec3(0.0)) toward = normalize(toward + max(0.05 - dot(n, toward), 0.0) * n), softness = min(softness, dot(n, toward));
  return Light(toward, sum[2].rgb * (sum[3].w / sum[0].w), max(0.96 * dot(sum[1].xyz, toward) / sum[0].w, 0.0), max(softness, 0.002));
}

// The bundles of a point must be asked for in order.
Light bundledLight(int i, vec3 p, vec3 n) {
  if (i == 0) bundleLights(p, n);
  return lightOfBundle(bundleAt(i), n);
}

// What a bundle gives a matte white, whose normal a bump has moved by `tilt`.
vec3 irradianceOf(mat4 sum, vec3 tilt) { return sum[2].rgb * max(1.0 + dot(sum[3].xyz, tilt) / (sum[0].w + 1e-20), 0.0); }

void setShadow(int i, vec3 passed) {
  for (int j = 0; j <= OWN_SHADOWS; j++) if (j == i) shadows[j].rgb = passed;
}

// What passes of the luminaire that ends with light k.
vec3 shadowOf(int k) {
  vec3 passed = shadows[OWN_SHADOWS].rgb;
  for (int j = 0; j < OWN_SHADOWS; j++) if (bundles[j][2].w == float(k) && bundles[j][0].w > 0.0) passed = mix(passed, shadows[j].rgb, shadows[j].w);
  return passed;
}
