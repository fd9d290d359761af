// The round parts share one profile, and the nearest bolt hole is cut only where it is near. The params stay editable.
const float BOLTS = 8.0, BORE = 0.3;
const Stage STAGE = Stage(vec3(-1.6, 2.7, 3.2), vec3(0, 0.05, 0), 30.0, 47.0, 0.0, 0.28, 2.8);
const Sun SUNS[1] = Sun[](Sun(normalize(vec3(0.7, 1, 0.5)), 1.2 * HEX(0xfff8ee), 0.08));
const int BOUNCES = 1;
const float FLOOR = -0.12, TOP = 0.65, STRIDE = 1.0;

float solid(vec3 p) {
  vec2 q = vec2(length(p.xz), p.y);
  float d = blend(rect(q, vec2(1.2, 0.12), 0.03), rect(q - vec2(0, 0.3), vec2(0.5, 0.35), 0.03), 0.1);
  d = max(d, max(BORE - q.x, 0.05 - length(q - vec2(0.52, 0.48))));
  d = max(d, min(0.07 - abs(p.x - BORE), 0.06 - abs(p.z)));
  if (0.14 - abs(q.x - 0.92) > d) {
    float angle = round(atan(p.z, p.x) * (BOLTS / TAU)) * (TAU / BOLTS);
    float off = length(p.xz - 0.92 * vec2(cos(angle), sin(angle)));
    d = max(d, max(0.08 - off, min(0.14 - off, 0.1 - abs(p.y - 0.15))));
  }
  return d;
}

vec2 bounds(vec3 o, vec3 d, float pad) {
  vec2 plate = both(pipeSpan(o, d, 1.2 + pad), layerSpan(o, d, -1.0, 0.125 + pad));
  vec2 hub = both(pipeSpan(o, d, 0.6 + pad), layerSpan(o, d, 0.0, TOP + pad));
  return hub.x >= hub.y ? plate : plate.x >= plate.y ? hub : vec2(min(plate.x, hub.x), max(plate.y, hub.y));
}

Finish finish(vec3 p, vec3 n, bool ground) {
  if (ground) return Finish(HEX(0x3d5068), 0.45, 0.0);
  return Finish(HEX(0xb8c2cc), 0.4, 0.6);
}
