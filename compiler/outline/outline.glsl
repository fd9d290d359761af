#include "outline/hooks/outline.glsl"

// The distance to an outline: quadratic curves under a tree of boxes, in the order of a heap.
float outline(vec2 p) {
  p = (p - outlineCorner) / outlineUnit;
  float nearest = 1e30, side = 1.0;
  // Each bit of `waiting` is a level of the tree at which the other child is still to be seen.
  int node = 1, waiting = 1;
  while (node > 0) {
    int below = 0;
    for (; node < outlineFirstLeaf; node = 2 * node + below) {
      uvec4 boxes = outlineWord(node - 1);
      vec4 low = vec4(boxes >> 16) * 32.0 - p.xyxy, high = vec4(boxes & 65535u) * 32.0 - p.xyxy;
      vec4 gap = max(max(low, -high), 0.0);
      vec2 away = gap.xz * gap.xz + gap.yw * gap.yw;
      // A box straight above may hold a crossing.
      bool left = away.x < nearest || (gap.x == 0.0 && high.y >= 0.0);
      bool right = away.y < nearest || (gap.z == 0.0 && high.w >= 0.0);
      if (!left && !right) break;
      below = !left || (right && away.y < away.x) ? 1 : 0;
      waiting = 2 * waiting + (left && right ? 1 : 0);
    }
    if (node >= outlineFirstLeaf) {
      uvec4 curve = outlineWord(node - 1);
      vec3 x = vec3(curve.xyz >> 11), y = vec3((curve.xyz & 2047u) << 10 | (curve.www >> uvec3(0u, 10u, 20u)) & 1023u);
      vec2 start = vec2(x.x, y.x) - p, speed = vec2(x.y - x.x, y.y - y.x), bend = vec2(x.z - x.y, y.z - y.y) - speed;
      // Newton's steps, from both ends at once.
      vec2 t = vec2(0.0, 1.0);
      vec4 to = vec4(start, start + 2.0 * speed + bend);
      for (int i = 0; i < 4; i++) {
        vec4 along = speed.xyxy + t.xxyy * bend.xyxy, rise = to * along, growth = 2.0 * along * along + to * bend.xyxy;
        t = clamp(t - (rise.xz + rise.yw) / max(growth.xz + growth.yw, 1e-9), 0.0, 1.0);
        to = start.xyxy + t.xxyy * (2.0 * speed.xyxy + t.xxyy * bend.xyxy);
      }
      nearest = min(nearest, min(dot(to.xy, to.xy), dot(to.zw, to.zw)));
      float across = abs(start.x) / max(abs(speed.x) + sqrt(max(speed.x * speed.x - bend.x * start.x, 0.0)), 1e-9);
      if ((x.x <= p.x) != (x.z <= p.x) && start.y + across * (2.0 * speed.y + across * bend.y) > 0.0) side = -side;
    }
    // Up to the lowest level that waits; the exponent of its bit says how far that is.
    int up = (floatBitsToInt(float(waiting & -waiting)) >> 23) - 127;
    node = (node >> up) ^ 1;
    waiting = (waiting >> up) ^ 1;
  }
  return side * sqrt(nearest) * outlineUnit;
}
