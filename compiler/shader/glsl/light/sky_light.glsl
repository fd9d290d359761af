// What a background that changes gives a surface. look/ambient.cpp does the same for one that does not.
#include "shader/glsl/hooks/look.glsl"

mat4x3 skyTerms;
bool knowsSky = false;

// Half is read near the horizon, which stands for what the surroundings throw back, and below that it is taken for grey ground.
// The two brightest samples are read again and capped by the third, lest a small spot that they fall on flood the scene.
void sampleSky() {
  const int count = 64;
  vec3 peaks = vec3(0.0);
  ivec2 brightest = ivec2(0, 1);
  skyTerms = mat4x3(0.0), knowsSky = true;
  for (int k = ZERO; k < count + 2; k++) {
    int i = k < count ? k : k == count ? brightest.x : brightest.y;
    float y = 1.0 - (2.0 * float(i) + 1.0) / float(count);
    vec3 way = vec3(sqrt(1.0 - y * y) * onCircle(fract(0.61803399 * (float(i) + 0.5))), y).xzy;
    vec3 color = max(finite(background((i & 1) == 0 ? way : normalize(vec3(way.x, 0.04 * abs(y), way.z)))), 0.0);
    float peak = mostOf(color);
    if (k >= count) color = k > count && i == brightest.x ? vec3(0.0) : min(color, 1.5 * peaks.z) - color;
    else if (peak > peaks.x) peaks = vec3(peak, peaks.xy), brightest = ivec2(i, brightest.x);
    else if (peak > peaks.y) peaks.yz = vec2(peak, peaks.y), brightest.y = i;
    else peaks.z = max(peaks.z, peak);
    skyTerms += outerProduct(y < 0.0 ? vec3(0.2 * dot(color, vec3(0.21, 0.72, 0.07))) : color, vec4(2.0 * way, 1.0) * 0.6 / float(count));
  }
}

vec3 skyLight(vec3 n) {
  if (!knowsSky) sampleSky();
  return 0.02 + max(skyTerms * vec4(n, 1.0), 0.0);
}
