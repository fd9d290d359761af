#include "mesh/volume/in_tables.glsl"

// A baked mesh: a coarse grid of distances, corrected near the surface by bricks of finer ones.
float volume(vec3 p) {
  const vec3 extent = volumeExtent, halfSize = volumeHalf;
  const float voxel = volumeVoxel;
  vec3 place = p / voxel + 0.5 * extent, within = clamp(place, vec3(0.0), extent);
  vec3 cell = min(floor(0.25 * within), 0.25 * extent - 1.0), f = 0.25 * within - cell;
  int zero = int(min(within.x, 0.0)); // Keeps drivers from unrolling the loops.
  float d = 0.0;
  for (int i = zero; i < 8; i++) {
    ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1;
    vec3 w = mix(1.0 - f, f, vec3(corner));
    d += w.x * w.y * w.z * volumeCoarse(ivec3(cell) + corner);
  }
  if (abs(d) < volumeReach) {
    cell = min(floor(within), extent - 1.0);
    f = within - cell;
    for (int i = zero; i < 8; i++) {
      ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1;
      vec3 w = mix(1.0 - f, f, vec3(corner));
      d += w.x * w.y * w.z * volumeDetail(ivec3(cell) + corner);
    }
  }
  vec3 beyond = abs(place - within), toBox = abs(p) - halfSize;
  if (beyond != vec3(0.0)) d = sqrt(d * d + dot(beyond, beyond + extent - 2.0 * halfSize / voxel));
  return max(d * voxel, length(max(toBox, 0.0)) + min(max(toBox.x, max(toBox.y, toBox.z)), 0.0));
}
