// pow, also for a negative base and a whole exponent.
float power(float x, float y) { return y == 0.0 ? 1.0 : pow(abs(x), y) * (x < 0.0 && mod(y, 2.0) == 1.0 ? -1.0 : 1.0); }

float angleOf(float y, float x) { return x == 0.0 && y == 0.0 ? 0.0 : atan(y, x); }

// GPUs divide roughly, so their mod(7.0, 7.0) can be 7.0.
float modulo(float x, float y) {
  float rest = x - y * floor(x / y);
  rest += rest * y < 0.0 ? y : 0.0;
  return abs(rest) >= abs(y) ? rest - y : rest;
}

// smoothstep, also with its edges reversed.
float smoothRamp(float from, float to, float x) { return smoothstep(0.0, 1.0, (x - from) / (to == from ? 1e-30 : to - from)); }

// Drivers take seconds to compile hundreds of their own sines in a row. This is within 1e-6 of them.
float sineOfTurns(float x) {
  x -= floor(x + 0.5);
  x = 4.0 * max(min(x, 0.5 - x), -0.5 - x);
  float y = x * x;
  return x * (1.5707963 + y * (-0.64596336 + y * (0.07968848 + y * (-0.00467223 + y * 0.00015082))));
}

float sine(float x) { return sineOfTurns(0.15915494 * x); }
float cosine(float x) { return sineOfTurns(0.15915494 * x + 0.25); }
