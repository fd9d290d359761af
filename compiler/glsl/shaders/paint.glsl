// A distance, and the material of the surface there.
struct Surface {
${SURFACE_FIELDS}
};

Surface mixSurfaces(Surface a, Surface b, float t, float d) {
  return Surface(d${MIXED_FIELDS});
}

Surface closest(Surface a, Surface b) {
  if (b.d < a.d) return b;
  return a;
}

Surface negated(Surface s) {
  s.d = -s.d;
  return s;
}

Surface morphSurfaces(Surface a, Surface b, float t) { return mixSurfaces(a, b, clamp(t, 0.0, 1.0), morph(a.d, b.d, t)); }
