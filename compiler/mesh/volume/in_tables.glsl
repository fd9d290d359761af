#include "mesh/volume/hooks/volume.glsl"

uint volumeNode(ivec3 node) { return volumeWord((node.z * volumeHeight + node.y) * volumeWidth + node.x); }
float volumeCoarse(ivec3 node) { return float(int(volumeNode(node)) >> 16) * volumeUnit; }

float volumeDetail(ivec3 corner) {
  uint node = volumeNode(corner >> 2);
  int i = (corner.z & 3) * 16 + (corner.y & 3) * 4 + (corner.x & 3);
  uint word = volumeWord(volumeFirstBrick + int((node >> 5) & 2047u) * 8 + (i >> 3));
  float scale = float(node & 31u);
  return (float((word >> (4 * (i & 7))) & 15u) - 8.0) * scale * scale * volumeDetailUnit;
}
