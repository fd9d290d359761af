#include "outline/curves.glsl"
#include "modelling/hooks/polytope.glsl"

float polytopeBox(uvec2 ends, vec3 p) {
  vec3 low = vec3(uvec3(ends.x) >> uvec3(0, 10, 20) & 1023u), high = vec3(uvec3(ends.y) >> uvec3(0, 10, 20) & 1023u) + 1.0;
  vec3 gap = max(max(16.0 * low * polytopeUnit - p, p - 16.0 * high * polytopeUnit), 0.0);
  return dot(gap, gap);
}

// To p from the nearest point of a triangle. Whole numbers keep the normal of a sliver true.
vec3 polytopeFace(uvec4 word, vec3 p) {
  ivec3 x = ivec3(word.xyz >> 18), y = ivec3(word.xyz >> 4 & 16383u);
  ivec3 z = ivec3((word.xyz & 15u) << 10 | word.www >> uvec3(0, 10, 20) & 1023u);
  ivec3 first = ivec3(x.x, y.x, z.x), u = ivec3(x.y, y.y, z.y) - first, v = ivec3(x.z, y.z, z.z) - first;
  vec3 normal = normalize(vec3(u.yzx * v.zxy - u.zxy * v.yzx) * (polytopeUnit.x / polytopeUnit));
  vec3 ab = vec3(u) * polytopeUnit, bc = vec3(v - u) * polytopeUnit, ca = -vec3(v) * polytopeUnit;
  vec3 a = p - vec3(first) * polytopeUnit, b = a - ab, c = a + ca;
  if (min(dot(cross(ab, a), normal), min(dot(cross(bc, b), normal), dot(cross(ca, c), normal))) > 0.0) return normal * dot(a, normal);
  a -= ab * clamp(dot(a, ab) / dot(ab, ab), 0.0, 1.0);
  b -= bc * clamp(dot(b, bc) / dot(bc, bc), 0.0, 1.0);
  c -= ca * clamp(dot(c, ca) / dot(ca, ca), 0.0, 1.0);
  if (dot(b, b) < dot(a, a)) a = b;
  return dot(c, c) < dot(a, a) ? c : a;
}

// The distance to a convex solid: triangles under a tree of boxes, in the order of a heap.
float polytope(vec3 p) {
  p -= polytopeCorner;
  vec3 away = vec3(1e15);
  int node = 1, waiting = 1;
  while (node > 0) {
    int below = 0;
    for (; node < polytopeFirstLeaf; node = 2 * node + below) {
      uvec4 boxes = polytopeWord(node - 1);
      vec2 gaps = vec2(polytopeBox(boxes.xy, p), polytopeBox(boxes.zw, p));
      bool left = gaps.x < dot(away, away), right = gaps.y < dot(away, away);
      if (!left && !right) break;
      below = childOf(left, right, gaps, waiting);
    }
    if (node >= polytopeFirstLeaf) {
      vec3 own = polytopeFace(polytopeWord(node - 1), p);
      if (dot(own, own) < dot(away, away)) away = own;
    }
    node = nodeAfter(node, waiting);
  }
  return length(away) < polytopeDepth && dot(away, p - away - polytopeCentre) < 0.0 ? -length(away) : length(away);
}
