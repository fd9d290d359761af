#include "shader/glsl/basics.glsl"
#include "shader/glsl/hooks/settings.glsl"

// A mask has a bit for each box that the ray crosses, which `cull` sets.
bool has(uint mask, int bit) { return (mask & 1u << bit) != 0u; }
uint bitIf(int bit, bool isSet) { return isSet ? 1u << bit : 0u; }
uint bitsIf(int group, int bit, bool isSet) { return isSet ? 1u << group | 1u << bit : 0u; }

float boxDistance(vec3 p, vec3 low, vec3 high) {
  if (!CULLING) return -NOTHING;
  vec3 beyond = max(low - p, p - high);
  return length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
}

// How far p is outside a bounding box. While that is far, it stands in for the distance to the shape inside.
float boxGap(vec3 p, vec3 low, vec3 high) { return CULLING ? mostOf(max(low - p, p - high)) : -NOTHING; }

float rectGap(vec2 p, vec2 low, vec2 high) {
  vec2 beyond = max(low - p, p - high);
  return CULLING ? max(beyond.x, beyond.y) : -NOTHING;
}

// Whether p is in the widened box or within reach of it.
bool isNearBox(vec3 p, mat2x3 box, float margin, float reach) {
  return !CULLING || length(max(max(box[0] - p, p - box[1]) - margin, 0.0)) <= max(reach, 0.0);
}

// From x, measured from the middle of the nearest copy, to the middle of any other.
float toNeighbour(float x, float spacing) { return max(spacing - abs(x), abs(x)); }

// How far from p, along each axis, a point of a box can be and still be within reach.
vec3 marginsWithin(vec3 p, vec3 low, vec3 high, float reach) {
  vec3 gap = max(max(low - p, p - high), 0.0);
  return sqrt(max(reach * reach - dot(gap, gap), 0.0) + gap * gap);
}

// Along one axis of a repeat: the first copy that comes within `margin` of x, how many do, and the gap to the next.
// Copy i reaches from i * spacing + low to i * spacing + high.
vec3 copiesNear(float x, float spacing, float low, float high, float margin, float first, float last) {
  if (spacing == 0.0) return vec3(0.0, 1.0, NOTHING);
  vec2 reach = clamp(vec2(-high - margin, margin - low) / spacing, -4096.0, 4096.0);
  vec2 ends = x / spacing + (spacing < 0.0 ? reach.yx : reach);
  float from = clamp(ceil(ends.x), first, last + 1.0), to = clamp(floor(ends.y), first - 1.0, last);
  float gap = min(from > first ? ends.x - from + 1.0 : NOTHING, to < last ? to + 1.0 - ends.y : NOTHING);
  return vec3(from, to - from + 1.0, gap * abs(spacing) + margin);
}

// The first of those and how many, to 24 beyond the nearest. From far enough off to need more, they are all as near.
vec2 copiesAbout(float x, float spacing, float low, float high, float margin, float first, float last) {
  float beyond = max(max(min(first * spacing, last * spacing) + low - x, x - max(first * spacing, last * spacing) - high), 0.0);
  return copiesNear(x, spacing, low, high, min(margin, beyond + 24.0 * abs(spacing)), first, last).xy;
}
