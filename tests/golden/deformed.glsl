// Made by sdfc. Paste it into Shadertoy's Image tab, and drag to orbit.

// ---- Settings ----
const vec3 CAMERA_POSITION = vec3(5.32, 4.48, 7.44);
const vec3 CAMERA_TARGET = vec3(0.5, 0.8, 0.0);
const float CAMERA_FOV = 0.6;
const vec3 COLOR = vec3(0.46, 0.44, 0.41);
const float ROUGHNESS = 0.45;
const float OCCLUSION_REACH = 0.45; // shapes are culled for these reaches: lower them freely,
const float PENUMBRA_REACH = 4.5; // but raising them can show the bounds
const int STEPS = 800, SHADOW_STEPS = 320, OCCLUSION_SAMPLES = 4;

// ---- Shapes and operators ----
float sdSphere(vec3 p, float radius) {
  return length(p) - radius;
}

float sdBox(vec3 p, vec3 size) {
  vec3 q = abs(p) - size;
  return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);
}

float sdCapsule(vec3 p, vec3 a, vec3 b, float radius) {
  vec3 q = p - a, e = b - a;
  return length(q - e * clamp(dot(q, e) / max(dot(e, e), 1e-30), 0.0, 1.0)) - radius;
}

// Counted from iFrame, so that drivers do not unroll loops.
#define ZERO min(iFrame, 0)

const float NOTHING = 1e20;

vec2 mousePosition() {
  return iMouse == vec4(0.0) ? vec2(0.5) : clamp(iMouse.xy / iResolution.xy, 0.0, 1.0);
}

vec3 rotateY(vec3 p, float a) { return vec3(cos(a) * p.x + sin(a) * p.z, p.y, cos(a) * p.z - sin(a) * p.x); }
vec3 rotateAbout(vec3 p, vec3 axis, float a) { return mix(dot(axis, p) * axis, p, cos(a)) + sin(a) * cross(axis, p); }
vec3 nonzero(vec3 scale) { return mix(scale, vec3(1e-9), lessThan(abs(scale), vec3(1e-9))); }
float leastOf(vec3 v) { return min(v.x, min(v.y, v.z)); }

float boxDistance(vec3 p, vec3 low, vec3 high) {
  vec3 beyond = max(low - p, p - high);
  return length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
}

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

// The longest safe step past the shapes whose fields are steeper than a distance. They lower it as they are evaluated.
float stepLimit;

float safeStep(float d) { return stepLimit < 0.0 ? stepLimit : min(d, stepLimit); }

// A slope's bound may be far too high, so only the field itself ends a march, and steps never fall below `near`.
// A ray that has spent half of its steps trusts the field more and more, rather than stopping in mid-air.
float marchStep(float d, float near, int taken) {
  float haste = max(2.0 * float(taken) / float(STEPS) - 1.0, 0.0);
  return d < near ? safeStep(d) : min(d, max(max(stepLimit, 1.1 * near), d * haste * haste));
}

// ---- The scene ----
uint live0 = 0u; // a bit for each group that the present ray comes near

float solids(vec3 p) {
  stepLimit = NOTHING;
  float d = NOTHING;
  if ((live0 & 0x1u) != 0u) {
    float d2 = sdBox(rotateY(p, -2.0 * p.y), vec3(1.0, 1.0, 0.1));
    stepLimit = min(stepLimit, max(clamp(d2, -0.253, 0.253) / 2.95, boxDistance(p, vec3(-1.01), vec3(1.01))));
    d = min(d, d2);
  }
  if ((live0 & 0x2u) != 0u) {
    vec3 q = p - vec3(2.0, 0.0, 0.0);
    float d2 = sdSphere(q, 0.5) - 0.1 * sin(30.0 * q.x);
    stepLimit = min(stepLimit, max(d2 / 4.0, boxDistance(q, vec3(-0.61), vec3(0.61))));
    d = min(d, d2);
  }
  if ((live0 & 0x4u) != 0u) {
    vec3 copies = copiesNear(p.x + 1.75, 0.5, -0.56, 1.56, 0.0, 7.0);
    float d2 = 0.45 + max(copies.z, boxDistance(p, vec3(-2.32, 1.43, -0.57), vec3(3.32, 3.07, 0.57)));
    for (float i = 0.0; i < copies.y; i++) {
      vec3 cell = vec3(copies.x + i, 0.0, 0.0);
      vec3 q = vec3(p.x + 1.75 - 0.5 * cell.x, p.y, p.z);
      d2 = min(d2, sdCapsule(q, vec3(0.0, 2.0, 0.0), vec3(1.0, 2.5, 0.0), 0.1));
    }
    d = min(d, d2);
  }
  return d;
}

