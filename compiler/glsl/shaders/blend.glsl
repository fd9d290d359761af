float smax${KIND}(float a, float b, float k${STEPS_PARAMETER}) { return -smin${KIND}(-a, -b, k${STEPS}); }

#if PAINTED
Surface blend${KIND}(Surface a, Surface b, float k${STEPS_PARAMETER}) {
  float gap = min(abs(a.d - b.d) / max(k, 1e-15), 1e4), share = ${SHARE};
  return mixSurfaces(a, b, b.d < a.d ? 1.0 - share : share, smin${KIND}(a.d, b.d, k${STEPS}));
}
#endif
