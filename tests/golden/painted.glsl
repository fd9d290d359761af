// Made by sdfc. Paste it into Shadertoy's Image tab, and drag to orbit.

// ---- Params: edit them within their ranges ----
const float blend = 0.2; // from 0.0 to 0.5

// ---- Settings ----
const vec3 CAMERA_POSITION = vec3(2.08, 1.42, 3.03);
const vec3 CAMERA_TARGET = vec3(0.12, -0.08, 0.0);
const float CAMERA_FOV = 0.6;
const float FAR = 42.0; // the view fades out here
const float OCCLUSION_REACH = 0.23; // shapes are culled for these reaches: lower them freely,
const float PENUMBRA_REACH = 2.3; // but raising them can show the bounds
const int STEPS = 400, SHADOW_STEPS = 160, OCCLUSION_SAMPLES = 4;

// ---- Shapes and operators ----
float sdSphere(vec3 p, float radius) {
  return length(p) - radius;
}

float sdPlane(vec3 p, vec3 normal, float offset) {
  return dot(p, normal) - offset;
}

float sdCapsule(vec3 p, vec3 a, vec3 b, float radius) {
  vec3 q = p - a, e = b - a;
  return length(q - e * clamp(dot(q, e) / max(dot(e, e), 1e-30), 0.0, 1.0)) - radius;
}

