// A 2D scene's picture, in sRGB that is multiplied by its alpha.
#include "shader/glsl/hooks/flat.glsl"
#include "shader/glsl/layers.glsl"

#if HOST_CONTROLS
uniform vec3 viewOrbit;
#endif

vec4 opaque(vec3 color) { return vec4(toSrgb(KEEPS_RADIANCE ? max(color, 0.0) : clamp(color, 0.0, 1.0)), 1.0); }

vec4 sampleAt(vec2 place, float width) {
  vec3 p = vec3(place, 0.0), n = vec3(0.0, 0.0, 1.0);
  Surface s = surface(p, n, width * n);
  nearestEdge = min(nearestEdge, abs(s.d) / width);
  vec4 behind = TRANSPARENT ? vec4(0.0) : opaque(background(p, n, width * n));
  return mix(behind, opaque(s.color), clamp(s.alpha, 0.0, 1.0) * coverOf(s.d, width));
}

// One sample will do for a pixel, unless an edge crosses it. The rest lie on a Fibonacci lattice.
vec4 picture(vec2 fragCoord) {
  float pixel = max(VIEW.x / iResolution.x, VIEW.y / iResolution.y), count = max(float(SAMPLES), 1.0);
#if HOST_CONTROLS
  pixel *= exp2(-viewOrbit.z);
#endif
  vec2 centre = CENTRE + (fragCoord - 0.5 * iResolution.xy) * pixel;
  vec4 sum = vec4(0.0);
  for (int i = ZERO; i <= SAMPLES; i++) {
    float n = float(i) - 0.5 * (count + 1.0);
    vec2 offset = i == 0 ? vec2(0.0) : vec2(n / count, fract(0.61803399 * n + 0.5) - 0.5);
    vec4 color = sampleAt(centre + pixel * offset, i == 0 ? pixel : 0.8 * pixel / sqrt(count));
    if (i == 0 && nearestEdge > EDGE_REACH) return color;
    if (i > 0) sum += color;
  }
  return sum / count;
}
