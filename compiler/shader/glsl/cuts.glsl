#include "shader/glsl/hooks/subset.glsl"

// max(a, -b), in a space with `scale` units to one of the world's. Where the two are level the cutter is flush with the
// solid, and the field falls to zero with nothing behind it. A ray passes there.
float cutOutWithin(float a, float b, Subset subset, float scale, float slack) {
  float near = scale * subset.near, d = max(a, -b);
  return abs(a - b - near) < 1.02 * near + sign(near) * slack ? max(d, 1.1 * scale * subset.reach) : d;
}

// max(a, -b), with no skin where the cutter is flush with the solid.
float cutOut(float a, float b, Subset subset) {
  float d = max(a, -b);
  return abs(a - b - subset.near) < 1.02 * subset.near ? max(d, 1.1 * subset.reach) : d;
}
