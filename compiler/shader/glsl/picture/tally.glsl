// What the denoiser must know of a pixel's paths, packed into the one texel that holds their mean.
#include "shader/glsl/hooks/picture.glsl"
#include "shader/glsl/paths/sampler.glsl"

// The first pixel's alpha counts the paths, and the last one's tells what they were a view of. So those two borrow a neighbour's.
vec4 pathsAt(ivec2 pixel) {
  vec4 texel = keptPicture(pixel);
  ivec2 last = ivec2(iResolution.xy) - 1;
  if (pixel == ivec2(0) || pixel == last) texel.a = keptPicture(abs(pixel - min(last, ivec2(1)))).a;
  return texel;
}

// Means of radiance with its opacity or its unlit share, and of the guides; and the sum of the squared deviations from the first.
struct Tally { vec4 mean; vec3 albedo; vec2 normal; float deviations; };

// The albedo takes the last byte of each colour. The rest take 30 bits of alpha, which leave it an ordinary number.
// Opacity has room down to -1/3, which a path may give where others went to light the fog.
Tally tallyAt(ivec2 pixel) {
  uvec4 bits = floatBitsToUint(pathsAt(pixel)), parts = uvec4(bits.a - 0x20000000u) >> uvec4(0, 6, 12, 20) & uvec4(63, 63, 255, 1023);
  vec3 root = vec3(bits.rgb & 255u) / 255.0;
  return Tally(vec4(uintBitsToFloat(bits.rgb & ~255u), (float(parts.w) - 255.0) / 765.0), root * root, vec2(parts.xy) / 31.0 - 1.0,
               exp2(float(parts.z) / 6.0 - 22.0));
}

// What must go on adding up is rounded by chance, so that it drifts neither way.
vec4 texelOfTally(Tally tally) {
  float chance = nextRandom();
  uvec3 color = floatBitsToUint(max(tally.mean.rgb, 2e-9)) + uint(256.0 * chance) & ~255u;
  float scale = 6.0 * (log2(tally.deviations) + 22.0);
  uvec4 parts = uvec4(clamp(vec4(31.0 * tally.normal + 31.5, vec2(scale, 765.0 * tally.mean.a + 255.0) + 0.001 + 0.998 * chance), vec4(0.0), vec4(62, 62, 255, 1023)));
  return uintBitsToFloat(uvec4(color | uvec3(255.0 * sqrt(tally.albedo) + 0.5), (parts.x | parts.y << 6u | parts.z << 12u | parts.w << 20u) + 0x20000000u));
}

// With one more path, by Welford's sums.
Tally withPath(Tally tally, float count, vec4 color, vec3 albedo, vec2 normal) {
  if (count == 0.0) return Tally(color, albedo, normal, 1e-9);
  float share = 1.0 / (count + 1.0);
  vec4 off = color - tally.mean;
  return Tally(tally.mean + share * off, mix(tally.albedo, albedo, share), mix(tally.normal, normal, share),
               tally.deviations + count * share * dot(off, off));
}
