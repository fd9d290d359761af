// One loop gives both the distance and the trap, inside a ball that the fractal really fills.
const Stage STAGE = Stage(vec3(2.2, 1.6, 3), vec3(0), 36.0, 43.0, 0.0, 0.42, 4.2);
const Sun SUNS[1] = Sun[](Sun(normalize(vec3(-0.5, 0.8, 0.6)), 1.2 * HEX(0xfff1dc), 0.06));
const int BOUNCES = 0;
const float FLOOR = -1.2, TOP = 1.2, STRIDE = 1.0;

vec2 orbit(vec3 c) {
  vec3 z = c;
  float dr = 1.0, trap = 4.0, square = dot(z, z);
  for (int i = 0; i < 6 && square <= 16.0; i++) {
    float r = sqrt(square), grown = square * square * square * r;
    float tilt = 8.0 * acos(z.y / r), turn = 8.0 * atan(z.x, z.z);
    z = grown * r * vec3(sin(tilt) * sin(turn), cos(tilt), sin(tilt) * cos(turn)) + c;
    dr = 8.0 * grown * dr + 1.0;
    trap = min(trap, r);
    square = dot(z, z);
  }
  return vec2(0.25 * log(square) * sqrt(square) / dr, trap);
}

float solid(vec3 p) { return orbit(p).x; }

vec2 bounds(vec3 o, vec3 d, float pad) { return ballSpan(o, d, 1.2 + pad); }

Finish finish(vec3 p, vec3 n, bool ground) {
  if (ground) return Finish(HEX(0xc9b893), 0.45, 0.0);
  return Finish(mix(HEX(0x0b4f6c), HEX(0xffe3a3), smoothstep(0.55, 1.0, orbit(p).y)), 0.45, 0.0);
}
