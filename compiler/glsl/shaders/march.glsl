// Sphere tracing (Hart). It stops just short of the surface, so that touching faces leave no seam in the normal.
float march${WHAT}(${ROW}vec3 origin, vec3 ray, float t, float end) {
  for (int i = ZERO; i < STEPS && t < end; i++) {
#if COUNTS_STEPS
    stepsTaken++;
#endif
#if STEEP
    float d = safeStep(${FIELD}origin + ray * t));
#else
    float d = ${FIELD}origin + ray * t);
#endif
    if (d < tolerance(t)) return max(t + d - tolerance(t), 0.0);
    t += d;
  }
  return t < end ? t : NOTHING;
}

// Lowers `light` to the ray's closest miss, as a share of the penumbra's width (after Quilez).
float penumbra${WHAT}(${ROW}vec3 origin, vec3 ray, float t, float end, float softness, float light) {
  for (int i = ZERO; i < SHADOW_STEPS && t < end && light > 0.05; i++) {
    float d = ${FIELD}origin + ray * t), width = penumbraWidth(t, softness);
    light = min(light, d / width);
#if STEEP
    d = safeStep(d);
#endif
    t += max(max(d - width, 0.5 * d), 0.1 * width);
  }
  return light;
}
