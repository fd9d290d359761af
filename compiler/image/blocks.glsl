#include "image/hooks/blocks.glsl"

ivec2 bitmapSize(int level) { return max(bitmapFullSize >> level, 1); }

// Each block has two colours, and a few bits for each texel that mix them.
vec4 bitmapTexel(ivec2 at, int level) {
  ivec2 place = at / bitmapBlock, within = at - place * bitmapBlock;
  uvec4 block = bitmapWord(bitmapStarts[level] + place.y * ((bitmapSize(level).x - 1) / bitmapBlock.x + 1) + place.x);
  int bit = bitmapBits * (within.y * bitmapBlock.x + within.x);
  uint steps = (1u << bitmapBits) - 1u, share = (bit < 32 ? block.z : block.w) >> (bit & 31) & steps;
  return bitmapColor(mix(bitmapEnd(block.x), bitmapEnd(block.y), float(share) / float(steps)));
}
