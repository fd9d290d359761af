// What lies between a point and a light, apart from the hit's own shadows.
#include "shader/glsl/examine.glsl"
#include "shader/glsl/live/luminaires.glsl"

// The optical depth of the volumes towards a light, in steps that grow.
float volumeDepth(vec3 p, Light light) {
  vec2 span = spanIn(p, light.toward, min(light.range, FAR), VOLUME_LOW, VOLUME_HIGH);
  float depth = 0.0, t = span.x, stride = finestStride();
  for (int i = ZERO; i < 32 && t < span.y && depth < 16.0; i++) {
    stride = min(stride, span.y - t);
    Volume volume = volumeAlong(p + light.toward * t, light.toward, stride, 0.5);
    depth += volume.density * stride;
    t += max(stride, volume.gap);
    // Outside and in thin walls they stay short, lest one step hold two walls.
    bool isDeep = volume.gap < -0.1 * volume.stride;
    stride = isDeep ? clamp(1.6 * stride, volume.stride, (6.0 + float(i)) * volume.stride) : (0.5 + 0.02 * float(i * i)) * finestStride();
  }
  return depth;
}

// Light goes straight through glass here, so its shadow has a colour and a dark rim, but no caustic.
// Faces are blurred over `width`, which thickens a thin wall. So the march slows where it enters, to see how deep the glass is.
vec3 glassDepth(vec3 p, Light light) {
  float growth = 0.3 * light.softness, least = 0.012 * SIZE, most = max(least, growth * PENUMBRA_REACH);
  vec2 span = spanIn(p, light.toward, min(light.range, FAR), GLASS_LOW - most, GLASS_HIGH + most);
  vec4 depth = vec4(0.0), lastDimming = vec4(0.0);
  vec3 blurred = vec3(0.0);
  float t = max(span.x, least), stride = 0.0, last = NOTHING, rate = 1.0, deepest = 0.0;
  for (int i = ZERO; i < 128 && t <= span.y; i++) {
    float width = clamp(growth * t, least, most);
    Glass glass = glassAt(p + light.toward * t, width);
    vec4 gained = 0.5 * (glass.dimming + lastDimming) * stride;
    float d = glass.field;
    deepest = max(deepest, max(-d, 0.5 * (rate * stride - d - last)));
    float inner = min(deepest, width);
    blurred += gained.rgb, depth.w += gained.w;
    depth.rgb += d > width || t == span.y || deepest >= width ? blurred * 4.0 * inner * width / ((inner + width) * (inner + width)) : vec3(0.0);
    if (d > width || deepest >= width) blurred = vec3(0.0);
    if (d > width) deepest = 0.0;
    if (t == span.y) break;
    if (i > 0) rate = max(abs(d - last) / stride, 0.05);
    // The blur widens on the way, and a long stride that ended in it would count it for all its length.
    stride = max(glass.gap - clamp(growth * (t + glass.gap), least, most), 0.5 * width);
    if (d < last && d > -0.25 * width) stride = min(stride, max((d > 0.0 ? 0.8 : -2.0) * d / rate, width / 32.0));
    stride = min(stride, span.y - t), last = d, lastDimming = glass.dimming;
    t = stride < span.y - t ? t + stride : span.y;
  }
  return depth.rgb + depth.w;
}

vec3 dimmed(vec3 p, Light light) {
  vec3 depth = vec3(0.0);
#if VOLUMES
  depth += volumeDepth(p, light);
#endif
#if GLASS
  depth += glassDepth(p, light);
#endif
  return exp(-depth);
}

// The shadow of the solids on a point in the air.
float unblocked(vec3 p, Light light) {
#if SHADOWS
  light.softness *= 0.5;
  return softShadow(p, light, 1e-4 * SIZE);
#else
  return 1.0;
#endif
}

#if SUBSURFACE
// How much of a light bleeds through to a hit. Eight probes measure the solid in the way, and a shadow goes on from there.
vec3 bled(Hit hit, Material m, Light light) {
  float reach = min(4.0 * m.subsurface, light.range), stride = reach / 8.0, thickness = 0.0, beyond = 1.0;
  vec3 under = hit.p - hit.normal * min(0.5 * stride, 0.1 * OCCLUSION_REACH);
  for (int i = ZERO; i < 3; i++) {
    float start = (4.0 * float(i) + 0.5) * stride;
    Subset subset = allShapes();
    float end, part, lit;
    vec4 samples;
    trace(i < 2 ? OCCLUSION : SHADOW, Ray(under, light.toward, start, hit.near, 0.0), i < 2 ? start + 3.0 * stride : light.range,
          light.softness, subset, end, part, lit, samples);
    if (i < 2) thickness += dot(clamp(0.5 - samples / min(stride, OCCLUSION_REACH), 0.0, 1.0), vec4(stride));
    else beyond = mix(1.0, smoothstep(0.05, 1.0, lit), smoothstep(1.0, 2.0, light.range / start));
  }
  return beyond * exp(-thickness / (m.subsurface * max(sqrt(max(m.color, 0.0) / max(mostOf(m.color), 1e-6)), 0.2)));
}
#endif
