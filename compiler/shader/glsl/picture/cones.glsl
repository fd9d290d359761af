#include "shader/glsl/picture/camera.glsl"
#include "shader/glsl/hooks/scene.glsl"

#if CONES
// How far a cone round all the rays of a tile gets before it comes near a shape.
vec4 coneAt(ivec2 tile) {
  if (any(greaterThanEqual(tile * TILE, ivec2(iResolution.xy)))) return vec4(0.0);
#if ANIMATED
  animate();
#endif
  const float pixels = 0.71 * float(SMOOTHS || ANTIALIAS > 1 ? TILE : TILE - 1), filled = 0.9;
  Ray ray = rayThrough((vec2(tile) + 0.5) * float(TILE));
  ray.near *= pixels / (0.08 * filled), ray.spread *= pixels / (0.08 * filled);
  Subset subset = allShapes();
  float end, part, lit;
  vec4 samples;
  trace(CROSSING, ray, NOTHING, filled, subset, end, part, lit, samples);
  return vec4(end, 0.0, 0.0, 0.0);
}
#endif
