// A ray is marched only from the first shape's bounding ball to the last one's.
const Stage STAGE = Stage(vec3(1.2, 2.3, 4.8), vec3(0, 0.35, 0.1), 30.0, 56.0, 0.0, 0.39, 3.9);
const Sun SUNS[1] = Sun[](Sun(normalize(vec3(-0.6, 0.9, 0.5)), HEX(0xfff4e4), 0.08));
const int BOUNCES = 0;
const float FLOOR = 0.0, TOP = 1.2, STRIDE = 1.0;
const vec3 BALL = vec3(0, 0.55, 0), CUBE = vec3(-1.25, 0.4, -0.2), RING = vec3(0.95, 0.15, 0.85), POST = vec3(1.15, 0.6, -0.7);

float ball(vec3 p) { return length(p - BALL) - 0.55; }

// The cube, the ring, the post and the pill.
vec4 others(vec3 p) {
  vec3 cube = p - CUBE, ring = p - RING, post = p - POST;
  cube.xz = turned(cube.xz, radians(30.0));
  return vec4(box(cube, vec3(0.4), 0.05), length(vec2(length(ring.xz) - 0.42, ring.y)) - 0.15,
              rect(vec2(length(post.xz), post.y), vec2(0.3, 0.6), 0.04), rod(p - vec3(-1, 0.14, 1), vec3(0.8, 0, 0.25)) - 0.14);
}

float solid(vec3 p) {
  vec4 d = others(p);
  return min(ball(p), min(min(d.x, d.y), min(d.z, d.w)));
}

vec2 widened(vec2 span, vec2 by) { return by.x < by.y ? vec2(min(span.x, by.x), max(span.y, by.y)) : span; }

vec2 bounds(vec3 o, vec3 d, float pad) {
  vec2 low = widened(vec2(1e9, -1e9), ballSpan(o - RING, d, 0.57 + pad));
  low = widened(low, ballSpan(o - vec3(-0.6, 0.14, 1.125), d, 0.56 + pad));
  vec2 span = widened(vec2(1e9, -1e9), both(low, layerSpan(o, d, -1.0, 0.3 + pad)));
  span = widened(span, ballSpan(o - BALL, d, 0.55 + pad));
  span = widened(span, ballSpan(o - CUBE, d, 0.66 + pad));
  return widened(span, ballSpan(o - POST, d, 0.66 + pad));
}

Finish finish(vec3 p, vec3 n, bool ground) {
  if (ground) return Finish(HEX(0xcfc8bc), 0.45, 0.0);
  if (ball(p) < 0.02) return Finish(HEX(0xd9483b), 0.25, 0.0);
  vec4 d = others(p);
  return Finish(d.x < 0.02 ? HEX(0x3f7fd0) : d.y < 0.02 ? HEX(0xf0b63c) : d.z < 0.02 ? HEX(0x4fae7c) : HEX(0x9a6ad0), 0.45, 0.0);
}
