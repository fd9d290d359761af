#include "shader/glsl/light/skies.glsl"
#include "shader/glsl/light/styles.glsl"

float ggx(vec3 n, vec3 ray, vec3 toward, float spread) {
  vec3 halfway = normalize(toward - 0.999 * ray);
  float peak = dot(n, halfway) * dot(n, halfway) * (spread - 1.0) + 1.0, edge = max(dot(halfway, toward), 0.3);
  return spread / (4.0 * peak * peak * edge * edge);
}

#if SET_UP
// A sun's or a lamp's highlight as the path tracer has it: GGX, widened by the light's size, with Schlick's and Smith's terms.
vec3 highlight(Light light, vec3 n, vec3 ray, vec3 specular, float spread) {
  vec3 halfway = normalize(light.toward - 0.999 * ray);
  vec2 cosines = abs(vec2(dot(n, ray), dot(n, light.toward))), hidden = cosines + sqrt(mix(cosines * cosines, vec2(1.0), spread));
  spread = min(spread + 0.06 * light.softness * light.softness, 1.0);
  float peak = dot(n, halfway) * dot(n, halfway) * (spread - 1.0) + 1.0, grazing = pow(1.0 - min(dot(halfway, light.toward), 0.999), 5.0);
  return mix(specular, min(25.0 * specular, 1.0), grazing) * spread / (peak * peak * hidden.x * hidden.y);
}
#else
vec3 highlight(Light light, vec3 n, vec3 ray, vec3 specular, float spread) {
#if DETAILED
  spread = min(spread + 0.02 * light.softness * light.softness, 1.0); // widened by the light's own size
#endif
  return specular * ggx(n, ray, light.toward, spread);
}
#endif

// The highlight of a light that is round, widened by its size.
vec3 roundHighlight(Light light, vec3 n, vec3 ray, float spread) {
  spread = min(spread + 0.25 * light.softness * light.softness, 1.0);
  return light.color * facingOf(light, n) * ggx(n, ray, light.toward, spread);
}

#if !BALL_LIGHTS
// The highlight of an area light. That of a box is from its point nearest the mirror ray, and is spread over its size (Karis).
vec3 highlightOf(AreaLight area, vec3 p, vec3 n, vec3 ray, float spread) {
  if (area.solid == ELLIPSOID) return roundHighlight(distantLightOf(area, p), n, ray, spread);
  vec3 from = (p - area.centre) * area.axes, way = reflect(ray, n) * area.axes, offset = clamp(from, -area.size, area.size) - from;
  for (int i = 0; i < 3; i++) offset = clamp(from + way * length(offset), -area.size, area.size) - from;
  vec3 toward = normalize(offset + 1e-6 * area.size * way), sides = area.size * sqrt(max(1.0 - toward * toward, 0.0));
  vec2 angles = vec2(mostOf(sides), max(dot(sides, vec3(1.0)) - mostOf(sides) - leastOf(sides), 0.0));
  angles /= sqrt(angles * angles + dot(offset, offset) + 1e-30);
  vec2 shares = 1.13 * angles / (1.0 + 0.55 * angles / sqrt(spread));
  vec3 radiance = radianceTowards(area, -toward);
  toward = area.axes * toward;
  return radiance * shares.x * shares.y * max(dot(n, toward), 0.0) * ggx(n, ray, toward, spread);
}
#endif

// Those of all shapes that shine, once their shadows are set.
vec3 highlights(vec3 p, vec3 n, vec3 ray, float spread) {
  vec3 color = vec3(0.0), sum = vec3(0.0);
  for (int k = ZERO; k < AREA_LIGHTS_IN_ALL; k++) {
    AreaLight area = areaLightAt(k, p);
#if BALL_LIGHTS
    sum += roundHighlight(lightOf(area, p, n), n, ray, spread);
#else
    if (area.radiance != vec3(0.0)) sum += highlightOf(area, p, n, ray, spread);
#endif
    if (area.endsLuminaire) color += sum * shadowOf(k), sum = vec3(0.0);
  }
  return color;
}

// A blurred ray would show a bright shape as grain, so a highlight takes over this share of its image.
float highlighted(float blur) { return smoothstep(0.1, 0.2, blur); }

// The spread of slopes where the ray last bounced. Highlights widen by it, or its one sample would make them glints.
float blurOfRay = 0.0;

// The share of a metal's gloss that a ray is sent for. The rest is the blurred surroundings, which a set-up knows better.
float imageShare(float roughness) {
#if SET_UP
  return (1.0 - roughness) * (1.0 - smoothstep(0.2, 0.6, roughness));
#else
  return 1.0 - roughness;
#endif
}

