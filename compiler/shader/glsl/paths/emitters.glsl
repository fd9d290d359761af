// Aiming at lights. The emitters are the suns and lamps, and then the pieces of the shapes that shine.
#include "shader/glsl/light/glows.glsl"

Light emitterAt(int i, vec3 p) {
#if GLOWS
  if (i >= LIGHTS) return pieceLight(i - LIGHTS, p);
#endif
  return lightAt(i, p, vec3(0.0));
}

float sineOf(Light light) { return clamp(0.5 * light.softness, 1e-4, 1.0); }

// A guess at its share of the light on a surface, or in the air if n is zero.
float weightOf(Light light, vec3 n) {
  return max(brightness(light.color), 0.0) * (n == vec3(0.0) ? 1.0 : clamp(dot(n, light.toward) + sineOf(light), 0.0, 1.0));
}

// A ball fills the directions whose cosine is within this of 1.
float capOf(float sine) { return sine < 1.0 ? sine * sine / (1.0 + sqrt(1.0 - sine * sine)) : 2.0; }
float capDensity(vec3 axis, float cap, vec3 way) { return dot(way - axis, way - axis) <= 2.0001 * cap ? 0.15915494 / cap : 0.0; }
vec3 radianceOf(Light light) { return light.color / (sineOf(light) * sineOf(light)); }

vec3 withinCap(vec3 axis, float cap, vec2 chance) {
  float drop = cap * chance.x;
  return about(axis, vec3(sqrt(drop * (2.0 - drop)) * onCircle(chance.y), 1.0 - drop));
}

// Picks one by its weight, in one pass. `total` is the sum of the weights.
int pickEmitter(vec3 p, vec3 n, float chance, out float total) {
  int picked = 0;
  total = 1e-30;
#if GLOWS
  for (int i = ZERO; i < LIGHTS + PIECES; i++) {
#else
  for (int i = ZERO; i < LIGHTS; i++) {
#endif
    float weight = weightOf(emitterAt(i, p), n), share = weight / (total += weight);
    if (chance < share) picked = i;
    chance = min(chance < share ? chance / share : (chance - share) / (1.0 - share), 0.9999999);
  }
  return picked;
}

// Rays are drawn at a piece where it is a ball, and then stretched back.
vec3 towardPiece(int k, vec3 p, vec2 chance) {
  Piece piece = pieceAt(k);
  vec3 offset = (piece.centre - p) * piece.shape + 1e-6;
  return normalize(withinCap(normalize(offset), capOf(1.0 / length(offset)), chance) * inverse(piece.shape));
}

// How likely a ray at the shining shapes is to go this way.
float shapesDensity(vec3 p, vec3 n, vec3 way, float total) {
  float density = 0.0;
#if GLOWS
  for (int k = ZERO; k < PIECES; k++) {
    Piece piece = pieceAt(k);
    vec3 offset = (piece.centre - p) * piece.shape + 1e-6, stretched = way * piece.shape;
    float stretch = length(stretched), own = capDensity(normalize(offset), capOf(1.0 / length(offset)), stretched / stretch);
    if (own > 0.0) density += weightOf(pieceLight(k, p), n) * own * abs(determinant(piece.shape)) / (stretch * stretch * stretch);
  }
#endif
  return density / total;
}

// The share of a sample that its own way of sampling takes (Veach's power heuristic).
float shareOf(float own, float other) { return own == NOTHING ? 1.0 : own * own / max(own * own + other * other, 1e-30); }
