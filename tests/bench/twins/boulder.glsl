// The bound is as far as this noise really reaches, and the fine octaves are read only near the surface.
#define ROUGH
const Stage STAGE = Stage(vec3(2.2, 2, 4), vec3(0, 0.8, 0), 32.0, 50.0, 0.0, 0.46, 4.6);
const Sun SUNS[1] = Sun[](Sun(normalize(vec3(-0.5, 0.8, 0.6)), 1.2 * HEX(0xfff1dc), 0.06));
const int BOUNCES = 0;
const float FLOOR = 0.0, TOP = 2.01, STRIDE = 0.9;
const vec3 CENTRE = vec3(0, 0.85, 0);

float solid(vec3 p) {
  const float HEIGHT = 0.35 * 16.0 / 31.0;
  p -= CENTRE;
  float d = length(p) - 1.0;
  if (d > 0.45) return d;
  p *= 1.4;
  d -= HEIGHT * (layer(p, 0) + layer(p, 1));
  if (d > 0.1) return d;
  return d - HEIGHT * (layer(p, 2) + layer(p, 3) + layer(p, 4));
}

vec2 bounds(vec3 o, vec3 d, float pad) { return ballSpan(o - CENTRE, d, 1.16 + pad); }

Finish finish(vec3 p, vec3 n, bool ground) {
  if (ground) return Finish(HEX(0xc9b893), 0.45, 0.0);
  return Finish(mix(HEX(0x8f8274), HEX(0x5f7f3a), smoothstep(0.65, 0.9, n.y)), 0.9, 0.0);
}
