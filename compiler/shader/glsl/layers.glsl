// 2D shapes, one over another. They mix in sRGB, as in every drawing program.
#include "shader/glsl/constants.glsl"
#include "shader/glsl/srgb.glsl"

// In samples: how far this one is from the nearest edge so far.
float nearestEdge = NOTHING;

// The share of a sample that lies inside a shape.
float coverOf(float d, float width) { return clamp(0.5 - d / width, 0.0, 1.0); }

// The colour and alpha of two layers at these distances. Beyond both, the nearer one counts as whole.
vec4 layered(vec4 lower, vec4 upper, vec2 distances, float width) {
  nearestEdge = min(nearestEdge, min(abs(distances.x), abs(distances.y)) / width);
  distances = min(distances, distances - min(distances.x, distances.y) - width);
  upper.a *= coverOf(distances.y, width);
  lower.a *= coverOf(distances.x, width) * (1.0 - upper.a);
  if (lower.a <= 0.0) return upper;
  if (upper.a <= 0.0) return lower;
  float alpha = lower.a + upper.a;
  return vec4(fromSrgb(mix(toSrgb(max(lower.rgb, 0.0)), toSrgb(max(upper.rgb, 0.0)), upper.a / alpha)), alpha);
}
