// For over-relaxed sphere tracing. The space round the last sample is empty for `clear`, and the next one is `stride` further on.
struct Pace { float clear, stride, trend; };

// A stride counts only if the empty spheres at its two ends overlap, so nothing is stepped over.
// One that ends inside a solid is taken again, as far as the secant's zero.
void takeBackOvershoot(inout Pace pace, inout float t, inout float d, float near) {
  bool counts = pace.stride <= (d > -near ? pace.clear + max(d, 0.0) : 0.0);
  float slope = clamp((d - pace.clear) / max(pace.stride, 1e-30), -1.0, 0.3);
  pace.trend = counts && pace.stride > 0.0 ? mix(pace.trend, slope, 0.4) : -1.0;
  t -= counts ? 0.0 : pace.stride;
  d = counts ? d : pace.clear * min(pace.stride / (pace.clear - min(d, 0.0)), 1.0);
}

// Strides further where the field has been falling slowly (auto-relaxation, Ban and Valasek).
float relaxedStride(inout Pace pace, float d, float left) {
  pace.clear = d;
  pace.stride = max(min(2.0 * d / (1.0 - pace.trend), 0.999 * left), d);
  return pace.stride;
}
