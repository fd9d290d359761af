// A cross-bilateral filter of the light that surfaces get, which is radiance over albedo. Normals and albedo keep the edges of
// things, and each pixel's own variance tells an edge in the light from noise (after Rousselle, and Schied et al.).
#include "shader/glsl/picture/tally.glsl"
#include "shader/glsl/sampling.glsl"

struct Tap { vec4 light; float variance, likeness; };

vec4 tintOf(Tally tally) { return vec4(tally.albedo + 0.04, 1.0); }

Tap tapAt(ivec2 pixel, Tally middle, float count) {
  Tally own = tallyAt(clamp(pixel, ivec2(0), ivec2(iResolution.xy) - 1));
  vec4 tint = tintOf(own);
  vec3 paler = own.albedo - middle.albedo;
  vec2 turned = own.normal - middle.normal;
  return Tap(own.mean / tint, 3.0 * own.deviations / (count * max(count - 1.0, 1.0) * dot(tint.rgb, tint.rgb)),
             exp(-16.0 * dot(turned, turned) - 4.0 * dot(paler, paler)));
}

// Its reach and its tolerance both shrink as the paths add up.
vec4 denoised(ivec2 pixel) {
  const int taps = 96;
  float count = keptPicture(ivec2(0)).a, reach = max(22.0 / sqrt(sqrt(count)), 2.0);
  Tally middle = tallyAt(pixel);
  Tap own = tapAt(pixel, middle, count);

  // First a rough guess at this pixel's light, and at the noise about it. The mean of roots is not swayed by a firefly.
  vec4 guess = 1e-6 * own.light;
  float guessWeight = 1e-6, noise = 0.0, noiseWeight = 0.0;
  for (int i = ZERO; i < 25; i++) {
    ivec2 shift = ivec2(i % 5, i / 5) - 2;
    Tap tap = tapAt(pixel + shift, middle, count);
    vec4 off = tap.light - own.light;
    float weight = tap.likeness * exp(-0.4 * float(shift.x * shift.x + shift.y * shift.y));
    noise += weight * sqrt(tap.variance + dot(off, off) * max(1.0 - 0.25 * count, 0.0)), noiseWeight += weight;
    weight *= exp(-dot(off, off) / (4.0 * (tap.variance + own.variance) + 1e-9) * min(0.25 * (count - 1.0), 1.0));
    guess += weight * tap.light, guessWeight += weight;
  }
  guess /= guessWeight, noise = noise * noise / (noiseWeight * noiseWeight) + 1e-9;

  vec4 sum = 1e-3 * guess;
  float total = 1e-3;
  for (int i = ZERO; i < taps; i++) {
    float outward = float(i) / float(taps);
    Tap tap = tapAt(pixel + ivec2(round(reach * pow(outward, 0.75) * onCircle(0.61803399 * float(i)))), middle, count);
    vec4 off = tap.light - guess;
    float weight = tap.likeness * exp(-dot(off, off) / (2.0 * (noise + tap.variance)) - outward) / (1.0 + tap.variance / (30.0 * noise));
    sum += weight * tap.light, total += weight;
  }
  return sum / total * tintOf(middle);
}
