#include "shader/glsl/ray.glsl"

// A stretch of a ray, prepared for tests against bounding volumes. Those are widened by a margin, which flares with t as a penumbra does.
struct Segment { vec3 origin, direction, perLow, perHigh, toLow, toHigh; float end, margin, flare; };

Segment segmentAlong(vec3 origin, vec3 direction, float end, float margin, float flare) {
  // A side that would widen about as fast as the ray moves gets its widest margin throughout.
  vec3 flares = flare * step(1.5 * flare, abs(direction)), margins = margin + (flare - flares) * min(end, PENUMBRA_REACH);
  vec3 perLow = 1.0 / nonzero(direction + flares), perHigh = 1.0 / nonzero(direction - flares);
  return Segment(origin, direction, perLow, perHigh, -(margins + origin) * perLow, (margins - origin) * perHigh, end, margin, flare);
}

// Volumes grow by `growth` for each unit of the field. For a normal or for occlusion it is one point, with a margin that holds all samples.
Segment segmentOf(int kind, Ray ray, float end, float width, float growth) {
  float margin = 2.0 * (ray.near + ray.spread * end);
  if (kind == OCCLUSION) margin = max(margin, growth * end);
  return segmentAlong(kind >= NORMAL ? ray.origin + ray.direction * end : ray.origin, kind >= NORMAL ? vec3(0.57735) : ray.direction,
                      kind >= NORMAL ? 0.0 : end, margin, kind == SHADOW ? growth * width : 0.0);
}

float marginUpTo(Segment s, float t) { return s.margin + s.flare * min(t, PENUMBRA_REACH); }

// Where it enters and leaves a box. It misses if those are out of order.
vec2 throughBox(Segment s, vec3 low, vec3 high) {
  vec3 a = low * s.perLow + s.toLow, b = high * s.perHigh + s.toHigh;
  return vec2(max(mostOf(min(a, b)), 0.0), min(leastOf(max(a, b)), s.end));
}

// The same for a box that needs `growth` times the widening.
vec2 throughGrowingBox(Segment s, vec3 low, vec3 high, vec3 growth) {
  vec3 more = (growth - 1.0) * marginUpTo(s, s.end);
  return throughBox(s, low - more, high + more);
}

// Where it enters and leaves a ball, which has the margin of its far side throughout.
vec2 throughBall(Segment s, vec3 centre, float radius) {
  float along = dot(centre - s.origin, s.direction);
  float reach = radius + marginUpTo(s, max(along + radius + s.margin, 0.0) / max(1.0 - s.flare, 0.01));
  vec3 aside = centre - s.origin - along * s.direction;
  float spare = reach * reach - dot(aside, aside), chord = spare < 0.0 ? -NOTHING : sqrt(max(spare, 0.0));
  return vec2(max(along - chord, 0.0), min(along + chord, s.end));
}

// Where it enters and leaves an endless pipe, along the axis where `across` is 0.
vec2 throughPipe(Segment s, vec3 centre, float radius, vec3 across) {
  vec3 way = s.direction * across, offset = (centre - s.origin) * across;
  float speed = max(dot(way, way), 1e-12), along = dot(offset, way) / speed, flare = s.flare * step(2.0 * s.flare * s.flare, speed);
  vec3 aside = offset - along * way;
  float reach = radius + s.margin + flare * along + (s.flare - flare) * min(s.end, PENUMBRA_REACH), gain = speed - flare * flare;
  float spare = speed * reach * reach - gain * dot(aside, aside), chord = spare < 0.0 ? -NOTHING : sqrt(max(spare, 0.0));
  return vec2(max(along + (flare * reach - chord) / gain, 0.0), min(along + (flare * reach + chord) / gain, s.end));
}

vec2 overlapOf(vec2 a, vec2 b) { return vec2(max(a.x, b.x), min(a.y, b.y)); }
bool isStretch(vec2 span) { return span.x <= span.y; }
bool crossesBox(Segment s, mat2x3 box) { return !CULLING || isStretch(throughBox(s, box[0], box[1])); }

// Widens `span` to cover `inside`, and says whether there was any of that.
bool widen(inout vec2 span, vec2 inside) {
  bool meets = inside.x <= inside.y;
  span = mix(span, vec2(min(span.x, inside.x), max(span.y, inside.y)), bvec2(meets));
  return meets;
}