float sminQuadratic(float a, float b, float k) {
  float h = max(k - abs(a - b), 0.0);
  return min(a, b) - h * h * (0.25 / max(k, 1e-30));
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

// A distance, and the material of the surface there.
struct Surface {
  float d;
  vec3 color;
  float roughness;
};

Surface mixSurfaces(Surface a, Surface b, float t, float d) {
  return Surface(d, mix(a.color, b.color, t), mix(a.roughness, b.roughness, t));
}

Surface closest(Surface a, Surface b) {
  if (b.d < a.d) return b;
  return a;
}

Surface blendQuadratic(Surface a, Surface b, float k) {
  float gap = min(abs(a.d - b.d) / max(k, 1e-15), 1e4), share = 0.5 * max(1.0 - gap, 0.0);
  return mixSurfaces(a, b, b.d < a.d ? 1.0 - share : share, sminQuadratic(a.d, b.d, k));
}

// ---- The scene ----
// What changes from frame to frame, worked out once and not at every step.
vec3 motion;

void animate() {
  motion = vec3(0.0, 0.1 * sin(2.0 * iTime), 0.0);
}

float solids(vec3 p) {
  vec3 q = p - motion;
  float d = sdSphere(q, 0.4); // head
  d = sminQuadratic(d, sdCapsule(q, vec3(0.0), vec3(0.6, -0.5, 0.0), 0.05), blend); // leg
  d = sminQuadratic(d, sdCapsule(rotateY(q, -2.0943952), vec3(0.0), vec3(0.6, -0.5, 0.0), 0.05), blend); // leg
  d = sminQuadratic(d, sdCapsule(rotateY(q, 2.0943952), vec3(0.0), vec3(0.6, -0.5, 0.0), 0.05), blend); // leg
  return d;
}

float nearby(vec3 p) {
  return min(solids(p), sdPlane(p, vec3(0.0, 1.0, 0.0), -0.6));
}

// The distance from p to the scene, or less. It is negative inside.
float map(vec3 p) {
  animate();
  return min(solids(p), sdPlane(p, vec3(0.0, 1.0, 0.0), -0.6));
}

// The material at p, where the normal is n.
Surface surface(vec3 p, vec3 n) {
  vec3 q = p - motion;
  Surface s = Surface(sdSphere(q, 0.4), vec3(1.0, 0.2746773, 0.4507858), 0.3); // head
  s = blendQuadratic(s, Surface(sdCapsule(q, vec3(0.0), vec3(0.6, -0.5, 0.0), 0.05), vec3(0.46, 0.44, 0.41), 0.45), blend); // leg
  s = blendQuadratic(s, Surface(sdCapsule(rotateY(q, -2.0943952), vec3(0.0), vec3(0.6, -0.5, 0.0), 0.05), vec3(0.46, 0.44, 0.41), 0.45), blend); // leg
  s = blendQuadratic(s, Surface(sdCapsule(rotateY(q, 2.0943952), vec3(0.0), vec3(0.6, -0.5, 0.0), 0.05), vec3(0.46, 0.44, 0.41), 0.45), blend); // leg
  return closest(s, Surface(sdPlane(p, vec3(0.0, 1.0, 0.0), -0.6), vec3(0.46, 0.44, 0.41), 0.45));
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

// How near a surface counts as on it, after a distance t: a small part of a pixel.
float tolerance(float t) { return 0.0001 + 0.0002 * t; }

float penumbraWidth(float t, float softness) { return softness * min(t, PENUMBRA_REACH); }
const mat4x3 CORNERS = mat4x3(1, -1, -1, -1, -1, 1, -1, 1, -1, 1, 1, 1); // of a tetrahedron

// A ground is a plane: its normal, then its offset.
float hitGround(vec3 origin, vec3 ray, vec4 ground) {
  float closing = tolerance(1.0) - tolerance(0.0) - dot(ray, ground.xyz);
  float height = dot(origin, ground.xyz) - ground.w - tolerance(0.0);
  return height < 0.0 ? 0.0 : closing > 0.0 ? height / closing : NOTHING;
}

float groundPenumbra(vec3 origin, vec3 ray, float end, float softness, vec4 ground) {
  vec2 t = vec2(min(end, PENUMBRA_REACH), end);
  vec2 height = dot(origin, ground.xyz) - ground.w + dot(ray, ground.xyz) * t;
  return min(height.x, height.y) / penumbraWidth(end, softness);
}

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

vec2 aim(Beam beam) { return crossing(beam, vec3(-0.7, -0.9, -0.92), vec3(0.9, 0.75, 0.92)); }

float march(vec3 origin, vec3 ray, float t, float end) {
  March m = marchOver(t, end);
  bool goesOn = t < end;
  for (int i = ZERO; i < STEPS && goesOn; i++) {
    float d = solids(origin + ray * (m.t + m.stride));
    goesOn = advance(m, d);
  }
  return m.hit;
}

// Lowers `light` to the ray's closest miss, as a share of the penumbra's width (after Quilez).
float penumbra(vec3 origin, vec3 ray, float t, float end, float softness, float light) {
  for (int i = ZERO; i < SHADOW_STEPS && t < end && light > 0.05; i++) {
    float d = solids(origin + ray * t), width = penumbraWidth(t, softness);
    light = min(light, d / width);
    t += max(d - 0.3 * width, 0.15 * width);
  }
  return light;
}

float trace(vec3 origin, vec3 ray) {
  float end = FAR, t = end;
  t = min(t, hitGround(origin, ray, vec4(vec3(0.0, 1.0, 0.0), -0.6)));
  vec2 span = aim(beamAlong(origin, ray, t, 2.0 * tolerance(t)));
  t = min(t, march(origin, ray, span.x, span.y));
  return t < end ? t : NOTHING;
}

float shadow(vec3 origin, vec3 ray, float end, float softness) {
  float start = 0.12 * OCCLUSION_REACH, light = 1.0;
  end = min(end, FAR);
  light = min(light, groundPenumbra(origin, ray, end, softness, vec4(vec3(0.0, 1.0, 0.0), -0.6)));
  vec2 span = aim(beamAlong(origin, ray, end, 1.37 * penumbraWidth(end, softness)));
  light = penumbra(origin, ray, max(span.x, start), span.y, softness, light);
  return smoothstep(0.05, 1.0, light);
}

// The field at four points around p, as far as shapes within reach of p make it.
vec4 probe(vec3 p, mat4x3 offsets, float reach) {
  vec4 d = vec4(NOTHING);
  for (int i = ZERO; i < 4; i++) d[i] = nearby(p + offsets[i]);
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
    else open -= dot(clamp(1.0 - d / h, 0.0, 1.0), vec4(0.9)) / float(OCCLUSION_SAMPLES);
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
  return sun(vec3(0.4082483, 0.8164966, 0.4082483), vec3(1.0, 0.94, 0.84), 0.1);
}

// The background's light on a surface.
vec3 ambient(vec3 n) {
  vec3 horizon = background(vec3(0.0, 0.0, -1.0));
  return 0.02 + 0.3 * mix(0.4 * horizon.ggg, background(vec3(0.0, 1.0, 0.0)) + horizon, 0.5 + 0.5 * n.y);
}

// Lambert's diffuse light and a GGX highlight for each light, then the background's share.
vec3 shade(vec3 p, vec3 n, vec3 ray, float open, Surface s) {
  vec3 diffuse = s.color, specular = vec3(0.04);
  float rough = clamp(s.roughness, 0.08, 1.0), spread = rough * rough * rough * rough;
  vec3 gloss = mix(specular, max(specular, 1.0 - rough), pow(1.0 - min(abs(dot(n, ray)), 0.999), 5.0));
  vec3 color = diffuse * ambient(n) + gloss * mix(background(reflect(ray, n)), ambient(n), rough);
  color *= open;
  for (int i = ZERO; i < 1; i++) {
    Light light = lightAt(i, p);
    float facing = max(dot(n, light.toward), 0.0);
    if (facing > 0.0) facing *= shadow(p, light.toward, light.range, light.softness);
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
  return mix(background(ray), shade(p, n, ray, around.w, surface(p, n)), (1.0 - smoothstep(0.15 * FAR, FAR, t)));
}

// What the screen shows for a ray, and the distance to its hit, which is negative for a miss.
vec3 render(vec3 origin, vec3 ray, out float t) {
  animate();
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
  animate();
  vec3 target = CAMERA_TARGET, offset = CAMERA_POSITION - target;
  mat3 axes = cameraAxes(offset, vec3(0.0, 1.0, 0.0), (0.5 - mousePosition()) * vec2(6.2831853, 2.5));
  float t, zoom = 2.0 * tan(0.5 * CAMERA_FOV) / iResolution.y;
  vec2 uv = (fragCoord - 0.5 * iResolution.xy) * zoom;
  fragColor = vec4(render(target + axes[2] * length(offset), axes * normalize(vec3(uv, -1.0)), t), 1.0);
}
