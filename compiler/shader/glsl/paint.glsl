#include "shader/glsl/layers.glsl"
#include "shader/glsl/operators.glsl"
#include "shader/glsl/reliable.glsl"
#include "shader/glsl/hooks/surface.glsl"

// The light that falls on the surface being painted, for toon shading. A full sun gives 1.
float surfaceLight = 1.0;

Surface closest(Surface a, Surface b) {
  if (b.d < a.d) return b;
  return a;
}

// In 2D: b over a, for a sample as wide as v is long.
Surface drawnOver(Surface a, Surface b, vec3 v) {
  vec4 both = layered(vec4(a.color, a.alpha), vec4(b.color, b.alpha), vec2(a.d, b.d), length(v));
  b.d = min(a.d, b.d), b.color = both.rgb, b.alpha = both.a;
  return b;
}

Surface negated(Surface s) {
  s.d = -s.d;
  return s;
}

Surface morphSurfaces(Surface a, Surface b, float t) { return mixSurfaces(a, b, clamp(t, 0.0, 1.0), morph(a.d, b.d, t)); }
float blendGap(Surface a, Surface b, float k) { return min(abs(a.d - b.d) / max(k, 1e-15), 1e4); }
float nearness(Surface a, Surface b, float k) { return max(1.0 - blendGap(a, b, k), 0.0); }

// The farther surface gives `share` of the material.
Surface blended(Surface a, Surface b, float share, float d) { return mixSurfaces(a, b, b.d < a.d ? 1.0 - share : share, d); }

Surface blendQuadratic(Surface a, Surface b, float k) {
  return blended(a, b, 0.5 * nearness(a, b, k), sminQuadratic(a.d, b.d, k));
}

Surface blendChamfer(Surface a, Surface b, float k) {
  return blended(a, b, 0.5 * nearness(a, b, k), sminChamfer(a.d, b.d, k));
}

Surface blendCubic(Surface a, Surface b, float k) {
  return blended(a, b, 0.5 * power(nearness(a, b, k), 2.0), sminCubic(a.d, b.d, k));
}

Surface blendQuartic(Surface a, Surface b, float k) {
  return blended(a, b, 0.5 * power(nearness(a, b, k), 3.0), sminQuartic(a.d, b.d, k));
}

Surface blendFillet(Surface a, Surface b, float k) {
  return blended(a, b, 0.5 * nearness(a, b, k), sminFillet(a.d, b.d, k));
}

Surface blendExp(Surface a, Surface b, float k) {
  return blended(a, b, 1.0 / (1.0 + exp2(min(blendGap(a, b, k), 100.0))), sminExp(a.d, b.d, k));
}

Surface blendRoot(Surface a, Surface b, float k) {
  return blended(a, b, 0.5 - 0.5 * sin(atan(blendGap(a, b, k))), sminRoot(a.d, b.d, k));
}

Surface blendStairs(Surface a, Surface b, float k, float steps) {
  return blended(a, b, 0.5 * nearness(a, b, k), sminStairs(a.d, b.d, k, steps));
}
