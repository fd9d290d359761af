#include "shader/glsl/ray.glsl"

// A stretch of a ray, prepared for slab tests against boxes. Each box is widened by a margin, for soft shadows and the like.
struct Segment { vec3 origin, direction, perUnit, toLow, toHigh; float end, margin; };

Segment segmentAlong(vec3 origin, vec3 direction, float end, float margin) {
  vec3 perUnit = 1.0 / nonzero(direction);
  return Segment(origin, direction, perUnit, -(margin + origin) * perUnit, (margin - origin) * perUnit, end, margin);
}

// Boxes grow by `growth` for each unit of the field. For a normal or for occlusion it is one point, with a margin that holds all samples.
Segment segmentOf(int kind, Ray ray, float end, float width, float growth) {
  float margin = 2.0 * (ray.near + ray.spread * end);
  if (kind == SHADOW) margin = max(margin, growth * width * min(end, PENUMBRA_REACH));
  if (kind == OCCLUSION) margin = max(margin, growth * end);
  return segmentAlong(kind >= NORMAL ? ray.origin + ray.direction * end : ray.origin, kind >= NORMAL ? vec3(0.57735) : ray.direction,
                      kind >= NORMAL ? 0.0 : end, margin);
}

// Where it enters and leaves a box. It misses if those are out of order.
vec2 throughBox(Segment s, vec3 low, vec3 high) {
  vec3 a = low * s.perUnit + s.toLow, b = high * s.perUnit + s.toHigh;
  return vec2(max(mostOf(min(a, b)), 0.0), min(leastOf(max(a, b)), s.end));
}

// The same for a box that needs `growth` times the margin.
vec2 throughGrowingBox(Segment s, vec3 low, vec3 high, vec3 growth) {
  return throughBox(s, low - (growth - 1.0) * s.margin, high + (growth - 1.0) * s.margin);
}

vec2 throughBall(Segment s, vec3 centre, float radius) {
  float along = dot(centre - s.origin, s.direction), reach = radius + s.margin;
  vec3 aside = centre - s.origin - along * s.direction;
  float spare = reach * reach - dot(aside, aside), chord = spare < 0.0 ? -NOTHING : sqrt(max(spare, 0.0));
  return vec2(max(along - chord, 0.0), min(along + chord, s.end));
}

bool isStretch(vec2 span) { return span.x <= span.y; }
bool crossesBox(Segment s, mat2x3 box) { return !CULLING || isStretch(throughBox(s, box[0], box[1])); }

// Widens `span` to cover `inside`, and says whether there was any of that.
bool widen(inout vec2 span, vec2 inside) {
  bool meets = inside.x <= inside.y;
  span = mix(span, vec2(min(span.x, inside.x), max(span.y, inside.y)), bvec2(meets));
  return meets;
}
