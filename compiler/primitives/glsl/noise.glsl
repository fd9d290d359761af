// Chris Wellons's lowbias32. All noise and randomness rests on it.
uint hashBits(uint x) {
  x = (x ^ (x >> 16u)) * 0x7feb352du;
  x = (x ^ (x >> 15u)) * 0x846ca68bu;
  return x ^ (x >> 16u);
}

uint hashSeed(uint state, float seed) {
  uint bits = floatBitsToUint(seed);
  return hashBits(state + 0x9e3779b9u + hashBits(bits == 0x80000000u ? 0u : bits));
}

float hashToUnit(uint state) {
  return float(state >> 8u) / 16777216.0;
}

// -1 if the top bit is set, and else 1.
float signFrom(uint bits) {
  return uintBitsToFloat((bits & 0x80000000u) | 0x3f800000u);
}

// Three bits of the corner's hash pick a diagonal gradient. Browsers would turn `?:` into branches here.
float noiseCorner(uint key, float x, float y, float z) {
  uint h = hashBits(key);
  return x * signFrom(h << 31u) + y * signFrom(h << 30u) + z * signFrom(h << 29u);
}

// Perlin's gradient noise in [-1, 1]. The lattice is shifted so that whole coordinates do not give zero.
// It is read at `whole + p`, where `whole` holds whole numbers, so that a large offset costs p no digits.
float noiseFrom(vec3 whole, vec3 p) {
  vec3 q = p + vec3(0.3125, 0.59375, 0.4375), cell = whole + floor(q), f = q - floor(q), g = f - 1.0;
  vec3 w = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
  uint x = 0x9e3779b1u, y = 0x85ebca77u, z = 0xc2b2ae3du;
  uint a = uint(int(cell.x)) * x + uint(int(cell.y)) * y + uint(int(cell.z)) * z, b = a + z;
  float a0 = mix(noiseCorner(a, f.x, f.y, f.z), noiseCorner(a + x, g.x, f.y, f.z), w.x);
  float a1 = mix(noiseCorner(a + y, f.x, g.y, f.z), noiseCorner(a + x + y, g.x, g.y, f.z), w.x);
  float b0 = mix(noiseCorner(b, f.x, f.y, g.z), noiseCorner(b + x, g.x, f.y, g.z), w.x);
  float b1 = mix(noiseCorner(b + y, f.x, g.y, g.z), noiseCorner(b + x + y, g.x, g.y, g.z), w.x);
  return mix(mix(a0, a1, w.y), mix(b0, b1, w.y), w.z) / 1.5;
}

float noise(vec3 p) {
  return noiseFrom(vec3(0.0), p);
}

// Worley's cells: the distances to the two nearest points, and the nearest one's seed. With `deep` at 0 they lie in a plane.
// No point that is not visited is nearer than 1.1, so the distances stop there.
vec3 voronoi(vec3 p, int deep) {
  vec3 home = floor(p), found = vec3(1.1, 1.1, 0.0);
  float least = 9.0;
  for (int i = -9 * deep; i < 9 + 9 * deep; i++) {
    int n = i + 9;
    vec3 cell = home + vec3(float(n % 3 - 1), float(n / 3 % 3 - 1), float(n / 9 - 1));
    uint h = hashBits(uint(int(cell.x)) * 0x9e3779b1u + uint(int(cell.y)) * 0x85ebca77u + uint(int(cell.z)) * 0xc2b2ae3du + 1u);
    vec3 away = cell - p + 0.1 + vec3(float(h & 1023u), float((h >> 10u) & 1023u), float((h >> 20u) & 1023u)) * (0.8 / 1023.0);
    float d = length(vec3(away.x, away.y, away.z * float(deep)));
    found = vec3(min(found.x, d), min(found.y, max(found.x, d)), d < least ? hashToUnit(hashBits(h)) : found.z);
    least = min(least, d);
  }
  return found;
}