// The background's share, then Lambert's diffuse light and a GGX highlight for each light.
vec3 shade(Hit hit, Material m, vec3 ray, bool isFromEye) {
#if BUMPS
  vec3 n = m.normal, diffuse = m.color, specular = vec3(0.04), around = ambient(n);
#else
  vec3 n = hit.normal, diffuse = m.color, specular = vec3(0.04), around = ambient(n);
#endif
#if SPECULAR
  specular = vec3(min(max(m.specular, 0.0) * fresnel(1.0, 1.0 / max(m.ior, 0.01)), 1.0));
#endif
#if FINISHES
  diffuse *= 1.0 - m.metallic, specular = mix(specular, m.color, m.metallic);
#endif
  float rough = clamp(m.roughness, 0.08, 1.0), spread = rough * rough * rough * rough;
  vec3 gloss = mix(specular, max(specular, 1.0 - rough), pow(1.0 - min(abs(dot(n, ray)), 0.999), 5.0));
#if SPECULAR
  gloss = min(gloss, 25.0 * specular);
#endif
#if FINISHES
#if REFLECTS
  float mirror = mirrorShare(m.mirror, dot(n, ray));
  gloss *= (1.0 - mirror) * (1.0 - m.metallic * imageShare(rough));
  diffuse *= 1.0 - mirror, specular *= 1.0 - mirror, m.emission *= 1.0 - mirror;
#endif
#endif
#if GLASS
  diffuse *= 1.0 - m.transmission, gloss *= 1.0 - m.transmission;
#endif
#if SET_UP
  diffuse *= 1.0 - gloss;
  // What hides the surroundings throws some light back.
  vec3 color = mix(vec3(hit.exposure), vec3(1.0), 0.4 * diffuse) * diffuse * around;
  vec3 way = reflect(ray, n), image = mix(ambient(vec3(0, -1, 0)), background(way), smoothstep(-rough, rough, way.y));
  if (PANORAMA) image = blurredSky(way, 2.5 * rough * rough);
  if (IN_STUDIO) image += studioLights(way, rough * rough);
  color += mix(vec3(hit.exposure), vec3(1.0), 0.4 * gloss) * gloss * mix(image, around, rough * rough);
#else
  vec3 color = hit.exposure * (diffuse * around + gloss * mix(background(reflect(ray, n)), around, rough));
#endif
#if DETAILED
  vec3 matte = diffuse;
#if SUBSURFACE
  if (m.subsurface > 0.0) matte *= 0.4;
#endif
#endif
#if AREA_LIGHTS
  if (!KEEPS_BUNDLES) bundleLights(hit.p, hit.normal);
#endif
  for (int i = ZERO; i < LIGHTS; i++) {
#if AREA_LIGHTS
    mat4 bundle = bundleAt(i - FIRST_BUNDLE);
    Light light = lightOfBundle(bundle, hit.normal);
    if (i < FIRST_BUNDLE) light = sunOrLamp(i, hit.p);
#else
    Light light = lightAt(i, hit.p, hit.normal);
#endif
#if DETAILED
#if SHADOWS
    vec3 passed = vec3(dot(hit.normal, light.toward) > 0.0 ? hit.lit[i] : 0.0);
#if VOLUMES || GLASS
    if (passed.x > 0.0 && mostOf(diffuse) > 0.0) passed *= dimmed(hit.p, light);
#endif
#else
    vec3 passed = vec3(1.0);
#endif
#if SUBSURFACE
    Light source = light;
#if AREA_LIGHTS
    if (i >= FIRST_BUNDLE) source = lightOfBundle(bundle, vec3(0.0)); // It may lie behind the surface.
#endif
    if (m.subsurface > 0.0 && source.range > 0.0)
      color += 0.6 * diffuse * source.color * (0.6 + 0.4 * dot(n, source.toward)) * bled(hit, m, source);
#endif
#if AREA_LIGHTS
    setShadow(i - FIRST_BUNDLE, passed);
    color += passed * matte * irradianceOf(bundle, n - hit.normal);
    if (i >= FIRST_BUNDLE) continue;
#endif
    color += passed * light.color * max(dot(n, light.toward), 0.0) * (matte + highlight(light, n, ray, specular, spread));
#else
#if SHADOWS
    if (dot(n, light.toward) > 0.0) color += light.color * hit.lit[i] * dot(n, light.toward) * (diffuse + highlight(light, n, ray, specular, spread));
#else
    color += light.color * max(dot(n, light.toward), 0.0) * (diffuse + highlight(light, n, ray, specular, spread));
#endif
#endif
  }
#if DETAILED
#if AREA_LIGHTS
  // Smooth mirrors and glass show such a light itself, in place of a highlight.
  vec3 sheen = specular;
#if FINISHES
#if REFLECTS
#if BLURS
  sheen = mix(sheen * (1.0 - max(m.metallic, min(8.0 * m.mirror, 1.0))), sheen + mirror, highlighted(m.blur));
  spread = min(spread + 150.0 * blurOfRay * blurOfRay, 1.0);
#else
  sheen *= 1.0 - max(m.metallic, min(8.0 * m.mirror, 1.0));
#endif
#endif
#endif
#if GLASS
  sheen *= 1.0 - m.transmission;
#endif
  if (sheen != vec3(0.0)) color += sheen * highlights(hit.p, n, ray, spread);
#endif
#endif
  if (UNLIT) color = mix(color, m.color, m.unlit);
  if (UNLIT && isFromEye) unlitShare = m.unlit;
  if (SHADOW_ONLY) {
    float clear = m.shadowOnly > 0.0 ? m.shadowOnly * unshadowed(hit) : 0.0;
    color = (1.0 - m.shadowOnly) * color + clear * sky(Ray(hit.p - hit.t * ray, ray, 0.0, 0.0, 0.0));
    if (isFromEye) clearShare = clear;
  }
#if FINISHES
  color += m.emission;
#endif
  return color;
}
