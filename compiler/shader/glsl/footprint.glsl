// What a pixel covers of a surface. `eye` points at the eye, and is as long as the pixel is wide.
#include "shader/glsl/basics.glsl"

struct Footprint { vec3 along, across; float taps; };

// It stops growing at a few of the pattern's coarsest features, whose mean is then the whole pattern's.
Footprint footprintOf(vec3 n, vec3 eye, float finest, float coarsest) {
  vec3 across = cross(n, eye), along = cross(across, n);
  float width = length(eye), stretched = min(width * width / max(abs(dot(n, eye)), 0.001 * width), 4.0 * coarsest);
  if (length(across) < 0.01 * width) across = about(n, vec3(1, 0, 0)), along = about(n, vec3(0, 1, 0));
  float taps = clamp(ceil(2.0 * stretched / finest), 1.0, 34.0);
  return Footprint(normalize(along) * stretched, normalize(across) * min(width, 2.0 * coarsest), taps);
}

vec3 alongPixel(vec3 n, vec3 eye) { return footprintOf(n, eye, 1.0, NOTHING).along; }
vec3 acrossPixel(vec3 n, vec3 eye) { return footprintOf(n, eye, 1.0, NOTHING).across; }

// The angle over which an image in the background is blurred.
float skyBlur = 0.0;

// Where to sample a pattern, to antialias it: a Fibonacci lattice over the pixel, warped into a tent filter.
vec3 tapOffset(Footprint pixel, int tap) {
  vec2 at = 2.0 * vec2((float(tap) + 0.5) / pixel.taps, fract(0.5 + 0.61803399 * (float(tap) - 0.5 * (pixel.taps - 1.0)))) - 1.0;
  at = sign(at) * (1.0 - sqrt(1.0 - abs(at)));
  return at.x * pixel.along + at.y * pixel.across;
}

// Heights are read a footprint apart, which smooths away bumps that are finer. The last is at the hit.
vec3 bumpOffset(vec3 n, vec3 eye, int i) {
  Footprint pixel = footprintOf(n, eye, 1.0, 3.0 * length(eye));
  return i == 0 ? pixel.along : i == 1 ? pixel.across : vec3(0.0);
}

vec3 bumped(vec3 n, vec3 eye, vec3 heights) {
  vec3 along = bumpOffset(n, eye, 0), across = bumpOffset(n, eye, 1), rises = finite(heights - heights.z) * length(eye);
  return normalize(n - rises.x * along / dot(along, along) - rises.y * across / dot(across, across));
}