// The distance from p to the scene, or less. It is negative inside.
float map(vec3 p) {
  live0 = ~0u;
  return safeStep(solids(p));
}

// ---- Marching ----
// A ray, ready for testing against bounds grown by a margin.
struct Beam { vec3 origin, ray, perUnit; float end, margin; };

Beam beamAlong(vec3 origin, vec3 ray, float end, float margin) { return Beam(origin, ray, 1.0 / nonzero(ray), end, margin); }

// Where it enters and leaves a box. It misses if those are out of order.
vec2 crossing(Beam beam, vec3 low, vec3 high) {
  vec3 a = (low - (beam.origin + beam.margin)) * beam.perUnit, b = (high - (beam.origin - beam.margin)) * beam.perUnit;
  return vec2(max(-leastOf(-min(a, b)), 0.0), min(leastOf(max(a, b)), beam.end));
}

// Widens `span` to cover `inside`, and says whether there was any of that.
bool widen(inout vec2 span, vec2 inside) {
  bool meets = inside.x <= inside.y;
  span = mix(span, vec2(min(span.x, inside.x), max(span.y, inside.y)), bvec2(meets));
  return meets;
}

// How near a surface counts as on it, after a distance t: a small part of a pixel.
float tolerance(float t) { return 0.0003 + 0.0002 * t; }

float penumbraWidth(float t, float softness) { return softness * min(t, PENUMBRA_REACH); }
const mat4x3 CORNERS = mat4x3(1, -1, -1, -1, -1, 1, -1, 1, -1, 1, 1, 1); // of a tetrahedron

// A march under way. The space around t is empty for `clear`, and the next sample is at t + stride.
struct March { float t, end, clear, stride, trend, hit; };

March marchOver(float t, float end) { return March(t, end, 0.0, 0.0, -1.0, NOTHING); }

// Sphere tracing that strides further where the field has been falling slowly (auto-relaxation, Ban and Valasek).
// A stride counts only if the empty spheres at its two ends overlap, so nothing is stepped over.
bool advance(inout March m, float d) {
  bool counts = m.stride <= m.clear + max(d, 0.0);
  m.trend = counts && m.stride > 0.0 ? mix(m.trend, clamp((d - m.clear) / m.stride, -1.0, 0.3), 0.4) : -1.0;
  m.t += counts ? m.stride : 0.0;
  m.clear = counts ? d : m.clear;
  m.stride = min(2.0 * m.clear / (1.0 - m.trend), max(m.end - m.t, m.clear));
  bool hasArrived = m.clear < tolerance(m.t), isPast = m.t + m.clear >= m.end;
  m.hit = hasArrived ? max(m.t + m.clear - tolerance(m.t), 0.0) : isPast ? NOTHING : m.t;
  return !hasArrived && !isPast;
}

// Marks the shapes that a beam comes near, and returns the stretch of it that needs marching.
vec2 aim(Beam beam) {
  live0 = 0u;
  vec2 span = vec2(NOTHING, 0.0);
  live0 |= widen(span, crossing(beam, vec3(-1.01), vec3(1.01))) ? 0x1u : 0u;
  live0 |= widen(span, crossing(beam, vec3(1.39, -0.61, -0.61), vec3(2.61, 0.61, 0.61))) ? 0x2u : 0u;
  live0 |= widen(span, crossing(beam, vec3(-1.86, 1.899, -0.101), vec3(2.86, 2.601, 0.101))) ? 0x4u : 0u;
  return span;
}

