#include "shader/glsl/basics.glsl"
#include "shader/glsl/hooks/subset.glsl"

// A displaced plane closes on a ray no faster than the ray falls and the ground rises, so a step may pass d.
// A long stride is also checked from its far end, so only a ray that takes none gains by climbing.
// A shadow's long steps end at its penumbra, which widens as it goes, and must be sampled as closely as ever.
float overRelief(float d, vec3 up, float slope, float steepest, Subset subset, inout float limit) {
  float fall = -dot(subset.heading, up), clear = max(d - subset.reach, 0.0);
  float closing = clamp(slope + (subset.isOneWay ? fall + subset.flare : abs(fall)), 0.02, steepest);
  float stride = subset.isOneWay ? clear / closing + (d - clear) / (1.0 + slope) : d / closing;
#if CONES
  stride += subset.girth * (1.0 - sqrt(1.0 + slope * slope) / closing);
#endif
  limit = min(limit, stride);
  return d + clear * max(1.0 / closing - 1.0, 0.0);
}

// A ball lies behind each of its tangent planes, so from outside it closes no faster than one of those.
// The last steps to a hit stay short, so that it lies at about the same height in every pixel.
vec3 upFromBall(vec3 p, float d, Subset subset) { return d > (subset.isOneWay ? 0.0 : 5.0 * subset.near) ? normalize(nonzero(p)) : -subset.heading; }
