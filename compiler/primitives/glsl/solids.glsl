#include "primitives/glsl/flat.glsl"

float sdSphere(vec3 p, float radius) { return length(p) - radius; }

float sdBox(vec3 p, vec3 size) {
  vec3 q = abs(p) - size;
  return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);
}

float sdRoundBox(vec3 p, vec3 size, float rounding) {
  float r = max(min(min(rounding, size.x), min(size.y, size.z)), 0.0);
  return sdBox(p, size - r) - r;
}

// Mirrored into one octant, the twelve bars are three.
float sdBoxFrame(vec3 p, vec3 size, float thickness) {
  vec3 bar = min(vec3(0.5 * thickness), size), q = abs(p) - size + bar;
  float x = sdBox(vec3(p.x, q.y, q.z), vec3(size.x, bar.y, bar.z));
  float y = sdBox(vec3(q.x, p.y, q.z), vec3(bar.x, size.y, bar.z));
  float z = sdBox(vec3(q.x, q.y, p.z), vec3(bar.x, bar.y, size.z));
  return min(x, min(y, z));
}

float sdPlane(vec3 p, vec3 normal, float offset) {
  return dot(p, normal) - offset;
}

float sdTorus(vec3 p, float major, float minor) {
  return length(vec2(length(p.xz) - major, p.y)) - minor;
}

float sdCappedTorus(vec3 p, float major, float minor, float angle) {
  return length(vec2(sdArc(p.xz, major, angle, 0.0), p.y)) - minor;
}

float sdLink(vec3 p, float major, float minor, float halfLength) {
  return sdTorus(vec3(p.x, p.z, max(abs(p.y) - halfLength, 0.0)), major, minor);
}

float sdCylinder(vec3 p, float radius, float halfHeight) {
  return sdRect(vec2(length(p.xz), p.y), vec2(radius, halfHeight));
}

float sdRoundCylinder(vec3 p, float radius, float halfHeight, float rounding) {
  return sdRoundRect(vec2(length(p.xz), p.y), vec2(radius, halfHeight), rounding);
}

// The nearer of a cap and the slanted side, in the plane through the axis.
float sdCone(vec3 p, float radius, float halfHeight, float top) {
  vec2 q = vec2(length(p.xz), p.y);
  vec2 a = vec2(max(radius, 0.0), -max(halfHeight, 0.0)), b = vec2(max(top, 0.0), -a.y);
  vec2 cap = vec2(max(q.x - (q.y < 0.0 ? a.x : b.x), 0.0), abs(q.y) - b.y), side = fromSegment(q, a, b);
  bool inside = cap.y < 0.0 && (q.x - a.x) * (b.y - a.y) < (q.y - a.y) * (b.x - a.x);
  return sqrt(min(dot(cap, cap), dot(side, side))) * (inside ? -1.0 : 1.0);
}

float sdCapsule(vec3 p, vec3 a, vec3 b, float radius) {
  vec3 q = p - a, e = b - a;
  return length(q - e * clamp(dot(q, e) / max(dot(e, e), 1e-30), 0.0, 1.0)) - radius;
}

// The nearest of the spheres swept from a to b. The taper shifts it along the axis: all the way, where one end holds the other.
float sdTaperedCapsule(vec3 p, vec3 a, vec3 b, float radius, float endRadius) {
  vec3 q = p - a, e = b - a;
  float span = dot(e, e), taper = endRadius - radius, t = dot(q, e) / max(span, 1e-30);
  float slant = max(sqrt(span * max(span - taper * taper, 0.0)), 1e-30);
  t = clamp(t + (length(q - e * t) + 1e-15) * taper / slant, 0.0, 1.0);
  return length(q - e * t) - radius - taper * t;
}

float sdPrism(vec3 p, float sides, float radius, float halfHeight) {
  vec2 q = vec2(sdNgon(p.xz, sides, radius), abs(p.y) - halfHeight);
  return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0);
}

// Folds space onto half of one side. In that side's frame, x runs down from the apex.
float sdPyramid(vec3 p, float halfWidth, float halfHeight) {
  float w = max(halfWidth, 0.0), h = max(halfHeight, 0.0), slant = length(vec2(w, 2.0 * h));
  vec3 q = vec3(max(abs(p.x), abs(p.z)), p.y - h, min(abs(p.x), abs(p.z)));
  vec2 down = slant > 0.0 ? vec2(w, -2.0 * h) / slant : vec2(0.0, -1.0);
  vec2 f = vec2(dot(q.xy, down), q.z), corner = vec2(slant, w);
  float above = q.y * down.x - q.x * down.y;
  float rim = min(length(fromSegment(f, vec2(0.0), corner)), length(fromSegment(f, vec2(slant, 0.0), corner)));
  float side = length(vec2(f.y * slant < f.x * w && f.x < slant ? 0.0 : rim, above));
  float base = length(vec3(max(q.xz - w, 0.0), p.y + h));
  return min(side, base) * (above < 0.0 && p.y > -h ? -1.0 : 1.0);
}

// Schoen's gyroid in its trigonometric form, divided by its steepest slope, sqrt(3).
float sdGyroid(vec3 p, float period, float thickness) {
  float unit = max(period, 1e-20) / 6.28318530717959;
  vec3 q = p / unit;
  return abs(dot(sin(q), cos(q.yzx))) * unit * 0.577350269189626 - 0.5 * thickness;
}
