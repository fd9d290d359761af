#include "shader/glsl/picture/camera.glsl"
#include "shader/glsl/hooks/picture.glsl"
#include "shader/glsl/hooks/view.glsl"
#include "shader/glsl/paths/sampler.glsl"

// Adds one path to the mean. The first pixel's alpha counts the paths, and the others' tell what they were a view of.
void drawPicture(out vec4 fragColor, in vec2 fragCoord) {
#if ANIMATED
  animate();
#endif
  ivec2 pixel = ivec2(fragCoord), last = ivec2(iResolution.xy) - 1;
  float stamp = 1.0 + float(viewHash() >> 9u), t;
  float count = last == ivec2(0) || keptPicture(last).a == stamp ? keptPicture(ivec2(0)).a : 0.0;
  startPath(pixel, uint(count));
  vec2 place = vec2(pixel) + nextPair();
#if LENS
  lensPlace = nextPair();
  lensPlace = sqrt(lensPlace.x) * onCircle(lensPlace.y);
#endif
  vec3 color = render(cameraRay(place), t);
  fragColor = vec4(count > 0.0 ? mix(keptPicture(pixel).rgb, color, 1.0 / (count + 1.0)) : color, pixel == ivec2(0) ? count + 1.0 : stamp);
}
