#include "shader/glsl/picture/camera.glsl"
#include "shader/glsl/hooks/view.glsl"

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
#if ANIMATED
  animate();
#endif
#if PLACES
  screenPlace = fragCoord, sampleNumber = 0.0;
#endif
  float t;
#if SAMPLED
  vec3 color = vec3(0.0);
  for (int i = ZERO; i < ANTIALIAS * ANTIALIAS; i++) {
#if LENS
    sampleNumber = 0.0; // Each pixel turns the same spiral.
    lensPlace = sqrt((float(i) + dither().y) / float(ANTIALIAS * ANTIALIAS)) * onCircle(0.61803399 * float(i) + dither().x);
#endif
#if PLACES
    sampleNumber = float(i);
#endif
    color += render(cameraRay(fragCoord + (vec2(i % ANTIALIAS, i / ANTIALIAS) + 0.5) / float(ANTIALIAS) - 0.5), t);
  }
  fragColor = vec4(color / float(ANTIALIAS * ANTIALIAS), 1.0);
#else
  fragColor = vec4(render(cameraRay(fragCoord), t), 1.0);
#endif
}