float march(vec3 origin, vec3 ray, float t, float end) {
  March m = marchOver(t, end);
  bool goesOn = t < end;
  for (int i = ZERO; i < STEPS && goesOn; i++) {
    float d = solids(origin + ray * (m.t + m.stride));
    goesOn = advance(m, marchStep(d, tolerance(m.t + m.stride), i));
  }
  return m.hit;
}

// Lowers `light` to the ray's closest miss, as a share of the penumbra's width (after Quilez).
float penumbra(vec3 origin, vec3 ray, float t, float end, float softness, float light) {
  for (int i = ZERO; i < SHADOW_STEPS && t < end && light > 0.05; i++) {
    float d = solids(origin + ray * t), width = penumbraWidth(t, softness);
    light = min(light, d / width);
    t += max(safeStep(d) - 0.3 * width, 0.15 * width);
  }
  return light;
}

float trace(vec3 origin, vec3 ray) {
  float end = distance(origin, vec3(0.5, 0.8, 0.0)) + 3.9, t = end;
  vec2 span = aim(beamAlong(origin, ray, t, 2.0 * tolerance(t)));
  t = min(t, march(origin, ray, span.x, span.y));
  return t < end ? t : NOTHING;
}

float shadow(vec3 origin, vec3 ray, float end, float softness) {
  float start = 0.12 * OCCLUSION_REACH, light = 1.0;
  end = min(end, distance(origin, vec3(0.5, 0.8, 0.0)) + 3.9);
  vec2 span = aim(beamAlong(origin, ray, end, 1.24 * penumbraWidth(end, softness)));
  light = penumbra(origin, ray, max(span.x, start), span.y, softness, light);
  return smoothstep(0.05, 1.0, light);
}

// The field at four points around p, as far as shapes within reach of p make it.
vec4 probe(vec3 p, mat4x3 offsets, float reach) {
  // `surface` uses these marks too, so every probe reaches back to the hit.
  aim(beamAlong(p, vec3(0.57735), 0.0, 1.24 * reach));
  vec4 d = vec4(NOTHING);
  for (int i = ZERO; i < 4; i++) d[i] = solids(p + offsets[i]);
  return d;
}

// The field's gradient, from the corners of a tetrahedron, and in w how open the surface is to the sky:
// less where the field rises more slowly along the normal than the distance does. One loop keeps the code small.
vec4 survey(vec3 p, float t) {
  vec3 slope = vec3(0.0, 1e-9, 0.0);
  float open = 1.0, fine = 0.3 * tolerance(t);
  for (int i = ZERO; i <= OCCLUSION_SAMPLES / 4; i++) {
    vec3 n = normalize(slope);
    vec4 h = (vec4(4 * i) - vec4(3, 2, 1, 0)) * OCCLUSION_REACH / float(OCCLUSION_SAMPLES);
    float lift = i == 0 ? 0.0 : OCCLUSION_REACH;
    vec4 d = probe(p + n * lift, i == 0 ? CORNERS * fine : outerProduct(n, h - lift), lift + 10.0 * fine);
    if (i == 0) slope += CORNERS * d / (4.0 * fine);
    else open -= dot(clamp(1.0 - d / h / clamp(length(slope), 0.01, 1.0), 0.0, 1.0), vec4(0.9)) / float(OCCLUSION_SAMPLES);
  }
  return vec4(slope, open);
}

// ---- Light ----
struct Light { vec3 toward, color; float range, softness; };
Light sun(vec3 direction, vec3 color, float softness) { return Light(normalize(direction), color, NOTHING, softness); }

vec3 background(vec3 ray) {
  return mix(vec3(0.62, 0.68, 0.76), ray.y > 0.0 ? vec3(0.16, 0.32, 0.7) : vec3(0.02, 0.07, 0.2), 1.0 - exp(-5.0 * abs(ray.y)));
}

Light lightAt(int i, vec3 p) {
  return sun(vec3(-0.3, 0.8, 0.55), vec3(1.0, 0.94, 0.84), 0.06);
}

