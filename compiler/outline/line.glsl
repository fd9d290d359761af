#include "outline/curves.glsl"
#include "outline/hooks/outline.glsl"
#include "shader/glsl/constants.glsl"

// What a cap makes of the distance d to a curve that ends at `end`, where the line goes on for `rest`.
float outlineCapped(float d, vec2 end, vec2 outward, float rest, float radius) {
  vec2 q = vec2(-dot(end, outward), abs(end.x * outward.y - end.y * outward.x));
  if (outlineCap == 0) return max(d, q.x - rest);
  q = vec2(abs(q.x - 0.45 * radius) - 0.55 * radius, q.y - radius);
  return rest > 0.0 ? d : min(d, length(max(q, 0.0)) + min(max(q.x, q.y), 0.0));
}

// The distance to a stroke. After the tree, each curve has where it starts and ends, and where its dash does, as shares of the line.
float outline(vec2 p, float width, vec2 trim) {
  p = (p - outlineCorner) / outlineUnit;
  trim = vec2(trim.x > 0.0 ? trim.x : -1.0, trim.y < 1.0 ? trim.y : 2.0);
  float radius = 0.5 * max(width, 0.0) / outlineUnit, nearest = 1e15;
  int node = 1, waiting = 1;
  while (node > 0) {
    int below = 0;
    float reach = max(nearest + (outlineCap == 2 ? 1.42 : 1.0) * radius, 0.0);
    for (; node < outlineFirstLeaf; node = 2 * node + below) {
      bvec2 isAbove;
      vec2 away = boxesFrom(outlineWord(node - 1), p, isAbove);
      if (min(away.x, away.y) > reach * reach) break;
      below = childOf(away.x <= reach * reach, away.y <= reach * reach, away, waiting);
    }
    if (node >= outlineFirstLeaf) {
      vec4 shares = uintBitsToFloat(outlineWord(node - 1 + outlineFirstLeaf));
      vec2 dash = vec2(max(shares.z, trim.x), min(shares.w, trim.y)), drawn = vec2(max(shares.x, dash.x), min(shares.y, dash.y));
      mat2x3 points = pointsOf(outlineWord(node - 1));
      vec2 start = vec3(1, 0, 0) * points - p, speed = vec3(-1, 1, 0) * points, bend = vec3(1, -2, 1) * points;
      // Its speed is taken to change evenly.
      vec2 part = (drawn - shares.x) / (shares.y - shares.x), speeds = vec2(length(speed), length(speed + bend));
      vec2 t = part * (speeds.x + speeds.y) / (speeds.x + sqrt(max(mix(speeds.xx * speeds.x, speeds.yy * speeds.y, part), 0.0)));
      if (drawn.x < drawn.y) {
        float d = sqrt(squareToCurve(start, speed, bend, t)) - radius;
        vec2 rest = abs(drawn - dash) * outlineLength;
        if (outlineCap != 1) d = outlineCapped(d, start + t.x * (2.0 * speed + t.x * bend), -normalize(speed + t.x * bend), rest.x, radius);
        if (outlineCap != 1) d = outlineCapped(d, start + t.y * (2.0 * speed + t.y * bend), normalize(speed + t.y * bend), rest.y, radius);
        nearest = min(nearest, d);
      }
    }
    node = nodeAfter(node, waiting);
  }
  return nearest * outlineUnit;
}
