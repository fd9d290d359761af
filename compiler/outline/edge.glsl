#include "outline/curves.glsl"
#include "outline/hooks/outline.glsl"

// On the grid: the distance to the edge whose tree starts at that word. It is negative inside.
float outlineEdge(vec2 p, int first, int firstLeaf) {
  float nearest = 1e30, side = 1.0;
  int node = 1, waiting = 1;
  while (node > 0) {
    int below = 0;
    for (; node < firstLeaf; node = 2 * node + below) {
      bvec2 isAbove;
      vec2 away = boxesFrom(outlineWord(first + node - 1), p, isAbove);
      // A box straight above may hold a crossing.
      bool left = away.x < nearest || isAbove.x, right = away.y < nearest || isAbove.y;
      if (!left && !right) break;
      below = childOf(left, right, away, waiting);
    }
    if (node >= firstLeaf) {
      mat2x3 points = pointsOf(outlineWord(first + node - 1));
      vec3 x = points[0], y = points[1];
      vec2 start = vec2(x.x, y.x) - p, speed = vec2(x.y - x.x, y.y - y.x), bend = vec2(x.z - x.y, y.z - y.y) - speed;
      nearest = min(nearest, squareToCurve(start, speed, bend, vec2(0.0, 1.0)));
      float across = abs(start.x) / max(abs(speed.x) + sqrt(max(speed.x * speed.x - bend.x * start.x, 0.0)), 1e-9);
      if ((x.x <= p.x) != (x.z <= p.x) && start.y + across * (2.0 * speed.y + across * bend.y) > 0.0) side = -side;
    }
    node = nodeAfter(node, waiting);
  }
  return side * sqrt(nearest);
}
