// A cross-bilateral filter of the light that surfaces get, which is radiance over albedo. Normals and albedo keep the edges of
// things, and each pixel's own variance tells an edge in the light from noise (after Rousselle, and Schied et al.).
#include "shader/glsl/hooks/settings.glsl"
#include "shader/glsl/light/styles.glsl"
#include "shader/glsl/picture/tally.glsl"
#include "shader/glsl/sampling.glsl"

struct Tap { vec4 light; float variance, likeness; };

vec4 tintOf(Tally tally) { return vec4(tally.albedo + 0.04, 1.0); }

// A pixel as it would be with the albedo of the middle one.
Tap tapAt(ivec2 pixel, Tally middle, float count) {
  Tally own = tallyAt(clamp(pixel, ivec2(0), ivec2(iResolution.xy) - 1));
  vec4 tint = tintOf(own), wanted = tintOf(middle);
  if (TRANSPARENT && min(own.mean.a, middle.mean.a) < 0.999) wanted = tint; // Colour must keep in step with alpha.
  vec4 light = own.mean * wanted / tint;
  vec3 paler = own.albedo - middle.albedo;
  vec2 turned = own.normal - middle.normal;
  // A few paths cannot tell their own variance.
  float variance = own.deviations * dot(wanted.rgb, wanted.rgb) / (count * max(count - 1.0, 1.0) * dot(tint.rgb, tint.rgb));
  variance += dot(light.rgb, light.rgb) * max(1.0 / count - 0.25, 0.0) + 1e-12;
  // Nor can those that all happened to miss a faint shadow.
  if (SHADOW_ONLY) variance += (TRANSPARENT ? 1.0 : dot(light.rgb, light.rgb)) / (count * count);
  return Tap(light, variance, exp(-16.0 * dot(turned, turned) - 4.0 * dot(paler, paler)));
}

// Lights are alike if they differ by no more than their noise. A tap that is far noisier than the rest gets no credit for that.
float weightOfTap(Tap tap, vec4 light, float noise) {
  vec4 off = tap.light - light;
  return tap.likeness * exp(-dot(off, off) / (2.5 * (noise + min(tap.variance, 12.0 * noise))));
}

// Its reach and its tolerance both shrink as the paths add up.
vec4 denoised(ivec2 pixel) {
  const int taps = 96;
  float count = keptPicture(ivec2(0)).a, reach = max(16.0 / sqrt(sqrt(count)), 2.0);
  Tally middle = tallyAt(pixel);
  Tap own = tapAt(pixel, middle, count);

  // First a rough guess at this pixel's light, and at the noise about it. A firefly, whose light came from a path or two, has no
  // say in the one, and hardly sways the other.
  float guessWeight = 1e-6 + smoothstep(1.5, 6.0, dot(own.light.rgb, own.light.rgb) / own.variance), noise = 0.0, noiseWeight = 0.0;
  vec4 guess = guessWeight * own.light;
  for (int i = ZERO; i < 25; i++) {
    ivec2 shift = ivec2(i % 5, i / 5) - 2;
    Tap tap = tapAt(pixel + shift, middle, count);
    float near = exp(-0.4 * float(shift.x * shift.x + shift.y * shift.y));
    noise += near * tap.likeness * pow(tap.variance, 0.333), noiseWeight += near * tap.likeness;
    float weight = i == 12 ? 0.0 : near * weightOfTap(tap, own.light, 1.5 * own.variance);
    guess += weight * tap.light, guessWeight += weight;
  }
  guess /= guessWeight, noise = pow(noise / noiseWeight, 3.0);

  vec4 sum = 1e-3 * guess;
  float total = 1e-3;
  vec2 unlit = vec2(0.0);
  if (PACKS_UNLIT) unlitShare = keptUnlit(pixel), unlit = 1e-3 * vec2(unlitShare, 1.0);
  for (int i = ZERO; i < taps; i++) {
    float outward = float(i) / float(taps);
    ivec2 at = pixel + ivec2(round(reach * pow(outward, 0.75) * onCircle(0.61803399 * float(i))));
    Tap tap = tapAt(at, middle, count);
    float weight = weightOfTap(tap, guess, noise) * exp(-outward);
    sum += weight * tap.light, total += weight;
    if (PACKS_UNLIT) {
      // A share's variance is at most a quarter, over the count.
      float share = keptUnlit(clamp(at, ivec2(0), ivec2(iResolution.xy) - 1));
      unlit += weight * exp(-0.5 * count * (share - unlitShare) * (share - unlitShare)) * vec2(share, 1.0);
    }
  }
  if (PACKS_UNLIT) unlitShare = unlit.x / unlit.y;
  return sum / total;
}
