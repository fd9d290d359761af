#include "shader/glsl/hooks/scene.glsl"

// What a march would find of a plane, in closed form.
vec4 meetPlane(Query query, vec3 normal, float offset) {
  float height = dot(query.ray.origin, normal) - offset, rise = dot(query.ray.direction, normal);
  if (query.kind == NORMAL) return height + query.width * (normal * CORNERS);
  if (query.kind == OCCLUSION) return height + rise * mix(vec4(query.ray.start), vec4(query.end), vec4(0, 1, 2, 3) / 3.0);
  if (query.kind == SHADOW) {
    float lowest = height + min(rise * min(query.end, PENUMBRA_REACH), rise * query.end);
#if AREA_LIGHTS
    if (query.end < rayEnd(query.ray.origin)) return vec4(lowest < 0.0 ? 0.0 : 1.0); // It may hang on the plane.
#endif
    return vec4(lowest / penumbraWidth(query, query.end));
  }
  float closing = query.ray.spread - rise;
  return vec4(height < query.ray.near ? 0.0 : closing > 0.0 ? (height - query.ray.near) / closing : NOTHING, vec3(NOTHING));
}
