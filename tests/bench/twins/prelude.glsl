// A twin is this file, then NAME.glsl, then frame.glsl, which says what NAME.glsl has to define.
struct Stage { vec3 eye, target; float fov, far, fog, occlusionReach, penumbraReach; };
struct Sun { vec3 toward, color; float softness; };
struct Finish { vec3 color; float roughness, metallic; };

#define HEX(c) pow((vec3((c) >> 16, (c) >> 8 & 255, (c) & 255) / 255.0 + 0.055) / 1.055, vec3(2.4))
const float TAU = 6.2831853;
const vec2 NO_SPAN = vec2(1, -1);

float corner(vec2 q) { return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0); }
float corner(vec3 q) { return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0); }
float box(vec3 p, vec3 size, float rounding) { return corner(abs(p) - (size - rounding)) - rounding; }
float rect(vec2 p, vec2 size, float rounding) { return corner(abs(p) - (size - rounding)) - rounding; }
float rod(vec3 p, vec3 along) { return length(p - along * clamp(dot(p, along / dot(along, along)), 0.0, 1.0)); }
vec2 turned(vec2 p, float angle) { return cos(angle) * p + sin(angle) * vec2(-p.y, p.x); }

float blend(float a, float b, float k) {
  float overlap = max(k - abs(a - b), 0.0);
  return min(a, b) - overlap * overlap * (0.25 / k);
}

// Spans: where a ray enters and leaves a bound.
vec2 both(vec2 a, vec2 b) { return vec2(max(a.x, b.x), min(a.y, b.y)); }

vec2 boxSpan(vec3 o, vec3 d, vec3 size) {
  vec3 inverse = 1.0 / d, middle = -o * inverse, reach = size * abs(inverse), from = middle - reach, to = middle + reach;
  return vec2(max(from.x, max(from.y, from.z)), min(to.x, min(to.y, to.z)));
}

vec2 layerSpan(vec3 o, vec3 d, float low, float high) {
  vec2 ends = (vec2(low, high) - o.y) / d.y;
  return vec2(min(ends.x, ends.y), max(ends.x, ends.y));
}

vec2 ballSpan(vec3 o, vec3 d, float radius) {
  float middle = -dot(o, d), square = middle * middle - dot(o, o) + radius * radius;
  return square > 0.0 ? middle + vec2(-1, 1) * sqrt(square) : NO_SPAN;
}

vec2 pipeSpan(vec3 o, vec3 d, float radius) {
  float scale = 1.0 / max(dot(d.xz, d.xz), 1e-12), middle = -dot(o.xz, d.xz) * scale;
  float square = middle * middle - (dot(o.xz, o.xz) - radius * radius) * scale;
  return square > 0.0 ? middle + vec2(-1, 1) * sqrt(square) : NO_SPAN;
}

// The hash and the noise of docs/language.md, because the solid has to be the same.
uint hash(uint x) {
  x = (x ^ x >> 16) * 0x7feb352du;
  x = (x ^ x >> 15) * 0x846ca68bu;
  return x ^ x >> 16;
}

uint seeded(uint state, float seed) { return hash(state + 0x9e3779b9u + hash(seed == 0.0 ? 0u : floatBitsToUint(seed))); }
float chance(uint state, float seed) { return float(int(seeded(state, seed) >> 8)) / 16777216.0; }

// The hash's low bits go straight into the sign bits.
float ramp(uint key, vec3 offset) {
  vec3 v = uintBitsToFloat(floatBitsToUint(offset) ^ (uvec3(hash(key)) << uvec3(31, 30, 29) & 0x80000000u));
  return v.x + v.y + v.z;
}

vec4 ramps(uint key, vec3 f) {
  const uint X = 0x9e3779b1u, Y = 0x85ebca77u;
  return vec4(ramp(key, f), ramp(key + X, f - vec3(1, 0, 0)), ramp(key + Y, f - vec3(0, 1, 0)), ramp(key + X + Y, f - vec3(1, 1, 0)));
}

// Term i of `fbm(p)`, before the division by the sum of the weights.
float layer(vec3 p, int i) {
  p = p * float(1 << i) + vec3(0.3125, 0.59375, 0.4375);
  vec3 f = fract(p), w = f * f * f * (10.0 + f * (6.0 * f - 15.0));
  uvec3 keys = uvec3(ivec3(floor(p)) + 17 * i) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
  uint key = keys.x + keys.y + keys.z;
  vec4 face = mix(ramps(key, f), ramps(key + 0xc2b2ae3du, f - vec3(0, 0, 1)), w.z);
  vec2 edge = mix(face.xy, face.zw, w.y);
  return mix(edge.x, edge.y, w.x) * (1.0 / (1.5 * float(1 << i)));
}
