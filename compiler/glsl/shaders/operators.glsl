// Counted from iFrame, so that drivers do not unroll loops.
#define ZERO min(iFrame, 0)

const float NOTHING = 1e20;

vec2 mousePosition() {
  return iMouse == vec4(0.0) ? vec2(0.5) : clamp(iMouse.xy / iResolution.xy, 0.0, 1.0);
}

// pow, also for a negative base and a whole exponent.
float power(float x, float y) { return y == 0.0 ? 1.0 : pow(abs(x), y) * (x < 0.0 && mod(y, 2.0) == 1.0 ? -1.0 : 1.0); }

vec4 powers(vec4 x, vec4 y) { return vec4(power(x.x, y.x), power(x.y, y.y), power(x.z, y.z), power(x.w, y.w)); }

// Drivers take seconds to compile hundreds of their own sines in a row. This is within 1e-6 of them.
float sineOfTurns(float x) {
  x -= floor(x + 0.5);
  x = 4.0 * max(min(x, 0.5 - x), -0.5 - x);
  float y = x * x;
  return x * (1.5707963 + y * (-0.64596336 + y * (0.07968848 + y * (-0.00467223 + y * 0.00015082))));
}

float sine(float x) { return sineOfTurns(0.15915494 * x); }

float cosine(float x) { return sineOfTurns(0.15915494 * x + 0.25); }

float angleOf(float y, float x) { return x == 0.0 && y == 0.0 ? 0.0 : atan(y, x); }

vec3 rotateX(vec3 p, float a) { return vec3(p.x, cos(a) * p.y - sin(a) * p.z, sin(a) * p.y + cos(a) * p.z); }

vec3 rotateY(vec3 p, float a) { return vec3(cos(a) * p.x + sin(a) * p.z, p.y, cos(a) * p.z - sin(a) * p.x); }

vec3 rotateZ(vec3 p, float a) { return vec3(cos(a) * p.x - sin(a) * p.y, sin(a) * p.x + cos(a) * p.y, p.z); }

vec3 rotateAbout(vec3 p, vec3 axis, float a) { return mix(dot(axis, p) * axis, p, cos(a)) + sin(a) * cross(axis, p); }

// Undoes the turn of a quaternion of any length.
vec3 unturn(vec3 p, vec4 q) { return p + 2.0 / dot(q, q) * cross(q.xyz, cross(q.xyz, p) - q.w * p); }

// Mirrors v if p is behind the plane.
vec3 fold(vec3 v, vec3 p, vec3 normal) { return dot(p, normal) < 0.0 ? reflect(v, normal) : v; }

vec3 nonzero(vec3 scale) { return mix(scale, vec3(1e-9), lessThan(abs(scale), vec3(1e-9))); }

float leastOf(vec3 v) { return min(v.x, min(v.y, v.z)); }

float extrude(float d, float z, float halfHeight, float rounding) {
  vec2 beyond = vec2(d, abs(z) - halfHeight) + rounding;
  return min(max(beyond.x, beyond.y), 0.0) + length(max(beyond, 0.0)) - rounding;
}

float morph(float a, float b, float t) { return t <= 0.0 ? a : t >= 1.0 ? b : mix(a, b, t); }

float boxDistance(vec3 p, vec3 low, vec3 high) {
  vec3 beyond = max(low - p, p - high);
  return length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
}

// Whether p is in the box or within reach of it.
bool near(vec3 p, vec3 low, vec3 high, float reach) {
  return length(max(max(low - p, p - high), 0.0)) <= max(reach, 0.0);
}

bool nearBox(vec3 p, mat2x3 box, float margin, float reach) { return near(p, box[0] - margin, box[1] + margin, reach); }

// Along one axis of a repeat: the first copy that reaches x, how many do, and the gap to the next.
// Copy i reaches from i * spacing + low to i * spacing + high.
vec3 copiesNear(float x, float spacing, float low, float high, float first, float last) {
  if (spacing == 0.0) return vec3(0.0, 1.0, NOTHING);
  vec2 ends = (x - vec2(high, low)) / spacing;
  ends = clamp(spacing < 0.0 ? ends.yx : ends, x / spacing - 4096.0, x / spacing + 4096.0);
  float from = clamp(ceil(ends.x), first, last + 1.0), to = clamp(floor(ends.y), first - 1.0, last);
  float gap = min(from > first ? ends.x - from + 1.0 : NOTHING, to < last ? to + 1.0 - ends.y : NOTHING);
  return vec3(from, to - from + 1.0, gap * abs(spacing));
}

// The same around a circle, for a copy that covers the angles from low to high.
vec3 copiesAround(vec2 p, float count, float low, float high) {
  vec3 copies = copiesNear(angleOf(p.y, p.x), 6.2831853 / count, low, high, -NOTHING, NOTHING);
  return copies.y >= count ? vec3(0.0, count, NOTHING) : vec3(copies.xy, length(p) * sin(min(copies.z, 1.57)));
}

// The longest safe step past the shapes whose fields are steeper than a distance. They lower it as they are evaluated.
float stepLimit;

float safeStep(float d) { return stepLimit < 0.0 ? stepLimit : min(d, stepLimit); }

// A slope's bound may be far too high, so only the field itself ends a march, and steps never fall below `near`.
// A ray that has spent half of its steps trusts the field more and more, rather than stopping in mid-air.
float marchStep(float d, float near, int taken) {
  float haste = max(2.0 * float(taken) / float(STEPS) - 1.0, 0.0);
  return d < near ? safeStep(d) : min(d, max(max(stepLimit, 1.1 * near), d * haste * haste));
}

// How far a field of d can be trusted, if its slope grows with every unit that is travelled.
float stepUnder(float d, float slope, float growth) { return 2.0 * d / (slope + sqrt(slope * slope + 4.0 * growth * abs(d))); }

// How many times farther than its field a squashed shape is, judged by the ellipsoid in its box. For shading only.
// Near the surface the gradient tells. Farther out, Newton's method finds the ellipsoid's closest point.
float unflatten(vec3 p, vec3 size, float most) {
  vec3 u = p / size, radii = size / leastOf(size), squares = radii * radii;
  float nearby = (length(u) + 1e-6) / (length(u / radii) + 1e-6);
  float lift = max(max(-leastOf(squares - abs(u) * squares), length(u * squares) + leastOf(-squares)), 0.0);
  for (int i = 0; i < 4; i++) {
    vec3 v = u * squares / (squares + lift);
    lift += max(length(v) - 1.0, 0.0) * dot(v, v) / max(dot(v, v / (squares + lift)), 1e-20);
  }
  float away = lift * length(u * radii / (squares + lift));
  return min(max(nearby, away / max(length(u) - 1.0, 0.01)), most);
}

float evals = 0.0;

float stepsTaken = 0.0;
