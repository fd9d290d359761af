#include "accel/baked/hooks/baked_field.glsl"
#include "shader/glsl/buffers.glsl"
#include "shader/glsl/constants.glsl"

// How many cells lie along each axis. They are about cubes, four to a texel, so a larger canvas has finer ones.
vec3 findBakedCounts() {
  int room = 4 * min(bakedTexelRoom(), 250000);
  float side = pow(BAKED_SIZE.x * BAKED_SIZE.y * BAKED_SIZE.z / float(room), 1.0 / 3.0);
  return countsWithin(room, max(floor(BAKED_SIZE / side), 1.0));
}

vec3 bakedCentre(vec3 cell) { return BAKED_LOW + (cell + 0.5) * BAKED_CELL; }

// The field at the centres of four cells.
vec4 bakeTexel(int i) {
  vec4 fields = vec4(0.0);
  for (int j = ZERO; j < 4; j++) fields = vec4(fields.yzw, fieldToBake(bakedCentre(placeIn(BAKED_COUNTS, 4 * i + j))));
  return fields;
}

// The least that the field can be at p, by the nearest of those.
float leastByBake(vec3 p) {
  vec3 cell = clamp(floor((p - BAKED_LOW) * (1.0 / BAKED_CELL)), vec3(0.0), BAKED_COUNTS - 1.0);
  int i = wholeOf(numberIn(BAKED_COUNTS, cell));
  float field = dot(bakedTexel(i >> 2), vec4(equal(ivec4(i & 3), ivec4(0, 1, 2, 3))));
  return field - BAKED_SLOPE * distance(p, bakedCentre(cell));
}
