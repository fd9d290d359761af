// The last pass, where a buffer holds the picture's radiance.
#include "shader/glsl/picture/bloom.glsl"
#include "shader/glsl/picture/develop.glsl"

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
#if ANIMATED
  animate();
#endif
#if PLACES
  screenPlace = fragCoord;
#endif
  vec3 color = keptPicture(ivec2(fragCoord)).rgb;
#if BLOOMS
  color += 0.5 * max(BLOOM, 0.0) * bloomAt(fragCoord);
#endif
#if LINEAR
  fragColor = vec4(color, 1.0);
#else
  fragColor = vec4(develop(color), 1.0);
#endif
}
