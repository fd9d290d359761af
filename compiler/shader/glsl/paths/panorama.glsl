// Aiming at the bright parts of a panorama, by a tree of rectangles. From its top bits down, a node's word has its first child, the
// axis that it splits, the place of the split in 512ths, and the first child's share in 4096ths. A leaf's word is 0.
#include "image/wraps.glsl"
#include "shader/glsl/hooks/look.glsl"

// Goes down to a leaf, by chance or to the one that holds `place`. Gives its corners, and the chance of picking it.
vec4 skyLeaf(bool isByChance, inout vec2 place, out float chance) {
  vec4 corners = vec4(0.0, 0.0, 1.0, 1.0);
  chance = 1.0;
  uint word = skyNode(0);
  while (word != 0u) {
    bvec2 axis = bvec2((word >> 21 & 1u) == 0u, (word >> 21 & 1u) == 1u);
    float split = float(word >> 12 & 511u) / 512.0, share = float(word & 4095u) / 4096.0, along = dot(place, vec2(axis));
    bool isFirst = along < (isByChance ? share : split);
    if (isByChance) place = mix(place, vec2(isFirst ? along / share : (along - share) / (1.0 - share)), axis);
    corners = mix(corners, vec4(split), isFirst ? bvec4(false, false, axis) : bvec4(axis, false, false));
    chance *= isFirst ? share : 1.0 - share;
    word = skyNode(int(word >> 22) + (isFirst ? 0 : 1));
  }
  return corners;
}

vec3 towardPanorama(vec2 place) {
  float chance;
  vec4 corners = skyLeaf(true, place, chance);
  return fromPanorama(panoramaDirection(mix(corners.xy, corners.zw, place)));
}

float panoramaDensity(vec3 way) {
  way = intoPanorama(way);
  vec2 place = panoramaPlace(way);
  float chance;
  vec4 corners = skyLeaf(false, place, chance);
  return chance / (19.739209 * (corners.z - corners.x) * (corners.w - corners.y) * max(length(way.xz), 1e-4));
}
