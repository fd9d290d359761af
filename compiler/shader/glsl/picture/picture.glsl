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
  vec4 sum = vec4(0.0);
  for (int i = ZERO; i < ANTIALIAS * ANTIALIAS; i++) {
#if LENS
    sampleNumber = REFINES ? framesAtRest : 0.0; // Each pixel turns the same spiral.
    lensPlace = sqrt((float(i) + dither().y) / float(ANTIALIAS * ANTIALIAS)) * onCircle(0.61803399 * float(i) + dither().x);
#endif
#if PLACES
    sampleNumber = float(i) + (REFINES ? framesAtRest * float(ANTIALIAS * ANTIALIAS) : 0.0);
#endif
    vec3 color = render(cameraRay(fragCoord + (vec2(i % ANTIALIAS, i / ANTIALIAS) + 0.5) / float(ANTIALIAS) - 0.5), t);
    sum += vec4(color, opacity);
  }
  fragColor = sum / float(ANTIALIAS * ANTIALIAS);
#else
  vec3 color = render(cameraRay(fragCoord), t);
  fragColor = vec4(color, opacity);
#endif
}
