// Each light, and the ball round each piece of a shining shape, is a cone of directions to aim at.
#include "shader/glsl/light/glows.glsl"

// `cap` is 1 less the cosine of its half angle, and `weight` a guess at its share of the light.
struct Cone { vec3 toward, radiance; float range, cap, weight; };

Cone coneOf(int i, vec3 p, vec3 n) {
  Light light = lightAt(i, p, n);
#if GLOWS
  if (i >= LIGHTS) light = pieceLight(i - LIGHTS, p);
#endif
  float sine = clamp(0.5 * light.softness, 1e-4, 1.0), cap = sine < 1.0 ? sine * sine / (1.0 + sqrt(1.0 - sine * sine)) : 2.0;
  float facing = n == vec3(0.0) ? 1.0 : clamp(dot(n, light.toward) + sine, 0.0, 1.0);
  return Cone(light.toward, light.color / (sine * sine), light.range, cap, max(brightness(light.color), 0.0) * facing);
}

bool holds(Cone cone, vec3 way) { return dot(way - cone.toward, way - cone.toward) <= 2.0 * cone.cap; }
float densityOf(Cone cone, float total) { return cone.weight / (total * 6.2831853 * cone.cap); }

vec3 withinCap(vec3 axis, float cap, vec2 chance) {
  float drop = cap * chance.x;
  return about(axis, vec3(sqrt(drop * (2.0 - drop)) * onCircle(chance.y), 1.0 - drop));
}

// Picks one by its weight, in one pass. `total` is the sum of the weights.
Cone pickCone(vec3 p, vec3 n, float chance, out float total, out bool isShape) {
  Cone picked = Cone(vec3(0.0, 1.0, 0.0), vec3(0.0), 0.0, 1.0, 0.0);
  total = 1e-30, isShape = false;
#if GLOWS
  for (int i = ZERO; i < LIGHTS + PIECES; i++) {
#else
  for (int i = ZERO; i < LIGHTS; i++) {
#endif
    Cone cone = coneOf(i, p, n);
    float share = cone.weight / (total += cone.weight);
    if (chance < share) picked = cone, isShape = i >= LIGHTS;
    chance = min(chance < share ? chance / share : (chance - share) / (1.0 - share), 0.9999999);
  }
  return picked;
}

// How likely a ray at the shining shapes is to go this way.
float shapesDensity(vec3 p, vec3 n, vec3 way, float total) {
  float density = 0.0;
#if GLOWS
  for (int k = ZERO; k < PIECES; k++) {
    Cone cone = coneOf(LIGHTS + k, p, n);
    if (holds(cone, way)) density += densityOf(cone, total);
  }
#endif
  return density;
}

// The share of a sample that its own way of sampling takes (Veach's power heuristic).
float shareOf(float own, float other) { return own == NOTHING ? 1.0 : own * own / max(own * own + other * other, 1e-30); }
