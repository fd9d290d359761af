#include "shader/glsl/reliable.glsl"
#include "shader/glsl/constants.glsl"
#include "shader/glsl/hooks/settings.glsl"

// Turns p back by an angle, given as its cosine and sine.
vec2 unturn(vec2 p, vec2 angle) { return angle.x * p + angle.y * vec2(p.y, -p.x); }

vec2 headingOf(float angle) { return vec2(cos(angle), sin(angle)); }

float nearestSector(vec2 p, float count, float middle) { return round((angleOf(p.y, p.x) - middle) * (count / 6.2831853)); }

// Turns p back by whole sectors, into the one that is centred on the angle `middle`. It halves the angle that is left,
// and so needs no sine or arctangent but those that the driver works out beforehand.
vec2 intoSector(vec2 p, float count, float middle, int halvings) {
  float edge = 3.14159265 / count;
  p = unturn(p, headingOf(middle + edge));
  for (int i = halvings - 1; i >= 0; i--) {
    vec2 angle = headingOf(edge * float(1 << i));
    p = unturn(p, vec2(angle.x, p.y < 0.0 ? -angle.y : angle.y));
  }
  return unturn(p, headingOf(-middle));
}

// A point as one copy of a ring after another sees it: the nearest, then those 1, -1, 2, -2 and so on from that one.
struct Fan { vec2 p, turn, sector; float offset, side, radius; };

Fan fanFrom(vec2 p, float count, float middle) {
  float side = unturn(p, headingOf(middle)).y < 0.0 ? -1.0 : 1.0;
  vec2 sector = headingOf(6.2831853 / count) * vec2(1.0, side);
  return Fan(p, sector, sector, 0.0, side, length(p));
}

void spread(inout Fan fan) {
  fan.p = unturn(fan.p, fan.turn);
  fan.offset = fan.offset * fan.side > 0.0 ? -fan.offset : fan.side - fan.offset;
  fan.sector.y = -fan.sector.y;
  fan.turn = unturn(fan.turn, fan.sector) * vec2(1.0, -1.0);
}

// To the box of this copy or any later one. A copy's starts `from` out along `middle`, and reaches `aside` either way.
float fanGap(Fan fan, float middle, float from, float aside) {
  vec2 p = unturn(fan.p, headingOf(middle));
  return CULLING ? max(from - p.x, min(abs(p.y), 0.707 * fan.radius) - aside) : -NOTHING;
}
