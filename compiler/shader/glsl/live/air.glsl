// What a ray gathers and loses on its way to a hit.
#include "shader/glsl/light/fog.glsl"
#include "shader/glsl/live/shade.glsl"

vec3 glowOf(vec3 emission) { return emission / (1.0 + 0.2 * mostOf(emission)); }

// The glow round shapes that shine, from the ray's closest approach to one.
vec3 halo(Ray ray, float end) {
  vec2 span = spanIn(ray.origin, ray.direction, min(end, FAR), HALO_LOW, HALO_HIGH);
  vec3 most = vec3(0.0);
  // A scene that is larger than the view counts as no larger, however far its shapes roam.
  float reach = HALO_REACH * min(SIZE, 0.5 * distance(CAMERA_POSITION, CAMERA_TARGET)), t = span.x + 0.3 * reach * dither().x;
  for (int i = ZERO; i < 96 && span.x < span.y; i++) {
    vec4 near = emitterNear(ray.origin + ray.direction * min(t, span.y));
    if (min(t, span.y) == end && near.w < (0.5 + HALO_SLOPE) * (ray.near + ray.spread * end)) return vec3(0.0); // The shape itself is in view.
    float away = clamp(near.w / reach, 0.0, 1.0);
    most = max(most, near.rgb * (1.0 - away) * (1.0 - away) / (1.0 + 6.0 * away));
    if (t >= span.y) break;
    t += max((away < 1.0 ? 0.35 * near.w : near.w - 0.65 * reach) / HALO_SLOPE, 0.03 * reach);
  }
  return 3.0 * HALO * most;
}

vec3 brightestHalo;

// Reflected and refracted rays see halos too. Of a pixel's rays the brightest counts, and faint ones are spared the search.
vec3 throughHalos(Ray ray, float t, vec3 weight, bool isFromEye) {
  if (isFromEye) brightestHalo = vec3(0.0);
  float shown = smoothstep(0.125, 0.4, mostOf(weight));
  vec3 color = shown > 0.0 ? max(shown * weight * halo(ray, t) - brightestHalo, 0.0) : vec3(0.0);
  brightestHalo += color;
  return color;
}

// The light that a volume sends along a ray. Weaker shadows stand in for light that scatters again and again (Wrenninge).
vec3 volumeLight(Volume volume, vec3 p, vec3 ray, vec3 around) {
  float scale = min(volume.scale > 0.0 ? volume.scale : NOTHING, strideFor(0.0, 0.0));
  float thick = brightness(volume.color) * (1.0 - exp(-7.0 * volume.density * scale)), open = 0.0;
  vec3 sum = vec3(0.0);
  for (int i = ZERO; i < LIGHTS && mostOf(volume.color) > 0.0; i++) {
    Light light = lightAt(i, p, vec3(0.0));
    if (light.range == 0.0) continue;
    float depth = volumeDepth(p, light), once = 0.25 * phase(volume.anisotropy, dot(ray, light.toward));
    sum += light.color * unblocked(p, light) * (once * exp(-depth) + thick * (0.4 * exp(-0.4 * depth) + 0.2 * thick * exp(-0.12 * depth)));
    open = max(open, exp(-0.15 * depth));
  }
  return volume.emission + volume.color * (sum + around * (0.45 + 0.3 * open));
}

vec3 throughVolumes(Ray ray, float end, inout vec3 weight) {
  vec2 span = spanIn(ray.origin, ray.direction, min(end, FAR), VOLUME_LOW, VOLUME_HIGH);
  if (span.x >= span.y) return vec3(0.0);
  vec3 sum = vec3(0.0), around = ambient(vec3(0.0, 1.0, 0.0));
  float t = span.x, stride = finestStride(), passed = 1.0, share = dither().x, fineTo = -1.0;
  for (int i = ZERO; i < 256 && t < span.y && passed > 0.01; i++) {
    float least = max(VOLUME_IS_ENDLESS ? 0.008 * t : 0.0, i < 200 ? 0.0 : (span.y - t) / float(256 - i));
    stride = min(max(stride, least) * (t < fineTo ? 0.25 : 1.0), span.y - t);
    Volume volume = volumeAlong(ray.origin + ray.direction * t, ray.direction, stride, share);
    // A step that would hide much of what is left is taken again in quarters.
    if (i < 200 && passed * volume.density * max(volume.stride, least) > 0.3) {
      bool isAgain = t >= fineTo;
      fineTo = t + 1.5 * max(volume.stride, least);
      if (isAgain) continue;
    }
    float taken = passed * (1.0 - exp(-volume.density * stride));
    if (VOLUME_IS_ENDLESS) taken *= 1.0 - fadeAt(t);
    if (taken > 1e-5) {
      vec3 color = volumeLight(volume, ray.origin + ray.direction * (t + volume.at), ray.direction, around);
#if FOG
      color = mix(fogColor(ray.direction), color, clarity(ray, t));
#endif
      sum += taken * color;
    }
    passed -= taken;
    t += max(stride, volume.gap);
    stride = volume.gap > stride ? finestStride() : volume.stride;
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
#if SHADOWS
    if (lit > 0.0) light.color *= dimmed(p, light);
#endif
    sum += light.color * lit * shaftShare(ray, t) * 0.25 * phase(FOG_ANISOTROPY, dot(ray.direction, light.toward));
  }
  return sum * stride;
}

vec3 fadeOut(Ray ray, float t, inout vec3 weight, bool isFromEye) {
  vec3 lost = weight * (t < NOTHING ? fadeOfHit(ray, t) : 0.0);
  weight -= lost;
  if (TRANSPARENT && isFromEye) opacity -= lost.x;
  return lost * sky(ray);
}

vec3 throughFog(Ray ray, float t, inout vec3 weight) {
  vec3 lost = weight * (t < NOTHING ? 1.0 - clarity(ray, t) : 0.0);
  if (SHADOW_ONLY) lost *= 1.0 - shadowOnlyShare;
  weight -= lost;
  return lost * fogColor(ray.direction);
}
