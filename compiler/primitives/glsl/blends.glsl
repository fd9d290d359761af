float sminChamfer(float a, float b, float k) {
  return min(a, b) - 0.5 * max(k - abs(a - b), 0.0);
}

float sminQuadratic(float a, float b, float k) {
  float h = max(k - abs(a - b), 0.0);
  return min(a, b) - h * h * (0.25 / max(k, 1e-30));
}

float sminCubic(float a, float b, float k) {
  float h = max(k - abs(a - b), 0.0) / max(k, 1e-30);
  return min(a, b) - h * h * h * k / 6.0;
}

float sminQuartic(float a, float b, float k) {
  float h = max(k - abs(a - b), 0.0) / max(k, 1e-30);
  return min(a, b) - h * h * h * h * k / 8.0;
}

// A quarter circle of radius k, where the surfaces meet at a right angle.
float sminFillet(float a, float b, float k) {
  float h = max(k - abs(a - b), 0.0) / max(k, 1e-30);
  return min(a, b) - 0.5 * k * (1.0 + h - sqrt(1.0 + h * (2.0 - h)));
}

float sminExp(float a, float b, float k) {
  if (k <= 0.0) return min(a, b);
  return min(a, b) - k * log2(1.0 + exp2(-min(abs(a - b), 100.0 * k) / k));
}

// (a + b - sqrt((a - b)^2 + k^2)) / 2, arranged to keep its precision where one operand is far away.
float sminRoot(float a, float b, float k) {
  if (k <= 0.0) return min(a, b);
  float gap = min(abs(a - b) / k, 1e18);
  return min(a, b) - 0.5 * k / (sqrt(gap * gap + 1.0) + gap);
}

float sminStairs(float a, float b, float k, float steps) {
  if (abs(a - b) >= k) return min(a, b);
  float tread = k / max(floor(steps), 1.0);
  return 0.5 * (a + b - k - tread + abs(mod(a - b + k, 2.0 * tread) - tread));
}
