// The last pass needs a pixel's unlit share to spare it the tone mapping. Where a buffer has no channel to spare for that, it
// takes nine bits from the colour: each sign, and the top two of each exponent.
#include "shader/glsl/hooks/picture.glsl"

// The sum of the shares of this pixel's rays, and their number.
vec2 unlitRays = vec2(0.0);
float drawnUnlit() { return unlitRays.x / unlitRays.y; }

// It rounds by `chance`, so that a mean drifts neither way. The limits leave each part an ordinary number.
vec3 withUnlit(vec3 color, float share, float chance) {
  uvec3 digits = uvec3(511.0 * share + 0.001 + 0.998 * chance) >> uvec3(0, 3, 6) & 7u;
  return uintBitsToFloat(digits << 29u | floatBitsToUint(clamp(color, 1e-9, 1e9)) - 0x30000000u);
}
float unlitIn(vec4 texel) { return dot(vec3(floatBitsToUint(texel.rgb) >> 29u), vec3(1.0, 8.0, 64.0)) / 511.0; }
vec4 withoutUnlit(vec4 texel) { return vec4(uintBitsToFloat((floatBitsToUint(texel.rgb) & 0x1fffffffu) + 0x30000000u), texel.a); }
