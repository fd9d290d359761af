#include "shader/glsl/live/dimming.glsl"

// What a background that changes gives a surface. Half is read near the horizon, and below that it is taken for grey ground.
vec3 skyLight(vec3 n, float brightest) {
  vec3 sum = vec3(0.0);
  for (int i = ZERO; i < 32; i++) {
    float y = 1.0 - (float(i) + 0.5) / 16.0;
    vec3 toward = vec3(sqrt(1.0 - y * y) * onCircle(0.61803399 * float(i)), y).xzy;
    vec3 color = clamp(background((i & 1) == 0 ? toward : normalize(vec3(toward.x, 0.04 * abs(y), toward.z))), 0.0, brightest);
    sum += (1.0 + 2.0 * dot(n, toward)) * (y < 0.0 ? vec3(0.2 * dot(color, vec3(0.21, 0.72, 0.07))) : color);
  }
  return 0.02 + max(0.6 * sum / 32.0, 0.0);
}

float ggx(vec3 n, vec3 ray, vec3 toward, float spread) {
  vec3 halfway = normalize(toward - 0.999 * ray);
  float peak = dot(n, halfway) * dot(n, halfway) * (spread - 1.0) + 1.0, edge = max(dot(halfway, toward), 0.3);
  return spread / (4.0 * peak * peak * edge * edge);
}

// A blurred ray would show a bright shape as grain, so a highlight takes over this share of its image.
float highlighted(float blur) { return smoothstep(0.1, 0.2, blur); }

// The background's share, then Lambert's diffuse light and a GGX highlight for each light.
vec3 shade(Hit hit, Material m, vec3 ray) {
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
  gloss *= (1.0 - mirror) * (1.0 - m.metallic * (1.0 - rough));
  diffuse *= 1.0 - mirror, specular *= 1.0 - mirror, m.emission *= 1.0 - mirror;
#endif
#endif
#if GLASS
  diffuse *= 1.0 - m.transmission, gloss *= 1.0 - m.transmission;
#endif
  vec3 color = hit.exposure * (diffuse * around + gloss * mix(background(reflect(ray, n)), around, rough));
  for (int i = ZERO; i < LIGHTS; i++) {
    Light light = lightAt(i, hit.p, hit.normal);
#if DETAILED
#if SHADOWS
    float lit = dot(hit.normal, light.toward) > 0.0 ? hit.lit[i] : 0.0;
#else
    float lit = 1.0;
#endif
    vec3 tint = vec3(lit), matte = diffuse, sum = vec3(0.0);
#if DIMS
    if (lit > 0.0 && mostOf(diffuse) > 0.0) tint *= dimmed(hit.p, light);
#endif
#if SUBSURFACE
    if (m.subsurface > 0.0) {
      color += 0.6 * diffuse * light.color * (0.6 + 0.4 * dot(n, light.toward)) * bled(hit, m, light);
      matte *= 0.4;
    }
#endif
#if GLOWS
    // Smooth mirrors and glass show such a light itself, in place of a highlight.
    vec3 sheen = specular;
#if FINISHES
#if REFLECTS
#if BLURS
    sheen = mix(sheen * (1.0 - max(m.metallic, min(8.0 * m.mirror, 1.0))), sheen + mirror, highlighted(m.blur));
#else
    sheen *= 1.0 - max(m.metallic, min(8.0 * m.mirror, 1.0));
#endif
#endif
#endif
#if GLASS
    sheen *= 1.0 - m.transmission;
#endif
    for (int k = firstPiece(i) + ZERO; k < firstPiece(i + 1) && i >= FIRST_GLOW && lit > 0.0; k++) {
      Light piece = pieceLight(k, hit.p);
      sum += piece.color * facingOf(piece, n) * (matte + sheen * ggx(n, ray, piece.toward, min(spread + 0.25 * piece.softness * piece.softness, 1.0)));
    }
    if (i >= FIRST_GLOW) light.color = vec3(0.0);
#endif
    float widened = min(spread + 0.02 * light.softness * light.softness, 1.0); // by the light's own size
    color += tint * (sum + light.color * max(dot(n, light.toward), 0.0) * (matte + specular * ggx(n, ray, light.toward, widened)));
#else
#if SHADOWS
    if (dot(n, light.toward) > 0.0) color += light.color * hit.lit[i] * dot(n, light.toward) * (diffuse + specular * ggx(n, ray, light.toward, spread));
#else
    color += light.color * max(dot(n, light.toward), 0.0) * (diffuse + specular * ggx(n, ray, light.toward, spread));
#endif
#endif
  }
#if FINISHES
  color += m.emission;
#endif
  return color;
}
