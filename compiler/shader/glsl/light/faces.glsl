// Where a face of glass really is. A hit is only within a share of a pixel of it, and the glass may be thinner than that.
#include "shader/glsl/hooks/look.glsl"
#include "shader/glsl/hooks/matter.glsl"

#if GLASS
// How far the surface lies behind a hit. A ray leaves its layer late, by 5 tolerances as its normal was taken.
float depthOfFace(Hit hit) { return (hit.field > 2.0 * hit.near ? hit.field - 5.0 * hit.near : hit.field) / max(hit.rise, 0.01); }

// A ray goes on from this far behind a face, lest rounding leave it in front.
float marginAt(vec3 p) { return 1e-6 * (SIZE + mostOf(abs(p))); }

// The length of a ray from one face to the next.
float lengthToFace(Hit hit, vec3 way) { return max(hit.t + (depthOfFace(hit) + marginAt(hit.p)) / max(-dot(way, hit.normal), 0.1), 0.0); }

// The medium beyond the face, and how far behind the hit a ray goes on in it.
Medium mediumBeyond(Hit hit, int layer, out float depth) {
  float face = depthOfFace(hit) + marginAt(hit.p);
  Medium medium = OPEN_AIR;
  for (int i = ZERO; i < 3; i++) {
    depth = i == 0 ? face : i == 1 ? face + 0.1 * hit.near : max(face, 0.0) + 2.0 * hit.near;
    medium = glassAt(hit.p - depth * hit.normal, hit.near).medium;
    if (medium.layer != layer && medium.layer > 0) break;
    if (medium.layer != layer) i = max(i, 1); // A film of air that is thinner than the tolerance is none.
  }
  if (medium.layer < layer) depth = max(depth, 0.5 * hit.near); // Or it would meet the layer that it has left.
  return medium;
}
#endif
