#include "shader/glsl/hooks/scene.glsl"
#include "shader/glsl/relax.glsl"
#include "shader/glsl/steep.glsl"

// Lowers `found` along a span: to the distance of a CROSSING (sphere tracing, Hart), to a SHADOW's closest miss as a
// share of the penumbra (after Quilez), or to the field at four points for a NORMAL or an OCCLUSION.
vec4 march(Query query, vec2 span, vec4 found) {
  if (query.kind >= NORMAL && span.x <= span.y) span = vec2(0.0, NOTHING);
  vec3 corner = vec3(query.kind == NORMAL ? query.width : 0.0);
  float t = max(span.x, query.ray.start);
#if RELAXED
  Pace pace = Pace(0.0, 0.0, -1.0);
#endif
  int steps = query.kind == CROSSING ? STEPS : query.kind == SHADOW ? SHADOW_STEPS : 4;
  for (int i = ZERO; i < steps && t <= span.y; i++) {
    vec3 p = query.ray.origin + query.ray.direction * t + corner;
    float near = tolerance(query.ray, t), width = penumbraWidth(query, t);
#if AREA_LIGHTS
    width = min(width, query.width * max(1.5 * (query.end - t), 0.03 * t)); // Or a light would be shaded by what it hangs on.
#endif
#if SUBSETS
    query.subset.reach = query.kind == SHADOW ? found.x * width : query.kind == OCCLUSION ? t : near;
    query.subset.near = query.kind == NORMAL ? 0.0 : near;
#if CONES
    query.subset.girth = query.kind == CROSSING ? query.width * near : 0.0;
    if (query.subset.girth > 0.0) query.subset.near = 0.0;
#endif
#endif
#if STEEP
    float limit, d = steepField(query, p, limit);
#else
    float d = field(query, p);
#endif
    if (query.kind == CROSSING) {
#if CONES
      float girth = query.width * near; // of a cone, which fills that share of its tolerance
#if STEEP
      if (girth > 0.0) d = limit = safeStep(d, limit) - girth;
      if (i == 0 && d < 0.0 && t > span.x) { t = span.x; continue; } // The cone met noise that was steeper than usual.
#else
      d -= girth;
#endif
      near -= girth;
#endif
#if STEEP
      bool isNear = d < near;
      d = marchStep(d, limit, near, i);
#endif
#if RELAXED
      takeBackOvershoot(pace, t, d, near);
#endif
      // It stops just short, so that touching faces leave no seam.
#if STEEP
      if (isNear && d < near) { t = max(t + d - near, 0.0); break; }
#else
      if (d < near) { t = max(t + d - near, 0.0); break; }
#endif
#if RELAXED
      t += relaxedStride(pace, d, span.y - t);
#else
      t += d;
#endif
    } else if (query.kind == SHADOW) {
      found.x = min(found.x, d / width);
#if STEEP
      width *= clamp(limit / max(d, 1e-20), 0.15, 1.0); // A steep field crosses the penumbra that much sooner.
      d = safeStep(d, limit);
#endif
#if AREA_LIGHTS
      // These shadows are wide and end in mid-air, so long steps or a last one that fell short would show as rings.
      t = found.x > 0.05 && t < span.y ? min(t + max(d - 0.7 * width, 0.2 * width), span.y) : NOTHING;
#else
      t += found.x > 0.05 ? max(d - 0.1 * width, 0.3 * width) : NOTHING;
#endif
    } else {
      found = vec4(found.yzw, min(found.x, d));
      corner = vec3(-corner.y, corner.x, -corner.z);
      t += (query.end - query.ray.start) / 3.0;
    }
  }
  return query.kind == CROSSING && t <= span.y ? vec4(min(found.x, t), found.yzw) : found;
}
