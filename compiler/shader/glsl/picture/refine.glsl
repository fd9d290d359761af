#include "shader/glsl/picture/unlit.glsl"
#include "shader/glsl/hooks/settings.glsl"
#include "primitives/glsl/noise.glsl"

// While the view rests, every other frame adds a ray to each pixel's mean. Those between draw the pixel afresh, and start it
// again if it has changed, as after an edit. Alpha holds the count, and hashes of the view and of the fresh colour.
void drawPicture(out vec4 fragColor, in vec2 fragCoord) {
  vec4 kept = keptPicture(ivec2(fragCoord));
  uint held = uint(kept.a), view = viewHash() >> 23u, count = (held >> 6u & 511u) == view ? held & 63u : 0u;
  bool adds = (iFrame & 1) == 1 && count > 0u && count < 63u;
  framesAtRest = adds ? float(count) : 0.0;
  vec4 drawn;
  drawFrame(drawn, fragCoord);
  uint fresh = adds ? held >> 15u : hashSeed(0u, dot(drawn.rgb, vec3(0.29, 0.53, 0.17))) >> 23u;
  if (fresh != held >> 15u) count = 0u;
  float weight = adds ? 1.0 / float(count + 2u) : 0.0;
  vec3 color = count == 0u ? drawn.rgb : mix(kept.rgb, drawn.rgb, weight);
  if (PACKS_UNLIT) color = withUnlit(color, mix(keptUnlit(ivec2(fragCoord)), drawnUnlit(), count == 0u ? 1.0 : weight), 0.5);
  fragColor = vec4(color, fresh << 15u | view << 6u | (adds ? count + 1u : max(count, 1u)));
}
