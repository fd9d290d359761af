// What a ray gathers and loses on its way to a hit.
#include "shader/glsl/light/fog.glsl"
#include "shader/glsl/live/shade.glsl"

vec3 brightestHalo;

// The brightest that the ray's nearness to something that shines makes it.
vec3 halo(Ray ray, float end) {
  vec2 span = spanIn(ray.origin, ray.direction, min(end, FAR), HALO_LOW, HALO_HIGH);
  vec3 most = vec3(0.0);
  float t = span.x + 0.3 * HALO_REACH * dither().x;
  for (int i = ZERO; i < 96 && span.x < span.y; i++) {
    vec4 near = glowAt(ray.origin + ray.direction * min(t, span.y));
    if (min(t, span.y) == end && near.w < 1.5 * tolerance(ray, end)) return vec3(0.0); // It is seen itself.
    float away = clamp(near.w / HALO_REACH, 0.0, 1.0);
    most = max(most, near.rgb / (1.0 + 0.2 * mostOf(near.rgb)) * (1.0 - away) * (1.0 - away) / (1.0 + 6.0 * away));
    if (t >= span.y) break;
    t += max((away < 1.0 ? 0.35 * near.w : near.w - 0.65 * HALO_REACH) / HALO_SLOPE, 0.03 * HALO_REACH);
  }
  return 3.0 * HALO * most;
}

// The light that a volume sends along a ray. Weaker shadows stand in for light that scatters again and again (Wrenninge).
vec3 hazeLight(Haze haze, vec3 p, vec3 ray, vec3 around, float stride) {
  float thick = brightness(haze.color) * (1.0 - exp(-7.0 * haze.density * stride)), open = 0.0;
  vec3 sum = vec3(0.0);
  for (int i = ZERO; i < LIGHTS && mostOf(haze.color) > 0.0; i++) {
    Light light = lightAt(i, p, vec3(0.0));
    float depth = hazeDepth(p, light), once = 0.25 * phase(haze.anisotropy, dot(ray, light.toward));
    sum += light.color * unblocked(p, light) * (once * exp(-depth) + thick * (0.4 * exp(-0.4 * depth) + 0.2 * thick * exp(-0.12 * depth)));
    open = max(open, exp(-0.15 * depth));
  }
  return haze.emission + haze.color * (sum + around * (0.45 + 0.3 * open));
}

vec3 throughHazes(Ray ray, float end, inout vec3 weight) {
  vec2 span = spanIn(ray.origin, ray.direction, min(end, FAR), HAZE_LOW, HAZE_HIGH);
  if (span.x >= span.y) return vec3(0.0);
  vec3 sum = vec3(0.0), around = ambient(vec3(0.0, 1.0, 0.0));
  float t = span.x, stride = HAZE_STEP, passed = 1.0, share = dither().x, fineTo = -1.0;
  for (int i = ZERO; i < 256 && t < span.y && passed > 0.01; i++) {
#if ENDLESS_HAZE
    float least = (0.005 + 0.0001 * float(i)) * t;
#else
    float least = i < 200 ? 0.0 : (span.y - t) / float(256 - i);
#endif
    stride = max(stride, least) * (t < fineTo ? 0.25 : 1.0);
    vec3 p = ray.origin + ray.direction * (t + share * stride);
    Haze haze = hazeAt(p, least);
    // A step that would hide much of what is left is taken again in quarters.
    if (i < 200 && passed * haze.density * max(haze.stride, least) > 0.3) {
      bool isAgain = t >= fineTo;
      fineTo = t + 1.5 * max(haze.stride, least);
      if (isAgain) continue;
    }
    float taken = passed * (1.0 - exp(-haze.density * min(stride, span.y - t)));
#if ENDLESS_HAZE
    taken *= 1.0 - smoothstep(0.15 * FAR, FAR, t);
#endif
    if (taken > 1e-5) {
      vec3 color = hazeLight(haze, p, ray.direction, around, haze.stride);
#if FOG
      color = mix(fogColor(ray.direction), color, clarity(ray, t));
#endif
      sum += taken * color;
    }
    passed -= taken;
    t += stride;
    stride = max(haze.stride, haze.gap - stride - haze.stride);
  }
  sum *= weight / (passed > 0.01 ? 1.0 : 1.0 - passed);
  weight *= passed > 0.01 ? passed : 0.0;
  return sum;
}

vec3 shafts(Ray ray, float end) {
  const int samples = 32;
  float stride = min(end, shaftReach()) / float(samples), share = dither().x;
  vec3 sum = vec3(0.0);
  for (int i = ZERO; i < samples * LIGHTS; i++) {
    float t = (float(i / LIGHTS) + share) * stride;
    vec3 p = ray.origin + ray.direction * t;
    Light light = lightAt(i % LIGHTS, p, vec3(0.0));
    float lit = unblocked(p, light);
#if DIMS
    if (lit > 0.0) light.color *= dimmed(p, light);
#endif
    sum += light.color * lit * shaftShare(ray, t) * 0.25 * phase(FOG_ANISOTROPY, dot(ray.direction, light.toward));
  }
  return sum * stride;
}

// Gives the light that is gathered up to t, and lowers the weight of what lies beyond.
vec3 throughAir(Ray ray, float t, inout vec3 weight, bool isFromEye) {
  vec3 color = vec3(0.0);
#if HALOS
  // It carries on through glass and mirrors. Of a pixel's rays the brightest counts, and faint ones are spared the search.
  if (isFromEye) brightestHalo = vec3(0.0);
  float shown = smoothstep(0.125, 0.4, mostOf(weight));
  if (shown > 0.0) color = max(shown * weight * halo(ray, t) - brightestHalo, 0.0);
  brightestHalo += color;
#endif
#if FOG_SHINES
  if (isFromEye) color += shafts(ray, t);
#endif
#if HAZES
  color += throughHazes(ray, t, weight);
#endif
#if ENDLESS
  float fade = t < NOTHING ? smoothstep(0.15 * FAR, FAR, t) : 0.0;
  color += weight * fade * sky(ray);
  weight *= 1.0 - fade;
#endif
#if FOG
  float clear = t < NOTHING ? clarity(ray, t) : 1.0;
  color += weight * (1.0 - clear) * fogColor(ray.direction);
  weight *= clear;
#endif
  return color;
}
