#include "mesh/volume/hooks/volume.glsl"

uniform highp sampler3D volumeGrid;
uniform highp sampler3D volumeBricks;
float volumeCoarse(ivec3 node) { return texelFetch(volumeGrid, node, 0).r; }

float volumeDetail(ivec3 corner) {
  int brick = int(texelFetch(volumeGrid, corner >> 2, 0).g), row = brick / volumeAcross;
  return texelFetch(volumeBricks, ivec3(brick % volumeAcross, row % volumeAcross, row / volumeAcross) * 4 + (corner & 3), 0).r;
}
