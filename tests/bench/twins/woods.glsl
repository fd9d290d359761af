// The hills are marched alone, and are too gentle to shade themselves. Rays then walk the grid of firs, and
// the height under a fir is worked out only if the ray passes over its crown.
#define CELL 2.0
#define HILLS
const Stage STAGE = Stage(vec3(7, 5, 11), vec3(0, 0.5, 0), 38.0, 140.0, 0.025, 0.49, 4.9);
const Sun SUNS[1] = Sun[](Sun(normalize(vec3(-0.7, 0.7, 0.3)), 1.3 * HEX(0xfff0d8), 0.06));
const int BOUNCES = 0;
// No fir stands more than HEADROOM above the ground near it.
const float TOP = 3.1, HEADROOM = 2.0, STRIDE = 1.0;

float broad(vec2 at) { return 4.0 / 3.0 * (layer(vec3(0.12 * at, 0), 0) + layer(vec3(0.12 * at, 0), 1)); }
float fine(vec2 at) { return 4.0 / 3.0 * (layer(vec3(0.12 * at, 0), 2) + layer(vec3(0.12 * at, 0), 3)); }
float height(vec2 at) { return broad(at) + fine(at); }

// Steps as if the ground ahead rose no faster than these hills do, and ends with a secant.
vec2 meetGround(vec3 o, vec3 d, float spread) {
  if (d.y >= 0.0) return vec2(STAGE.far);
  float first = (TOP - o.y) / d.y, t = (1.3 - o.y) / d.y, closing = 0.25 - d.y, lastT = t, lastGap = 0.0;
  for (int i = 0; i < 100 && t < STAGE.far; i++) {
    vec3 p = o + d * t;
    float gap = p.y - broad(p.xz);
    if (gap < 0.45) gap -= fine(p.xz);
    if (gap < 0.01 + 3.0 * spread * t) {
      t += gap / (i == 0 ? closing : max((lastGap - gap) / (t - lastT), 0.1));
      break;
    }
    lastT = t, lastGap = gap;
    t += gap / closing;
  }
  return vec2(first, t);
}

vec3 groundNormal(vec3 p) {
  const float STEP = 0.01;
  float here = height(p.xz);
  return normalize(vec3(here - height(p.xz + vec2(STEP, 0)), STEP, here - height(p.xz + vec2(0, STEP))));
}

uint seed;
vec3 root;
float size;

void enter(vec2 cell) {
  seed = seeded(seeded(seeded(0u, cell.x), 0.0), cell.y);
  root.xz = CELL * cell + 0.8 * (vec2(chance(seed, 1.0), chance(seed, 2.0)) - 0.5);
  size = 0.7 + 0.5 * chance(seed, 3.0);
}

vec2 bounds(vec3 o, vec3 d, float pad) {
  vec2 span = pipeSpan(o - vec3(root.x, 0, root.z), d, 0.4 * size + pad);
  if (span.x >= span.y || span.y < 0.0) return NO_SPAN;
  root.y = height(root.xz);
  return both(span, layerSpan(o, d, root.y - 0.2 * size - pad, root.y + 1.5 * size + pad));
}

float groundGap(vec3 p) { return p.y - root.y; }

// The trunk and the needles.
vec2 parts(vec3 p) {
  p = (p - root) / size;
  vec2 q = vec2(length(p.xz), p.y), rim = q - vec2(0.4, 0.3);
  const vec2 SIDE = vec2(-0.4, 1.2);
  vec2 side = rim - SIDE * clamp(dot(rim, SIDE) / 1.6, 0.0, 1.0), base = vec2(max(rim.x, 0.0), rim.y);
  float needles = sqrt(min(dot(side, side), dot(base, base)));
  return size * vec2(max(q.x - 0.06, abs(q.y - 0.1) - 0.3), rim.y > 0.0 && 3.0 * rim.x + rim.y < 0.0 ? -needles : needles);
}

float solid(vec3 p) {
  vec2 d = parts(p);
  return min(d.x, d.y);
}

Finish finish(vec3 p, vec3 n, bool ground) {
  if (ground) return Finish(HEX(0x93a559), 1.0, 0.0);
  vec2 d = parts(p);
  return Finish(d.x < d.y ? HEX(0x6b4a2f) : mix(HEX(0x24572f), HEX(0x5c8a3a), chance(seed, 4.0)), 0.45, 0.0);
}
