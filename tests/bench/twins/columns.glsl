// Rays walk the grid, and are marched only inside a column's box.
#define CELL 3.0
const Stage STAGE = Stage(vec3(1.9, 3.2, 7.4), vec3(0, 1, 0), 40.0, 92.0, 0.03, 0.47, 4.7);
const Sun SUNS[1] = Sun[](Sun(normalize(vec3(-0.7, 0.8, 0.4)), 1.2 * HEX(0xfff0dc), 0.05));
const int BOUNCES = 0;
const float FLOOR = 0.0, TOP = 2.17, STRIDE = 0.95;

vec3 centre;
void enter(vec2 cell) { centre = vec3(CELL * cell.x, 1.08, CELL * cell.y); }

float slabs(vec3 p) { return box(vec3(p.x, abs(p.y) - 1.0, p.z), vec3(0.38, 0.08, 0.38), 0.02); }

float shaft(vec3 p) {
  p.xz = turned(p.xz, 2.5 * p.y);
  return rect(p.xz, vec2(0.22), 0.04);
}

float solid(vec3 p) {
  p -= centre;
  return min(slabs(p), max(shaft(p), abs(p.y) - 1.0));
}

vec2 bounds(vec3 o, vec3 d, float pad) { return boxSpan(o - centre, d, vec3(0.38, 1.08, 0.38) + pad); }

Finish finish(vec3 p, vec3 n, bool ground) {
  p -= centre;
  return Finish(ground ? HEX(0xb9b2a4) : slabs(p) < max(shaft(p), abs(p.y) - 1.0) ? HEX(0xeee2cc) : HEX(0xd98e5f), 0.45, 0.0);
}
