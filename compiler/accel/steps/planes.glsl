#include "shader/glsl/hooks/scene.glsl"

// How far a ray goes to a plane, which is a normal and an offset.
float planeCrossing(Ray ray, vec4 plane) {
  float height = dot(ray.origin, plane.xyz) - plane.w, closing = ray.spread - dot(ray.direction, plane.xyz);
  return height < ray.near ? 0.0 : closing > 0.0 ? (height - ray.near) / closing : NOTHING;
}

float planeShadow(vec3 p, vec3 toward, float end, float softness, vec4 plane) {
  float rise = dot(toward, plane.xyz), reach = min(end, PENUMBRA_REACH);
  float lowest = dot(p, plane.xyz) - plane.w + min(rise * reach, rise * end);
#if AREA_LIGHTS
  if (end < rayEnd(p)) return lowest < 0.0 ? 0.0 : 1.0; // The light may hang on the plane.
#endif
  return lowest / (softness * reach);
}

// A plane's field at p plus each of four offsets.
vec4 planeSamples(vec3 p, mat4x3 offsets, vec4 plane) { return dot(p, plane.xyz) - plane.w + plane.xyz * offsets; }

// What a march would find of a plane, in closed form.
void meetPlane(int kind, Ray ray, float width, vec4 plane, inout float end, inout float lit, inout vec4 samples) {
  if (HAS_WALLS && dot(ray.origin, plane.xyz) < plane.w - 0.02 * SIZE) return; // A drag can go behind a wall.
  if (kind == CROSSING) end = min(end, planeCrossing(ray, plane));
  else if (kind == SHADOW) lit = min(lit, planeShadow(ray.origin, ray.direction, end, width, plane));
  else if (kind == NORMAL) samples = min(samples, planeSamples(ray.origin, width * CORNERS, plane));
  else samples = min(samples, planeSamples(ray.origin, outerProduct(ray.direction, ray.start + (end - ray.start) * vec4(0, 1, 2, 3) / 3.0), plane));
}
