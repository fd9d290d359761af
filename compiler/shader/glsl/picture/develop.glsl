// The steps from radiance to the screen. The generator strings together those that a scene asks for.
#include "shader/glsl/ray.glsl"
#include "shader/glsl/srgb.glsl"

float vignetteAt(vec2 place) { return 1.0 - clamp(VIGNETTE, 0.0, 1.0) * smoothstep(0.3, 1.45, length(2.0 * place / iResolution.xy - 1.0)); }

// Leaves ordinary colours alone, and rolls bright ones off towards white. Mixing their roots keeps the hue.
vec3 rollOff(vec3 color) {
  float peak = max(max(color.r, color.g), max(color.b, 0.8)), kept = 1.0 - 0.04 / (peak - 0.6);
  vec3 root = mix(vec3(1.0), sqrt(max(color, 0.0) / peak), 1.0 / (1.0 + 0.25 * (peak - kept)));
  return kept * root * root;
}

// Sobotka's AgX, by Wrensch's fit of its curve.
vec3 agx(vec3 color) {
  const mat3 inset = mat3(0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224, 0.079166, 0.879143);
  vec3 x = clamp((log2(max(inset * color, 1e-10)) + 12.47393) / 16.5, 0.0, 1.0);
  x = -0.00232 + x * (0.1191 + x * (0.4298 + x * (-6.868 + x * (31.96 + x * (-40.14 + x * 15.5)))));
  return pow(max(inverse(inset) * x, 0.0), vec3(2.2));
}

// A glow over nothing must cover some of it, or it could not show.
float opacityWithGlow(vec3 color, float own) { return clamp(max(own, mostOf(color)), 0.0, 1.0); }
