// Shapes that shine, as lights.
#include "shader/glsl/hooks/look.glsl"
#include "shader/glsl/hooks/matter.glsl"

Light pieceLight(int k, vec3 p) {
  Piece piece = pieceAt(k);
  vec3 offset = piece.centre - p;
  float radius = 1.0 / length(piece.shape[0]), range = max(length(offset), 1e-3 * radius);
  float disc = piece.bulk * length(offset * piece.shape) / range, roundness = length(piece.shape[0]) / length(piece.shape[2]);
  // A ball shines as from its centre. Any other piece is spread out, so its light levels off nearby.
  float square = max(range * range + 0.7 * radius * radius * (1.0 - roundness), disc);
  return Light(offset / range, max(piece.radiance, 0.0) * disc / square, range, 2.0 * radius / range);
}

// The mean cosine over a light that may be partly below the horizon.
float facingOf(Light light, vec3 n) {
  float cosine = dot(n, light.toward), sine = min(0.3 * light.softness, 1.0), above = max(cosine + sine, 0.0);
  return cosine < sine ? 0.25 * above * above / sine : cosine;
}

// All the pieces of light i as one, for its shadow. That stops short, since they may be sunk in a wall.
Light glow(int i, vec3 p, vec3 n) {
  vec3 color = vec3(0.0), heading = vec3(0.0), place = vec3(0.0);
  float total = 1e-20, softness = 0.0;
  for (int k = firstPiece(i) + ZERO; k < firstPiece(i + 1); k++) {
    Light light = pieceLight(k, p);
    float weight = brightness(light.color) * (n == vec3(0.0) ? 1.0 : facingOf(light, n));
    color += light.color, heading += weight * light.toward, place += weight * light.range * light.toward;
    softness += weight * light.softness, total += weight;
  }
  softness = min(softness / total + 2.0 * sqrt(max(1.0 - length(heading) / total, 0.0)), 0.3);
  vec3 toward = normalize(heading / total + vec3(0.0, 1e-6, 0.0));
  if (n != vec3(0.0)) toward = normalize(toward + max(0.05 - dot(n, toward), 0.0) * n), softness = min(softness, dot(n, toward));
  return Light(toward, color, 0.96 * dot(place, toward) / total, max(softness, 0.002));
}
