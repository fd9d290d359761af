#if RELAXED
float march${WHAT}(${ROW}vec3 origin, vec3 ray, float t, float end) {
  March m = marchOver(t, end);
  bool goesOn = t < end;
  for (int i = ZERO; i < STEPS && goesOn; i++) {
#if COUNTS_STEPS
    stepsTaken++;
#endif
    float d = ${FIELD}origin + ray * (m.t + m.stride));
    goesOn = advance(m, ${NEXT_STEP});
  }
  return m.hit;
}
#else
// Sphere tracing (Hart). It stops just short of the surface, so that touching faces leave no seam in the normal.
float march${WHAT}(${ROW}vec3 origin, vec3 ray, float t, float end) {
  for (int i = ZERO; i < STEPS && t < end; i++) {
#if COUNTS_STEPS
    stepsTaken++;
#endif
#if STEEP
    float d = marchStep(${FIELD}origin + ray * t), tolerance(t), i);
#else
    float d = ${FIELD}origin + ray * t);
#endif
    if (d < tolerance(t)) return max(t + d - tolerance(t), 0.0);
    t += d;
  }
  return t < end ? t : NOTHING;
}
#endif

// Lowers `light` to the ray's closest miss, as a share of the penumbra's width (after Quilez).
float penumbra${WHAT}(${ROW}vec3 origin, vec3 ray, float t, float end, float softness, float light) {
  for (int i = ZERO; i < SHADOW_STEPS && t < end && light > 0.05; i++) {
    float d = ${FIELD}origin + ray * t), width = penumbraWidth(t, softness);
    light = min(light, d / width);
    t += max(${SAFE_STEP} - 0.3 * width, 0.15 * width);
  }
  return light;
}
