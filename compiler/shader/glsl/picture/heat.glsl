// Black through violet, red and yellow to white, doubling at even intervals up to `most`.
vec3 heat(float count, float most) {
  float x = clamp(log2(1.0 + count) / log2(most), 0.0, 1.0);
  x *= x;
  return vec3(smoothstep(0.0, 0.6, x), smoothstep(0.4, 0.9, x), 0.5 * sin(min(6.0 * x, 3.14)) + smoothstep(0.8, 1.0, x));
}
