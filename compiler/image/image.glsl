#include "image/hooks/image.glsl"
#include "image/wraps.glsl"
#include "shader/glsl/constants.glsl"

// Between the four nearest texels of a mipmap. A driver's own filter has only 256 steps, which would show in a height.
vec4 imageLevel(vec2 uv, int level) {
  vec2 size = vec2(bitmapSize(level)), place = uv * size - 0.5;
  vec4 sum = vec4(0.0);
  for (int i = 0; i < 4; i++) {
    vec2 corner = floor(place) + vec2(i & 1, i >> 1), shares = 1.0 - abs(place - corner);
    vec3 at = imageWrap(corner, size);
    sum += shares.x * shares.y * bitmapTexel(ivec2(at.xy + 0.5), level) * vec4(1.0, 1.0, 1.0, at.z);
  }
  return sum;
}

// The mean of some places along a line, each blurred over that many texels.
vec4 imageAlong(vec2 uv, vec2 line, int taps, float texels) {
  vec2 size = vec2(bitmapSize(0));
  float level = clamp(log2(max(texels, 1.0)), 0.0, floor(log2(max(size.x, size.y) + 0.5))), coarser = fract(level);
  vec4 sum = vec4(0.0);
  for (int i = ZERO; i < (coarser > 0.0 ? 2 * taps : taps); i++) {
    int up = i < taps ? 0 : 1;
    sum += (i < taps ? 1.0 - coarser : coarser) * imageLevel(uv + line * ((float(i - up * taps) + 0.5) / float(taps) - 0.5), int(level) + up);
  }
  return sum / float(taps);
}

// What a pixel sees of the image, where its sides are `along` and `across`.
vec4 image(vec2 uv, vec2 along, vec2 across) {
  vec2 size = vec2(bitmapSize(0)), sides = 0.7 * vec2(length(along * size), length(across * size));
  float longer = max(sides.x, sides.y), shorter = min(sides.x, sides.y), taps = clamp(ceil(longer / max(shorter, 1.0)), 1.0, 12.0);
  return imageAlong(uv, sides.x > sides.y ? along : across, int(taps), max(longer / taps, shorter));
}

// As a panorama, blurred over an angle.
vec4 imageToward(vec3 way, float blur) { return imageAlong(panoramaPlace(way), vec2(0.0), 1, 0.3 * blur * float(bitmapSize(0).y)); }
