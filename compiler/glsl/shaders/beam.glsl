// A ray, ready for testing against bounds grown by a margin.
struct Beam { vec3 origin, ray, perUnit; float end, margin; };

Beam beamAlong(vec3 origin, vec3 ray, float end, float margin) { return Beam(origin, ray, 1.0 / nonzero(ray), end, margin); }

// Where it enters and leaves a box. It misses if those are out of order.
vec2 crossing(Beam beam, vec3 low, vec3 high) {
  vec3 a = (low - (beam.origin + beam.margin)) * beam.perUnit, b = (high - (beam.origin - beam.margin)) * beam.perUnit;
  return vec2(max(-leastOf(-min(a, b)), 0.0), min(leastOf(max(a, b)), beam.end));
}

bool crosses(Beam beam, vec3 low, vec3 high) {
  vec2 span = crossing(beam, low, high);
  return span.x <= span.y;
}

bool crossesBox(Beam beam, mat2x3 box) { return crosses(beam, box[0], box[1]); }

vec2 throughBall(Beam beam, vec3 centre, float radius) {
  float along = dot(centre - beam.origin, beam.ray), reach = radius + beam.margin;
  vec3 aside = centre - beam.origin - along * beam.ray;
  float spare = reach * reach - dot(aside, aside), chord = spare < 0.0 ? -NOTHING : sqrt(max(spare, 0.0));
  return vec2(max(along - chord, 0.0), min(along + chord, beam.end));
}

// Widens `span` to cover `inside`, and says whether there was any of that.
bool widen(inout vec2 span, vec2 inside) {
  bool meets = inside.x <= inside.y;
  span = mix(span, vec2(min(span.x, inside.x), max(span.y, inside.y)), bvec2(meets));
  return meets;
}

// How near a surface counts as on it, after a distance t: a small part of a pixel.
float tolerance(float t) { return ${NEAREST_HIT} + 0.0002 * t; }

float penumbraWidth(float t, float softness) { return softness * min(t, PENUMBRA_REACH); }

const mat4x3 CORNERS = mat4x3(1, -1, -1, -1, -1, 1, -1, 1, -1, 1, 1, 1); // of a tetrahedron

// A ground is a plane: its normal, then its offset.
float hitGround(vec3 origin, vec3 ray, vec4 ground) {
  float closing = tolerance(1.0) - tolerance(0.0) - dot(ray, ground.xyz);
  float height = dot(origin, ground.xyz) - ground.w - tolerance(0.0);
  return height < 0.0 ? 0.0 : closing > 0.0 ? height / closing : NOTHING;
}

float groundPenumbra(vec3 origin, vec3 ray, float end, float softness, vec4 ground) {
  vec2 t = vec2(min(end, PENUMBRA_REACH), end);
  vec2 height = dot(origin, ground.xyz) - ground.w + dot(ray, ground.xyz) * t;
  return min(height.x, height.y) / penumbraWidth(end, softness);
}

// A march under way. The space around t is empty for `clear`, and the next sample is at t + stride.
struct March { float t, end, clear, stride, trend, hit; };

March marchOver(float t, float end) { return March(t, end, 0.0, 0.0, -1.0, NOTHING); }

// Sphere tracing that strides further where the field has been falling slowly (auto-relaxation, Ban and Valasek).
// A stride counts only if the empty spheres at its two ends overlap, so nothing is stepped over.
bool advance(inout March m, float d) {
  bool counts = m.stride <= m.clear + max(d, 0.0);
  m.trend = counts && m.stride > 0.0 ? mix(m.trend, clamp((d - m.clear) / m.stride, -1.0, 0.3), 0.4) : -1.0;
  m.t += counts ? m.stride : 0.0;
  m.clear = counts ? d : m.clear;
  m.stride = min(2.0 * m.clear / (1.0 - m.trend), max(m.end - m.t, m.clear));
  bool hasArrived = m.clear < tolerance(m.t), isPast = m.t + m.clear >= m.end;
  m.hit = hasArrived ? max(m.t + m.clear - tolerance(m.t), 0.0) : isPast ? NOTHING : m.t;
  return !hasArrived && !isPast;
}
