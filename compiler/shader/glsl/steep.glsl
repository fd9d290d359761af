#include "shader/glsl/basics.glsl"
#include "shader/glsl/hooks/settings.glsl"

// A field d that is steeper than a distance comes with a limit on the step.
float safeStep(float d, float limit) { return limit < 0.0 ? limit : min(d, limit); }

// A slope's bound may be far too high, so only the field itself ends a march, and steps never fall below `near`.
// A ray that has spent half of its steps trusts the field more and more, rather than stopping in mid-air.
float marchStep(float d, float limit, float near, int taken) {
  float haste = max(2.0 * float(taken) / float(STEPS) - 1.0, 0.0);
  return d < near ? safeStep(d, limit) : min(d, max(max(limit, 1.1 * near), d * haste * haste));
}

// How far a field of d can be trusted, if its slope grows with every unit that is travelled.
float stepUnder(float d, float slope, float growth) { return 2.0 * d / (slope + sqrt(slope * slope + 4.0 * growth * abs(d))); }

// How many times farther than its field a squashed shape is, judged by the ellipsoid in its box. For shading only.
// Near the surface the gradient tells. Farther out, Newton's method finds the ellipsoid's closest point.
float unflatten(vec3 p, vec3 size, float most) {
  vec3 u = p / size, radii = size / leastOf(size), squares = radii * radii;
  float nearby = (length(u) + 1e-6) / (length(u / radii) + 1e-6);
  float lift = max(max(-leastOf(squares - abs(u) * squares), length(u * squares) + leastOf(-squares)), 0.0);
  for (int i = 0; i < 4; i++) {
    vec3 v = u * squares / (squares + lift);
    lift += max(length(v) - 1.0, 0.0) * dot(v, v) / max(dot(v, v / (squares + lift)), 1e-20);
  }
  float away = lift * length(u * radii / (squares + lift));
  return min(max(nearby, away / max(length(u) - 1.0, 0.01)), most);
}
