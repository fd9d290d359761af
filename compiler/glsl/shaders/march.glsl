#if RELAXED
// Sphere tracing that strides further where the field has been falling slowly (auto-relaxation, Ban and Valasek).
// A stride counts only if the empty spheres at its two ends overlap, so nothing is stepped over.
float march${WHAT}(${ROW}vec3 origin, vec3 ray, float t, float end) {
  float clear = 0.0, stride = 0.0, trend = -1.0;
  for (int i = ZERO; i < STEPS && t + clear < end; i++) {
#if COUNTS_STEPS
    stepsTaken++;
#endif
#if STEEP
    float d = safeStep(${FIELD}origin + ray * (t + stride)));
#else
    float d = ${FIELD}origin + ray * (t + stride));
#endif
    bool counts = stride <= clear + max(d, 0.0);
    trend = counts && stride > 0.0 ? mix(trend, clamp((d - clear) / stride, -1.0, 0.3), 0.4) : -1.0;
    t += counts ? stride : 0.0;
    clear = counts ? d : clear;
    if (clear < tolerance(t)) return max(t + clear - tolerance(t), 0.0);
    stride = min(2.0 * clear / (1.0 - trend), max(end - t, clear));
  }
  return t + clear < end ? t : NOTHING;
}
#else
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
#endif

// Lowers `light` to the ray's closest miss, as a share of the penumbra's width (after Quilez).
float penumbra${WHAT}(${ROW}vec3 origin, vec3 ray, float t, float end, float softness, float light) {
  for (int i = ZERO; i < SHADOW_STEPS && t < end && light > 0.05; i++) {
    float d = ${FIELD}origin + ray * t), width = penumbraWidth(t, softness);
    light = min(light, d / width);
#if STEEP
    d = safeStep(d);
#endif
    t += max(d - 0.3 * width, 0.15 * width);
  }
  return light;
}
