#include "shader/glsl/basics.glsl"

vec2 onCircle(float turns) { return vec2(cos(6.2831853 * turns), sin(6.2831853 * turns)); }

// Points that spread evenly over the unit square, however many are taken (Roberts).
vec2 evenPoint(float number) { return fract(0.5 + number * vec2(0.75487767, 0.56984029)); }

// The pixel that is being drawn, and which of its samples.
vec2 screenPlace;
float sampleNumber;

// Two numbers from 0 to 1 that differ from those of the neighbours (after Jimenez, and Roberts).
vec2 dither() {
  vec2 at = floor(screenPlace);
  vec2 own = vec2(52.9829189 * fract(dot(at, vec2(0.06711056, 0.00583715))), dot(at, vec2(0.75487767, 0.56984029)));
  return fract(own + sampleNumber * vec2(0.61803399, 0.75487767));
}
