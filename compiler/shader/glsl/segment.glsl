#include "shader/glsl/query.glsl"

struct Segment { vec3 origin, direction, perUnit, toLow, toHigh; float end, margin; }; // all that can answer a query is within margin

// The boxes that it is tested against grow by `growth` for each unit of the field.
Segment segmentOf(Query query, float growth) {
  Ray ray = query.ray;
  float reach = query.kind == SHADOW ? penumbraWidth(query, query.end) : query.kind == OCCLUSION ? query.end : 0.0;
  float margin = max(growth * reach, 2.0 * tolerance(ray, query.end)), end = query.end;
  if (query.kind >= NORMAL) ray.origin += ray.direction * end, ray.direction = vec3(0.57735), end = 0.0;
  vec3 perUnit = 1.0 / nonzero(ray.direction);
  return Segment(ray.origin, ray.direction, perUnit, -(margin + ray.origin) * perUnit, (margin - ray.origin) * perUnit, end, margin);
}

// Where it enters and leaves a box. It misses if those are out of order.
vec2 throughBox(Segment s, vec3 low, vec3 high) {
  vec3 a = low * s.perUnit + s.toLow, b = high * s.perUnit + s.toHigh;
  return vec2(max(-leastOf(-min(a, b)), 0.0), min(leastOf(max(a, b)), s.end));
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
bool crossesBox(Segment s, mat2x3 box) { return isStretch(throughBox(s, box[0], box[1])); }

// Widens `span` to cover `inside`, and says whether there was any of that.
bool widen(inout vec2 span, vec2 inside) {
  bool meets = inside.x <= inside.y;
  span = mix(span, vec2(min(span.x, inside.x), max(span.y, inside.y)), bvec2(meets));
  return meets;
}
