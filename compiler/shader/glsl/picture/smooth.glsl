// Smooth edges, by more rays where a pixel differs from the others in its quad of two by two.
#include "shader/glsl/picture/camera.glsl"
#include "shader/glsl/hooks/view.glsl"

// A rotated grid. The first rays of a quad lie near its corners, so that few edges can cross it unseen.
vec2 rayOffset(int ray) { return (ray < 2 ? vec2(0.375, 0.125) : vec2(-0.125, 0.375)) * ((ray & 1) == 0 ? 1.0 : -1.0); }

// Against the means of a row and a column, since some drivers give the whole quad one derivative.
float contrastInQuad(vec4 color, vec2 outward) {
  if (KEEPS_RADIANCE) color.rgb = sqrt(min(abs(color.rgb), 2.0));
  vec4 most = max(abs(2.0 * color - dFdx(outward.x * color)), abs(2.0 * color - dFdy(outward.y * color)));
  return TRANSPARENT ? max(mostOf(most.rgb), most.a) : mostOf(most.rgb);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
#if ANIMATED
  animate();
#endif
  vec2 parity = 2.0 * mod(floor(fragCoord), 2.0) - 1.0, outward = 0.5 * parity * vec2(dFdx(parity.x), dFdy(parity.y));
  vec4 sum = vec4(0.0);
  int rays = 1;
  // It starts at a 0 that Direct3D cannot foresee, and has no `break`, which would turn its derivatives off there.
  for (int i = int(0.5 / iResolution.x); i < rays; i++) {
#if PLACES
    screenPlace = fragCoord, sampleNumber = float(i) + (REFINES ? framesAtRest : 0.0);
#endif
    vec2 offset = SMOOTH_EDGES ? outward * rayOffset(i) : vec2(0.0);
    if (REFINES && framesAtRest > 0.0) offset = evenPoint(framesAtRest) - 0.5;
    // This always holds, but spares a software renderer an idle last round.
    if (i < 4) {
      float t;
      vec3 color = render(cameraRay(fragCoord + offset), t);
      sum += vec4(color, opacity);
    }

    // The whole quad takes the first ray, so only its derivatives count.
    float contrast = contrastInQuad(sum, outward);
    vec4 offCentre = 0.214 * outward.x * dFdx(sum) + 0.1 * outward.y * dFdy(sum);
    if (i == 0 && SMOOTH_EDGES && !(REFINES && framesAtRest > 0.0)) {
      rays = contrast > 0.3 ? 4 : contrast > 0.06 ? 2 : 1;
      if (rays == 1) sum -= offCentre;
    }
  }
  fragColor = sum / float(rays);
}