// The background's light on a surface.
vec3 ambient(vec3 n) {
  vec3 horizon = background(vec3(0.0, 0.0, -1.0));
  return 0.02 + 0.3 * mix(0.4 * horizon.ggg, background(vec3(0.0, 1.0, 0.0)) + horizon, 0.5 + 0.5 * n.y);
}

// Lambert's diffuse light and a GGX highlight for each light, then the background's share.
vec3 shade(vec3 p, vec3 n, vec3 ray, float open, float firmness) {
  vec3 diffuse = COLOR, specular = vec3(0.04);
  float rough = clamp(ROUGHNESS, 0.08, 1.0), spread = rough * rough * rough * rough;
  vec3 gloss = mix(specular, max(specular, 1.0 - rough), pow(1.0 - min(abs(dot(n, ray)), 0.999), 5.0));
  vec3 color = diffuse * ambient(n) + gloss * mix(background(reflect(ray, n)), ambient(n), rough);
  color *= open;
  for (int i = ZERO; i < 1; i++) {
    Light light = lightAt(i, p);
    float facing = max(dot(n, light.toward), 0.0);
    if (facing > 0.0) facing *= shadow(p, light.toward, light.range, light.softness * firmness);
    vec3 halfway = normalize(light.toward - 0.999 * ray);
    float peak = dot(n, halfway) * dot(n, halfway) * (spread - 1.0) + 1.0, edge = max(dot(halfway, light.toward), 0.3);
    color += light.color * facing * (diffuse + specular * spread / (4.0 * peak * peak * edge * edge));
  }
  return color;
}

// Leaves ordinary colours alone, rolls bright ones off towards white, and applies gamma.
vec3 toDisplay(vec3 color) {
  float peak = max(max(color.r, color.g), max(color.b, 0.8)), kept = 1.0 - 0.04 / (peak - 0.6);
  color = mix(vec3(kept), color * kept / peak, 1.0 / (1.0 + 0.2 * (peak - kept)));
  return pow(max(color, 0.0), vec3(1.0 / 2.2));
}

// ---- The picture ----
// The light along a ray, and the distance to its hit.
vec3 radiance(vec3 origin, vec3 ray, out float t) {
  t = trace(origin, ray);
  if (t == NOTHING) return background(ray);
  vec4 around = survey(origin + ray * t, t);
  vec3 p = origin + ray * t, n = normalize(around.xyz);
  return shade(p, n, ray, around.w, clamp(length(around.xyz), 0.01, 1.0));
}

// What the screen shows for a ray, and the distance to its hit, which is negative for a miss.
vec3 render(vec3 origin, vec3 ray, out float t) {
  vec3 color = toDisplay(radiance(origin, ray, t));
  if (t == NOTHING) t = -1.0;
  return color;
}

// The camera's right, up and backward directions, turned about its target by a yaw and a pitch.
mat3 cameraAxes(vec3 offset, vec3 up, vec2 turn) {
  vec3 side = cross(up, offset);
  float pitch = clamp(atan(dot(up, offset), length(side)) + turn.y, -1.5707, 1.5707);
  if (length(side) < 1e-6 * length(offset)) side = cross(up, abs(up.z) < 0.9 ? vec3(0, 0, 1) : vec3(1, 0, 0));
  side = rotateAbout(normalize(side), up, turn.x);
  vec3 back = cos(pitch) * cross(side, up) + sin(pitch) * up;
  return mat3(side, cross(back, side), back);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec3 target = CAMERA_TARGET, offset = CAMERA_POSITION - target;
  mat3 axes = cameraAxes(offset, vec3(0.0, 1.0, 0.0), (0.5 - mousePosition()) * vec2(6.2831853, 2.5));
  float t, zoom = 2.0 * tan(0.5 * CAMERA_FOV) / iResolution.y;
  vec2 uv = (fragCoord - 0.5 * iResolution.xy) * zoom;
  fragColor = vec4(render(target + axes[2] * length(offset), axes * normalize(vec3(uv, -1.0)), t), 1.0);
}
