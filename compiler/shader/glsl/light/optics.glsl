#include "shader/glsl/ray.glsl"

// Where a ray enters and leaves a box, up to `end`.
vec2 spanIn(vec3 origin, vec3 direction, float end, vec3 low, vec3 high) {
  if (!CULLING) return vec2(0.0, end);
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

// Henyey and Greenstein's, with a mean of 1.
float phase(float g, float cosine) { return (1.0 - g * g) * pow(max(1.0 + g * g - 2.0 * g * cosine, 1e-6), -1.5); }
