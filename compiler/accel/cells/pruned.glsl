#include "accel/cells/hooks/pruned.glsl"
#include "shader/glsl/basics.glsl"
#include "shader/glsl/buffers.glsl"

const int prunedPerTexel = 4 * (30 / prunedBits), prunedLongest = prunedTexels * prunedPerTexel - 2, prunedMask = (1 << prunedBits) - 1;

// A small canvas has room for fewer blocks.
vec3 prunedFindBlocks() { return countsWithin(min(prunedMarksRoom() / prunedParts, prunedListRoom() / prunedTexels), prunedMostBlocks); }

// The sides of a block are split into this many cells. A larger canvas has room for more.
vec3 prunedFindSplits() {
  int each = prunedTexels * int(prunedBlocks.x * prunedBlocks.y * prunedBlocks.z), room = prunedListRoom();
#if MOVES
  room = min(room, int(0.7 * prunedShare * iResolution.x * iResolution.y)); // Every frame pays for them.
#endif
  return splitsWithin(max(room / each, 1), prunedMostSplits);
}

// The low or the high corner of a box round the shapes in this frame, from their fields far out along each axis.
vec4 prunedFindCorner(int i) {
  vec3 centre = 0.5 * (prunedLowest + prunedHighest), nearest = vec3(NOTHING);
  float radius = distance(centre, prunedHighest), far = (i == 0 ? -256.0 : 256.0) * radius;
  for (int j = ZERO; j < prunedRows; j++)
    nearest = min(nearest, vec3(prunedRawField(j, centre + vec3(far, 0, 0)), prunedRawField(j, centre + vec3(0, far, 0)), prunedRawField(j, centre + vec3(0, 0, far))));
  vec3 reach = abs(far) - nearest + prunedLevel + radius / 256.0; // The last term is for the curve of the ball that is empty.
  return vec4(clamp(centre + sign(far) * reach, prunedLowest, prunedHighest), 0.0);
}

// A bit for each of 90 shapes, set if it comes near a block; and how far the others are from the block's centre.
vec4 prunedMarkBlock(int i) {
  int first = 90 * (i % prunedParts);
  vec3 centre = prunedLow + (placeIn(prunedBlocks, i / prunedParts) + 0.5) * prunedSide;
  ivec3 bits = ivec3(0);
  float others = NOTHING;
  for (int j = ZERO; j < 90; j++) {
    float d = first + j < prunedRows ? prunedEarlyField(first + j, centre) : NOTHING;
    bool isNear = d <= prunedLevel + 0.5 * length(prunedSide);
    bits = ivec3(bits.yz, bits.x | int(isNear) << (j / 3));
    if (!isNear) others = min(others, d);
  }
  return vec4(texelOf(ivec4(bits, 0)).xyz, others);
}

// Goes through the shapes that are marked for a block, or listed for a cell.
struct prunedWalk { ivec4 held; int block, at, count, shape; float others; };

// The next shape that is marked, or -1.
int prunedNextMarked(inout prunedWalk walk) {
  for (; walk.held.xyz == ivec3(0) && walk.held.w < prunedParts; walk.held.w++) {
    vec4 marks = prunedMarks(walk.block * prunedParts + walk.held.w);
    walk.held.xyz = bitsIn(marks).xyz;
    walk.others = min(walk.others, marks.w);
  }
  int either = walk.held.x | walk.held.y | walk.held.z, bit = either & -either;
  int word = (walk.held.x & bit) != 0 ? 0 : (walk.held.y & bit) != 0 ? 1 : 2;
  walk.held.xyz ^= bit * ivec3(equal(ivec3(word), ivec3(0, 1, 2)));
  return bit == 0 ? -1 : 90 * (walk.held.w - 1) + 3 * ((floatBitsToInt(float(bit)) >> 23) - 127) + word;
}

#if MOVES
// The centres of a cell's eighths. No point of the cell is farther from one than `Between` times its radius.
const int prunedSamples = 8;
const float prunedBetween = 0.5;
vec3 prunedSample(int k) { return 0.5 * vec3(ivec3(k, k >> 1, k >> 2) & 1) - 0.25; }
#else
// 64 points of a cell, its corners among them. No point of the cell is farther from one than `Between` times its radius.
const int prunedSamples = 64;
const float prunedBetween = 1.0 / 3.0;
vec3 prunedSample(int k) { return vec3(ivec3(k, k >> 2, k >> 4) & 3) / 3.0 - 0.5; }
#endif

