// The layers of glass at a point.
#include "shader/glsl/light/optics.glsl"

struct Medium { int layer; float ior; vec3 absorption; };
const Medium OPEN_AIR = Medium(0, 1.0, vec3(0.0));

Medium mediumOf(int layer, float ior, vec3 color, float depth) {
  return Medium(layer, max(ior, 0.01), -log(clamp(color, 1e-6, 1.0)) / max(depth, 1e-6 * SIZE));
}

// How fast a shadow darkens there, in the glass and at its faces; the gap to the next face; and the field of all layers.
struct Glass { Medium medium; vec4 dimming; float gap, field; };
Glass noGlass() { return Glass(OPEN_AIR, vec4(0.0), NOTHING, NOTHING); }

// A later layer fills an earlier one. Its faces dim a shadow too, and most where they are crossed at a slant.
// Those of window glass take twice what they reflect head-on, for the light that they bend away.
void overlay(inout Glass glass, Medium medium, float transmission, float d, float slope, float width) {
  float loss = 0.16 * abs(medium.ior - glass.medium.ior) - 0.5 * log(max(transmission, 1e-4));
  glass.dimming = mix(glass.dimming, vec4(medium.absorption, 0.0), clamp(0.5 - 0.5 * d / width, 0.0, 1.0));
  glass.dimming.w += loss * max(width - abs(d), 0.0) / (width * width);
  glass.gap = d < 0.0 ? -d / slope : min(glass.gap, d / slope);
  glass.field = min(glass.field, d);
  if (d < 0.0) glass.medium = medium;
}
