#include "shader/glsl/basics.glsl"

float boxDistance(vec3 p, vec3 low, vec3 high) {
  vec3 beyond = max(low - p, p - high);
  return length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
}

// How far p is outside a box, along the axis where that is most.
float boxGap(vec3 p, vec3 low, vec3 high) { return -leastOf(min(p - low, high - p)); }

float rectGap(vec2 p, vec2 low, vec2 high) { return max(max(low.x - p.x, p.x - high.x), max(low.y - p.y, p.y - high.y)); }

// Whether p is in the widened box or within reach of it.
bool isNearBox(vec3 p, mat2x3 box, float margin, float reach) {
  return length(max(max(box[0] - p, p - box[1]) - margin, 0.0)) <= max(reach, 0.0);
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
