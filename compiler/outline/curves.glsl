// Quadratic curves under a tree of boxes, in the order of a heap. Each bit of `waiting` is a level of the tree at which the other
// child is still to be seen.

// A node's two boxes, from p: the squares of their distances, and whether each is straight above.
vec2 boxesFrom(uvec4 boxes, vec2 p, out bvec2 isAbove) {
  vec4 low = vec4(boxes >> 16) * 32.0 - p.xyxy, high = vec4(boxes & 65535u) * 32.0 - p.xyxy, gap = max(max(low, -high), 0.0);
  isAbove = bvec2(gap.x == 0.0 && high.y >= 0.0, gap.z == 0.0 && high.w >= 0.0);
  return gap.xz * gap.xz + gap.yw * gap.yw;
}

// Which child to see first.
int childOf(bool left, bool right, vec2 away, inout int waiting) {
  waiting = 2 * waiting + (left && right ? 1 : 0);
  return !left || (right && away.y < away.x) ? 1 : 0;
}

// Up to the lowest level that waits; the exponent of its bit says how far that is. It gives 0 at the end.
int nodeAfter(int node, inout int waiting) {
  int up = (floatBitsToInt(float(waiting & -waiting)) >> 23) - 127;
  waiting = (waiting >> up) ^ 1;
  return (node >> up) ^ 1;
}

// The x of its three points, and their y.
mat2x3 pointsOf(uvec4 curve) { return mat2x3(vec3(curve.xyz >> 11), vec3((curve.xyz & 2047u) << 10 | (curve.www >> uvec3(0u, 10u, 20u)) & 1023u)); }

// The square of the distance from the origin to the part between two parameters, by Newton's steps from both at once.
float squareToCurve(vec2 start, vec2 speed, vec2 bend, vec2 ends) {
  vec2 t = ends;
  vec4 to = start.xyxy + t.xxyy * (2.0 * speed.xyxy + t.xxyy * bend.xyxy);
  for (int i = 0; i < 4; i++) {
    vec4 along = speed.xyxy + t.xxyy * bend.xyxy, rise = to * along, growth = 2.0 * along * along + to * bend.xyxy;
    t = clamp(t - (rise.xz + rise.yw) / max(growth.xz + growth.yw, 1e-9), ends.x, ends.y);
    to = start.xyxy + t.xxyy * (2.0 * speed.xyxy + t.xxyy * bend.xyxy);
  }
  return min(dot(to.xy, to.xy), dot(to.zw, to.zw));
}
