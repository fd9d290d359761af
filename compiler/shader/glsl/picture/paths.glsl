#include "shader/glsl/light/styles.glsl"
#include "shader/glsl/picture/camera.glsl"
#include "shader/glsl/hooks/picture.glsl"
#include "shader/glsl/hooks/view.glsl"
#include "shader/glsl/picture/tally.glsl"
#include "shader/glsl/picture/unlit.glsl"

// Adds one path to the mean.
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
  Ray ray = cameraRay(place);
  if (DENOISES || PANORAMA) sampleNumber = count;
  vec3 color = render(ray, t);
  vec4 drawn = vec4(color, UNLIT && !TRANSPARENT ? min(unlitShare, 1.0) : opacity);
  if (DENOISES) {
    vec3 side = normalize(cross(ray.direction, CAMERA_UP) + 1e-6);
    vec2 normal = seenNormal * mat2x3(side, cross(side, ray.direction));
    fragColor = texelOfTally(withPath(tallyAt(pixel), count, drawn, seenAlbedo, normal));
  } else {
    fragColor = count > 0.0 ? mix(keptPicture(pixel), drawn, 1.0 / (count + 1.0)) : drawn;
  }
  if (PACKS_UNLIT) fragColor.rgb = withUnlit(fragColor.rgb, mix(keptUnlit(pixel), drawnUnlit(), 1.0 / (count + 1.0)), nextRandom());
  if (pixel == last) fragColor.a = stamp;
  if (pixel == ivec2(0)) fragColor.a = count + 1.0;
}
