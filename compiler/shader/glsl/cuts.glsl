#include "shader/glsl/hooks/subset.glsl"

// Where a cutter is flush with the solid their fields are level, and the cut falls to zero with nothing behind it. A ray
// passes there, and where the cutter ends too little past the face for a hit's tolerance.
float cutOut(float a, float b, Subset subset) {
  float d = max(a, -b), past = subset.reach > subset.near ? 0.0 : subset.near;
  return abs(a - b - past) < past + 0.02 * subset.near ? max(d, 1.1 * subset.reach) : d;
}

// The same in a space with `scale` units to one of the world's, for a cutter that rounding has moved by up to `slack`.
float cutOutWithin(float a, float b, Subset subset, float scale, float slack) {
  float d = max(a, -b), near = scale * subset.near, past = subset.reach > subset.near ? 0.0 : near;
  return abs(a - b - past) < past + 0.02 * near + sign(near) * slack ? max(d, 1.1 * scale * subset.reach) : d;
}