// One texel of a cell's list: how far the unlisted shapes are, how many are listed, and then those.
vec4 prunedListCell(int i) {
  vec3 size = prunedSide / prunedSplits;
  float radius = 0.5 * length(size), cells = prunedSplits.x * prunedSplits.y * prunedSplits.z;
  int cell = i / prunedTexels, first = prunedPerTexel * (i % prunedTexels), block = int((float(cell) + 0.5) / cells);
  vec3 corner = placeIn(prunedBlocks, block), inBlock = (placeIn(prunedSplits, cell - block * int(cells)) + 0.5) * size;
  if (corner.z >= prunedBlocks.z) return vec4(0.0);
  vec3 centre = prunedLow + corner * prunedSide + inBlock;
  prunedWalk walk = prunedWalk(ivec4(0), block, 0, 0, 0, NOTHING);
  float least[prunedSamples], between = prunedBetween * radius, slack = prunedWidth + 2.0 * between;
  for (int k = ZERO; k < prunedSamples; k++) least[k] = NOTHING;
#if MOVES
  // Only under a high level does it pay, in every frame, to find what lies behind other shapes.
  for (int j = ZERO; j < prunedRows && prunedLevel > slack + 1.5 * radius; j++) {
#else
  for (int j = ZERO; j < prunedRows; j++) {
#endif
    int shape = prunedNextMarked(walk);
    if (shape < 0) break;
    prunedRow row = prunedRowAt(shape);
    bool isNear = prunedField(row, centre) - radius <= prunedLevel;
    for (int k = ZERO; k < prunedSamples && isNear; k++) least[k] = min(least[k], prunedField(row, centre + prunedSample(k) * size));
  }
  walk.held = ivec4(0);
  ivec4 entries = ivec4(0);
  int listed = 0;
  float others = NOTHING;
  for (int j = ZERO; j < prunedRows; j++) {
    int shape = prunedNextMarked(walk), at = 2 + listed - first;
    if (shape < 0) break;
    prunedRow row = prunedRowAt(shape);
    float d = prunedField(row, centre);
    // Between the points it and the least of them each change by `between` at most (Lipschitz Pruning, Barbier et al.).
    bool matters = false;
    for (int k = ZERO; k < prunedSamples && !matters && d - radius <= prunedLevel; k++) {
      float own = prunedField(row, centre + prunedSample(k) * size);
      matters = own <= min(prunedLevel + between, least[k] + slack);
    }
    if (matters && at >= 0 && at < prunedPerTexel) entries |= (shape << prunedBits * (at >> 2)) * ivec4(equal(ivec4(at & 3), ivec4(0, 1, 2, 3)));
    if (!matters) others = min(others, d);
    walk.count += int(matters || listed >= prunedLongest);
    listed += int(matters);
  }
  others = min(others, walk.others - distance(inBlock, 0.5 * prunedSide)) - prunedLevel;
  if (first == 0) entries.xy |= ivec2(clamp(128.0 * others / prunedSide.x, 0.0, float(prunedMask)), listed > prunedLongest ? walk.count : listed);
  return texelOf(entries);
}

// The shapes that matter at p, and how far away the others are at least.
prunedWalk prunedAt(vec3 p) {
  vec3 size = prunedSide / prunedSplits, counts = prunedBlocks * prunedSplits;
  vec3 place = (p - prunedLow) * (prunedSplits / prunedSide), within = clamp(place, vec3(0.0), counts);
  vec3 cell = min(floor(within), counts - 1.0), corner = floor((cell + 0.5) * (1.0 / prunedSplits));
  float block = numberIn(prunedBlocks, corner);
  int at = prunedTexels * wholeOf(block * prunedSplits.x * prunedSplits.y * prunedSplits.z + numberIn(prunedSplits, cell - corner * prunedSplits));
  ivec4 held = bitsIn(prunedList(at));
  bool isInside = within == place;
  int count = isInside ? held.y & prunedMask : 0;
  float away = length((place - (isInside ? cell + 0.5 : within)) * size);
  float others = prunedLevel - prunedDepth + (isInside ? max(float(held.x & prunedMask) * (prunedSide.x / 128.0) - away, 0.0) : away);
  return prunedWalk(ivec4(held.zw, held.xy >> prunedBits), wholeOf(block), at, count, 0, others);
}

// The i-th of them. They must be read in order. A list that overflows goes on with all that its block has marked.
int prunedNext(inout prunedWalk walk, int i) {
  if (i >= prunedLongest) {
    int last = walk.shape;
    if (i == prunedLongest) walk.held = ivec4(0, 0, 0, last / 90);
    for (int j = ZERO; j < 91 && walk.shape <= last; j++) walk.shape = prunedNextMarked(walk);
    return walk.shape;
  }
  if (prunedTexels > 1 && (i + 2) % prunedPerTexel == 0) walk.held = bitsIn(prunedList(++walk.at));
  walk.shape = walk.held.x & prunedMask;
  walk.held = ivec4(walk.held.yzw, walk.held.x >> prunedBits);
  return walk.shape;
}
