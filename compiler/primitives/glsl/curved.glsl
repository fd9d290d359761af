#include "primitives/glsl/flat.glsl"

// A Newton step for the Lagrange multiplier of the nearest point (after More and Sorensen). It never overshoots.
float ellipsoidStep(float u, vec3 moment, vec3 gap) {
  vec3 w = 1.0 / (u + gap), n = moment * w;
  float norm = dot(n, n);
  return u + (sqrt(norm) - 1.0) * norm / dot(n * n, w);
}

// The distance is the dual problem's value, so an unfinished search can only understate it.
float sdEllipsoid(vec3 p, vec3 size) {
  float longest = max(size.x, max(size.y, size.z));
  if (longest <= 1e-6 * length(p)) return length(p);
  vec3 r = max(size / longest, 1e-4), q = max(abs(p) / longest, 1e-6 * r);
  float least = min(r.x, min(r.y, r.z));
  vec3 gap = (r - least) * (r + least), moment = r * q, start = moment - gap;
  float u = max(max(start.x, start.y), max(start.z, ellipsoidStep(least * least, moment, gap)));
  for (int i = 0; i < 14; i++) {
    float before = u;
    u = max(u, ellipsoidStep(u, moment, gap));
    if (u - before <= 0.01 * min(u, abs(u - least * least))) break;
  }
  float t = u - least * least;
  return sign(t) * longest * sqrt(max(t * (dot(q, q / (u + gap)) - 1.0), 0.0));
}

float sdEllipse(vec2 p, vec2 size) {
  return sdEllipsoid(vec3(p, 0.0), vec3(size, max(size.x, size.y)));
}

// The nearest point is on the turn below p or the one above; on each, Newton's method solves Kepler's equation.
float sdHelix(vec3 p, float major, float minor, float pitch, float turns) {
  vec3 q = p.y < 0.0 ? vec3(p.x, -p.y, -p.z) : p;
  float tau = 6.28318530717959, rise = max(pitch, 0.0) / tau, end = 0.5 * tau * max(turns, 0.0);
  float r = max(major, 0.0), pull = r * length(q.xz), level = min(q.y, rise * end) / max(rise, 1e-30);
  float below = level - mod(level - bearing(vec2(-q.z, q.x)), tau), d = 1e30;
  for (int i = 0; i < 2; i++) {
    float angle = below + tau * float(i), lift = rise * (q.y - rise * angle), x = 0.0;
    for (int j = 0; j < 6; j++) {
      float g = pull * sin(x) + rise * rise * x - lift;
      x = clamp(x - g / (max(pull * cos(x) + rise * rise, 0.25 * abs(g)) + 1e-30), -0.5 * tau, 0.5 * tau);
    }
    angle = clamp(angle + x, -end, end);
    d = min(d, length(q - vec3(r * cos(angle), rise * angle, -r * sin(angle))));
  }
  return d - minor;
}

// The local minimum of the distance that lies nearest the end c, by Newton's method from a bound on the cubic's roots.
float bezierEnd(vec3 p, vec3 a, vec3 b, vec3 c) {
  vec3 v = b - a, bend = c - b - v, q = a - p;
  float k3 = dot(bend, bend), k2 = dot(v, bend), k1 = 2.0 * dot(v, v) + dot(q, bend), k0 = dot(q, v), t = 1.0;
  if (k3 > 1e-4 * dot(v, v)) {
    float s = -k2 / k3, slope = (k1 + 3.0 * k2 * s) / k3, value = (k0 + s * (k1 + 2.0 * k2 * s)) / k3;
    t = clamp(s + sqrt(max(-slope, 0.0)) + pow(max(-value, 1e-30), 1.0 / 3.0), 0.0, 1.0);
  }
  for (int i = 0; i < 6; i++) {
    vec3 tangent = v + bend * t, away = q + (v + tangent) * t;
    float g = dot(away, tangent);
    t = clamp(t - g / (max(2.0 * dot(tangent, tangent) + dot(away, bend), abs(g)) + 1e-30), 0.0, 1.0);
  }
  return length(q + (2.0 * v + bend * t) * t);
}

float sdBezier(vec3 p, vec3 a, vec3 b, vec3 c, float radius) {
  return min(bezierEnd(p, a, b, c), bezierEnd(p, c, b, a)) - radius;
}
