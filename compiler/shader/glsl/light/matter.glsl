// What lighting knows of glass, of volumes and of shapes that shine.
#include "shader/glsl/query.glsl"

// Where a ray enters and leaves a box, up to `end`.
vec2 spanIn(vec3 origin, vec3 direction, float end, vec3 low, vec3 high) {
  vec3 a = (low - origin) / nonzero(direction), b = (high - origin) / nonzero(direction);
  return vec2(max(mostOf(min(a, b)), 0.0), min(leastOf(max(a, b)), end));
}

// The share that a smooth interface reflects. eta is the index of refraction before it over that beyond.
float fresnel(float cosine, float eta) {
  float beyond = sqrt(max(1.0 - eta * eta * (1.0 - cosine * cosine), 0.0));
  vec2 r = vec2(eta * cosine - beyond, cosine - eta * beyond) / max(vec2(eta * cosine + beyond, cosine + eta * beyond), 1e-9);
  return beyond > 0.0 ? 0.5 * dot(r, r) : 1.0;
}

// A material's mirror grows to four times its share at a grazing angle.
float mirrorShare(float mirror, float cosine) { return mix(mirror, min(4.0 * mirror, 1.0), pow(1.0 - min(abs(cosine), 0.999), 5.0)); }

struct Medium { int layer; float ior; vec3 absorption; };
const Medium OPEN_AIR = Medium(0, 1.0, vec3(0.0));

Medium mediumOf(int layer, float ior, vec3 color, float depth) {
  return Medium(layer, max(ior, 0.01), -log(clamp(color, 1e-6, 1.0)) / max(depth, 1e-6 * SIZE));
}

// The medium at a point, how fast a shadow darkens there, and the gap to the next interface.
struct Glass { Medium medium; vec3 dimming; float gap; };
Glass noGlass() { return Glass(OPEN_AIR, vec3(0.0), NOTHING); }

// A later layer fills an earlier one. Its faces dim a shadow too, and most where they are crossed at a slant.
void overlay(inout Glass glass, Medium medium, float transmission, float d, float slope, float width) {
  float loss = 0.25 * abs(medium.ior - glass.medium.ior) - 0.5 * log(max(transmission, 1e-4));
  glass.dimming = mix(glass.dimming, medium.absorption, clamp(0.5 - 0.5 * d / width, 0.0, 1.0));
  glass.dimming += loss * max(width - abs(d), 0.0) / (width * width);
  glass.gap = d < 0.0 ? -d / slope : min(glass.gap, d / slope);
  if (d < 0.0) glass.medium = medium;
}

// The volumes at a point. The live picture steps through them by `stride`, and the nearest is `gap` away.
// For the path tracer, their density is at most `bound` for `gap` ahead.
struct Haze { float density, anisotropy, gap, stride, bound; vec3 color, emission; };
Haze clearAir() { return Haze(0.0, 0.0, NOTHING, NOTHING, 0.0, vec3(0.0), vec3(0.0)); }

#if PATHS
// Takes note of a volume whose field is d, and gives its share of this point.
float approach(inout Haze haze, float d, float slope, float margin, float densest) {
  if (d < margin * slope) haze.bound += max(densest, 0.0);
  else haze.gap = min(haze.gap, d / slope);
  return float(d < 0.0);
}
#else
// Takes note of a volume whose field is d, and gives its share of a step here.
float approach(inout Haze haze, float d, float slope, float stride, float width) {
  haze.gap = min(haze.gap, d / slope);
  haze.stride = min(haze.stride, max(stride, 0.25 * d / slope));
  return clamp(0.5 - d / max(stride, width), 0.0, 1.0);
}
#endif

void thicken(inout Haze haze, float density, vec3 color, vec3 emission, float anisotropy) {
  if (!(density > 0.0)) return;
  float share = density / (haze.density += density);
  haze.color = mix(haze.color, clamp(color, 0.0, 1.0), share);
  haze.emission = mix(haze.emission, max(emission, 0.0), share);
  haze.anisotropy = mix(haze.anisotropy, clamp(anisotropy, -0.99, 0.99), share);
}

// Henyey and Greenstein's, with a mean of 1.
float phase(float g, float cosine) { return (1.0 - g * g) * pow(max(1.0 + g * g - 2.0 * g * cosine, 1e-6), -1.5); }

// Part of a shining shape, as the ellipsoid that `* shape` makes a unit ball. From w it shows an area of pi * bulk * length(w * shape).
struct Piece { vec3 centre, radiance; mat3 shape; float bulk; };
