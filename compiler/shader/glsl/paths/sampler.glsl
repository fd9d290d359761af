// Sobol's first two dimensions, shuffled and scrambled anew for each pixel and each use (Owen, after Burley).
#include "primitives/glsl/noise.glsl"

uint pathBits, pathSeed, trackSeed, blockSeed;

// What guides the denoiser: of the last path, up to its first surface that showed no sharp image.
vec3 seenAlbedo, seenNormal;

uvec2 reversed(uvec2 x) {
  x = (x & 0x55555555u) << 1u | x >> 1u & 0x55555555u;
  x = (x & 0x33333333u) << 2u | x >> 2u & 0x33333333u;
  x = (x & 0x0f0f0f0fu) << 4u | x >> 4u & 0x0f0f0f0fu;
  x = (x & 0x00ff00ffu) << 8u | x >> 8u & 0x00ff00ffu;
  return x << 16u | x >> 16u;
}

// Each bit changes by those below it alone (Laine and Karras, with Vegdahl's constants).
uvec2 scrambled(uvec2 x, uvec2 seed) {
  x ^= x * 0x3d20adeau;
  x = (x + seed) * (seed >> 16u | 1u);
  x ^= x * 0x05526c56u;
  return x ^ x * 0x53a22864u;
}

void startPath(ivec2 pixel, uint number) {
  pathBits = reversed(uvec2(number)).x;
  pathSeed = hashBits(uint(pixel.x) + hashBits(uint(pixel.y) + 1u));
  trackSeed = hashBits(pathSeed + number);
  blockSeed = hashBits(uint(pixel.x >> 3) + hashBits(uint(pixel.y >> 2) + 1u)) + pathBits;
}

vec2 nextPair() {
  pathSeed += 0x9e3779b9u;
  uint seed = hashBits(pathSeed), index = reversed(scrambled(uvec2(pathBits), uvec2(seed))).x, second = index;
  // The second dimension's matrix is Pascal's triangle.
  second ^= second >> 1u & 0x55555555u;
  second ^= second >> 2u & 0x33333333u;
  second ^= second >> 4u & 0x0f0f0f0fu;
  second ^= second >> 8u & 0x00ff00ffu;
  second ^= second >> 16u;
  seed = hashBits(seed);
  return vec2(reversed(scrambled(uvec2(index, second), uvec2(seed, hashBits(seed)))) >> 8u) / 16777216.0;
}

// For loops of no fixed length, where a sequence gains nothing.
float nextRandom() {
  trackSeed += 0x9e3779b9u;
  return hashToUnit(hashBits(trackSeed));
}

// One number for the whole of a path, and for a block of 8 by 4 pixels. Those run in step, and so their paths end together.
float blockRandom() { return hashToUnit(blockSeed); }
