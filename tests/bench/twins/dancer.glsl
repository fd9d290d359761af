// The joints are placed once, and only the limbs and the face of the nearer side are measured.
#define POSED
const Stage STAGE = Stage(vec3(1.3, 1.7, 4.3), vec3(0, 0.9, 0), 32.0, 49.0, 0.0, 0.21, 1.4);
const Sun SUNS[2] = Sun[](Sun(normalize(vec3(-0.6, 1, 0.7)), HEX(0xfff0dc), 0.2),
                          Sun(normalize(vec3(0.9, 0.6, 0.2)), 0.5 * HEX(0xc4d8ff), 0.3));
const int BOUNCES = 0;
const float FLOOR = 0.0, TOP = 1.96, STRIDE = 1.0;

vec3 chest, head;
float wave;

void pose() {
  float bob = 0.06 * sin(4.0 * iTime), sway = 0.12 * sin(2.0 * iTime);
  chest = vec3(0.5 * sway, 0.85 + bob, 0);
  head = vec3(sway, 1.5 + bob, 0.03);
  wave = 0.4 * sin(3.0 * iTime);
}

float eyes(vec3 p) { return length(vec3(abs(p.x - head.x), p.yz - head.yz) - vec3(0.12, 0.05, 0.28)) - 0.05; }

float solid(vec3 p) {
  vec3 body = p - chest, face = p - head;
  float side = body.x < 0.0 ? -1.0 : 1.0;
  body.x = abs(body.x), face.x = abs(face.x);
  float d = blend(length(body) - 0.4, length(face) - 0.32, 0.14);
  d = blend(d, rod(body - vec3(0.3, 0.15, 0), vec3(0.5, 0.1 + side * wave, 0.15)) - 0.08, 0.14);
  d = blend(d, rod(body - vec3(0.17, -0.25, 0), vec3(0.11 - side * chest.x, 0.36 - chest.y, 0.05)) - 0.11, 0.14);
  d = blend(d, length(face - vec3(0.26, 0.27, 0)) - 0.11, 0.14);
  return min(d, eyes(p));
}

vec2 bounds(vec3 o, vec3 d, float pad) {
  vec3 middle = vec3(chest.x, 0.97, 0);
  return both(boxSpan(o - middle, d, vec3(0.89, 0.99, 0.42) + pad), ballSpan(o - middle, d, 1.08 + pad));
}

Finish finish(vec3 p, vec3 n, bool ground) {
  if (ground) return Finish(HEX(0xa9c4c9), 0.45, 0.0);
  if (eyes(p) <= solid(p)) return Finish(HEX(0x1a1a22), 0.15, 0.0);
  return Finish(HEX(0xf08a4b), 0.45, 0.0);
}
