#include "outline/edge.glsl"

float outline(vec2 p) { return outlineEdge((p - outlineCorner) / outlineUnit, 0, outlineFirstLeaf) * outlineUnit; }
