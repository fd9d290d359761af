#include "shader/glsl/lit.glsl"

// Leaves ordinary colours alone, rolls bright ones off towards white, and encodes them as sRGB.
vec3 render(Ray ray, out float t) {
  vec3 color = radiance(ray, t);
  float peak = max(max(color.r, color.g), max(color.b, 0.8)), kept = 1.0 - 0.04 / (peak - 0.6);
  color = max(mix(vec3(kept), color * kept / peak, 1.0 / (1.0 + 0.2 * (peak - kept))), 0.0);
  return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 12.92 * color, lessThan(color, vec3(0.0031308)));
}
