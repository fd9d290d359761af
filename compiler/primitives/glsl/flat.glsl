float sdCircle(vec2 p, float radius) {
  return length(p) - radius;
}

float sdRect(vec2 p, vec2 size) {
  vec2 q = abs(p) - size;
  return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0);
}

float sdRoundRect(vec2 p, vec2 size, float rounding) {
  float r = max(min(rounding, min(size.x, size.y)), 0.0);
  return sdRect(p, size - r) - r;
}

// From the nearest point of the segment ab to p.
vec2 fromSegment(vec2 p, vec2 a, vec2 b) {
  vec2 q = p - a, e = b - a;
  return q - e * clamp(dot(q, e) / max(dot(e, e), 1e-30), 0.0, 1.0);
}

float sdSegment(vec2 p, vec2 a, vec2 b, float radius) {
  return length(fromSegment(p, a, b)) - radius;
}

// One edge of a polygon. The state is the least squared distance, and a sign that each crossing flips.
vec2 polygonEdge(vec2 state, vec2 p, vec2 a, vec2 b) {
  vec2 v = fromSegment(p, a, b), q = p - a, e = b - a;
  bool crosses = (a.y > p.y) != (b.y > p.y) && (e.x * q.y > e.y * q.x) == (b.y > a.y);
  return vec2(min(state.x, dot(v, v)), crosses ? -state.y : state.y);
}

// The angle from +Y towards +X, also at the origin.
float bearing(vec2 p) {
  return p.x == 0.0 ? (p.y < 0.0 ? 3.14159265358979 : 0.0) : atan(p.x, p.y);
}

// Folds the plane onto one edge, which runs from a tip to the next notch.
float sdStar(vec2 p, float points, float radius, float inner) {
  float wedge = 3.14159265358979 / max(floor(points), 2.0);
  float angle = abs(mod(bearing(p) + wedge, 2.0 * wedge) - wedge), r = length(p);
  vec2 q = r * vec2(sin(angle), cos(angle));
  vec2 tip = vec2(0.0, max(radius, 0.0)), notch = max(inner, 0.0) * vec2(sin(wedge), cos(wedge));
  bool inside = notch.x * (q.y - tip.y) < (notch.y - tip.y) * q.x && r < max(radius, inner);
  return length(fromSegment(q, tip, notch)) * (inside ? -1.0 : 1.0);
}

float sdNgon(vec2 p, float sides, float radius) {
  float n = max(floor(sides), 3.0);
  return sdStar(p, n, radius, radius * cos(3.14159265358979 / n));
}

float sdArc(vec2 p, float radius, float angle, float thickness) {
  float a = clamp(0.5 * angle, 0.0, 3.14159265358979), r = max(radius, 0.0);
  vec2 q = vec2(abs(p.x), p.y), end = vec2(abs(sin(a)), cos(a));
  bool beyond = q.x * end.y > q.y * end.x || (q.y < 0.0 && end.y > 0.0);
  return (beyond ? length(q - r * end) : abs(length(q) - r)) - 0.5 * thickness;
}

float sdPie(vec2 p, float radius, float angle) {
  float a = max(0.5 * angle, 0.0), r = max(radius, 0.0), rim = length(p) - r;
  if (a > 3.141592) return rim;
  vec2 q = vec2(abs(p.x), p.y), end = vec2(abs(sin(a)), cos(a));
  bool beyond = q.x * end.y >= q.y * end.x || (q.y < 0.0 && end.y > 0.0);
  float side = length(fromSegment(q, vec2(0.0), r * end));
  return beyond ? side : max(rim, -side);
}
