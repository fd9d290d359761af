// Twelve prongs are three mirrors and one choice, so there is no angle to work out.
const Stage STAGE = Stage(vec3(1.5, 2.4, 3.9), vec3(0, 0.4, 0), 30.0, 49.0, 0.0, 0.15, 1.5);
const Sun SUNS[1] = Sun[](Sun(normalize(vec3(-0.5, 1, 0.6)), 1.2 * HEX(0xfff6e8), 0.08));
const int BOUNCES = 1;
const float FLOOR = 0.0, TOP = 1.08, STRIDE = 1.0;

float solid(vec3 p) {
  vec2 a = abs(p.xz);
  a = vec2(max(a.x, a.y), min(a.x, a.y));
  vec2 b = turned(a, -TAU / 12.0);
  p.xz = b.x > a.x ? b : a;
  float prong = blend(rod(p - vec3(0.9, 0.15, 0), vec3(0.25, 0.7, 0)) - 0.06, length(p - vec3(1.17, 0.95, 0)) - 0.12, 0.12);
  prong = blend(prong, length(p - vec3(0.95, 0.3, 0)) - 0.15, 0.12);
  return blend(prong, length(vec2(length(p.xz) - 0.9, p.y - 0.12)) - 0.12, 0.1);
}

vec2 bounds(vec3 o, vec3 d, float pad) {
  return both(ballSpan(o - vec3(0, 0.8, 0), d, 1.31 + pad), layerSpan(o, d, -1.0, TOP + pad));
}

Finish finish(vec3 p, vec3 n, bool ground) {
  if (ground) return Finish(HEX(0x7a2438), 0.45, 0.0);
  return Finish(HEX(0xf5c35a), 0.3, 0.8);
}
