#include "shader/glsl/basics.glsl"
#include "shader/glsl/reliable.glsl"

float boxDistance(vec3 p, vec3 low, vec3 high) {
  vec3 beyond = max(low - p, p - high);
  return length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
}

// Whether p is in the box or within reach of it.
bool isNear(vec3 p, vec3 low, vec3 high, float reach) {
  return length(max(max(low - p, p - high), 0.0)) <= max(reach, 0.0);
}

bool isNearBox(vec3 p, mat2x3 box, float margin, float reach) { return isNear(p, box[0] - margin, box[1] + margin, reach); }

// Along one axis of a repeat: the first copy that reaches x, how many do, and the gap to the next.
// Copy i reaches from i * spacing + low to i * spacing + high.
vec3 copiesNear(float x, float spacing, float low, float high, float first, float last) {
  if (spacing == 0.0) return vec3(0.0, 1.0, NOTHING);
  vec2 ends = (x - vec2(high, low)) / spacing;
  ends = clamp(spacing < 0.0 ? ends.yx : ends, x / spacing - 4096.0, x / spacing + 4096.0);
  float from = clamp(ceil(ends.x), first, last + 1.0), to = clamp(floor(ends.y), first - 1.0, last);
  float gap = min(from > first ? ends.x - from + 1.0 : NOTHING, to < last ? to + 1.0 - ends.y : NOTHING);
  return vec3(from, to - from + 1.0, gap * abs(spacing));
}

// The same around a circle, for a copy that covers the angles from low to high.
vec3 copiesAround(vec2 p, float count, float low, float high) {
  vec3 copies = copiesNear(angleOf(p.y, p.x), 6.2831853 / count, low, high, -NOTHING, NOTHING);
  return copies.y >= count ? vec3(0.0, count, NOTHING) : vec3(copies.xy, length(p) * sin(min(copies.z, 1.57)));
}
