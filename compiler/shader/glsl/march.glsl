#include "shader/glsl/hooks/scene.glsl"
#include "shader/glsl/relax.glsl"
#include "shader/glsl/steep.glsl"

// The one loop over the field. Within `span`, it lowers `end` to the first CROSSING (sphere tracing, Hart), `lit` to a SHADOW's
// closest miss as a share of the penumbra (after Quilez), or `samples` to the field at four points for a NORMAL or an OCCLUSION.
void march(int kind, Ray ray, vec2 span, float width, Subset subset, inout float end, inout float lit, inout vec4 samples) {
  vec3 corner = vec3(kind == NORMAL ? width : 0.0);
  float t = kind >= NORMAL ? end : max(span.x, ray.start);
  subset.last = kind >= NORMAL ? 0.0 : t, subset.flare = kind == SHADOW ? width : 0.0;
#if RELAXED
  Pace pace = Pace(0.0, 0.0, -1.0);
#endif
  int steps = kind == CROSSING ? STEPS : kind == SHADOW ? SHADOW_STEPS : 4;
  if ((kind >= NORMAL ? span.x : t) <= span.y) {
    for (int i = ZERO; i < steps && (kind >= NORMAL || t <= span.y); i++) {
      vec3 p = ray.origin + ray.direction * t + corner;
      float near = ray.near + ray.spread * t, penumbra = width * min(t, PENUMBRA_REACH);
#if AREA_LIGHTS
      penumbra = min(penumbra, width * max(1.5 * (end - t), 0.03 * t)); // Narrower near the light, or its fitting would shade it.
#endif
      subset.reach = kind == SHADOW ? lit * penumbra : kind == OCCLUSION ? t : near;
      subset.near = kind == NORMAL ? 0.0 : near;
#if CONES
      subset.girth = kind == CROSSING ? width * near : 0.0;
      if (subset.girth > 0.0) subset.near = 0.0;
#endif
#if STEEP
      float limit, d = steepField(p, subset, limit);
#else
      float d = field(p, subset);
#endif
      if (kind < NORMAL) subset.last = d;
      if (kind == CROSSING) {
#if CONES
#if STEEP
        if (subset.girth > 0.0) limit = safeStep(d, limit) - subset.girth, d = limit;
        // The cone met noise that was steeper than usual.
        if (i == 0 && d < 0.0 && t > span.x) { t = span.x; continue; }
#else
        d -= subset.girth;
#endif
        near -= subset.girth;
#endif
#if STEEP
        bool isNear = d < near;
        d = marchStep(d, limit, near, i);
#endif
#if RELAXED
        takeBackOvershoot(pace, t, d, near);
#endif
#if STEEP
        if (isNear && d < near) {
#else
        if (d < near) {
#endif
          t = max(t + d - near, 0.0); // just short, so that touching faces leave no seam
          break;
        }
#if RELAXED
        t += relaxedStride(pace, d, span.y - t);
#else
        t += d;
#endif
      } else if (kind == SHADOW) {
        lit = min(lit, d / penumbra);
#if STEEP
        penumbra *= clamp(limit / max(d, 1e-20), 0.15, 1.0); // A steep field crosses it that much sooner.
        d = safeStep(d, limit);
#endif
#if AREA_LIGHTS
        // These shadows are wide and end in mid-air, so long steps or a last one that fell short would show as rings.
        t = lit > 0.05 && t < span.y ? min(t + max(d - 0.7 * penumbra, 0.2 * penumbra), span.y) : NOTHING;
#else
        t += lit > 0.05 ? max(d - 0.1 * penumbra, 0.3 * penumbra) : NOTHING;
#endif
      } else if (kind == NORMAL) {
        samples = vec4(samples.yzw, min(samples.x, d));
        corner = vec3(-corner.y, corner.x, -corner.z);
      } else {
        samples = min(samples, mix(samples, vec4(d), equal(ivec4(i), ivec4(3, 2, 1, 0))));
#if STEEP
        d = safeStep(d, limit);
#endif
        if (d > 0.998 * t) break; // An empty ball holds the lower samples.
        t -= (end - ray.start) / 3.0;
      }
    }
  }
  if (kind == CROSSING && t <= span.y) end = min(end, t);
}
