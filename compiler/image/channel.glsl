#include "image/hooks/channel.glsl"
#include "image/wraps.glsl"

// What a pixel sees of the channel, where its sides are `along` and `across`.
vec4 image(vec2 uv, vec2 along, vec2 across) {
  vec2 size = vec2(textureSize(iChannel0, 0));
  vec3 at = imageWrap(uv * size - 0.5, size);
  return imageColor(clamp(textureGrad(iChannel0, (at.xy + 0.5) / size, along, across), 0.0, 1.0) * vec4(1.0, 1.0, 1.0, at.z));
}

vec4 imageLevel(vec2 uv, int level) { return image(uv, vec2(0.0), vec2(0.0)); }
vec4 imageToward(vec3 way, float blur) { return image(panoramaPlace(way), vec2(0.15 * blur, 0.0), vec2(0.0, 0.3 * blur)); }
