// Made by sdfc. Paste it into Shadertoy's Image tab, and drag to orbit.

// ---- Params: edit them within their ranges ----
const float blend = 0.2; // from 0.0 to 0.5

// ---- Settings ----
const vec3 CAMERA_POSITION = vec3(2.32, 1.6, 3.4);
const vec3 CAMERA_TARGET = vec3(0.12, -0.08, 0.0);
const vec3 CAMERA_UP = vec3(0.0, 1.0, 0.0);
const float CAMERA_FOV = 0.6;
const float FRAME_WIDTH = 0.92; // a picture that is narrower for its height zooms out
const float SIZE = 1.2;
const float FAR = 47.0; // the view fades out here
const float OCCLUSION_REACH = 0.23; // shapes are culled for these reaches: lower them freely,
const float PENUMBRA_REACH = 2.3; // but raising them can show the bounds
const int STEPS = 400, SHADOW_STEPS = 160, OCCLUSION_SAMPLES = 4, LIGHTS = 1;
#define ZERO 0 // Loops start here. If the scene grows slow to compile, make it min(iFrame, 0).
const float NOTHING = 1e20;
vec2 mousePosition() { return iMouse == vec4(0.0) ? vec2(0.5) : clamp(iMouse.xy / iResolution.xy, 0.0, 1.0); }
float leastOf(vec3 v) { return min(v.x, min(v.y, v.z)); }
vec3 nonzero(vec3 v) { return mix(v, vec3(1e-9), lessThan(abs(v), vec3(1e-9))); }

// ---- Shapes and operators ----
struct Surface { float d; vec3 color; float roughness; };

Surface mixSurfaces(Surface a, Surface b, float t, float d) {
  return Surface(d, mix(a.color, b.color, t), mix(a.roughness, b.roughness, t));
}

float sdSphere(vec3 p, float radius) { return length(p) - radius; }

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

vec3 rotateY(vec3 p, float a) { return vec3(cos(a) * p.x + sin(a) * p.z, p.y, cos(a) * p.z - sin(a) * p.x); }

Surface closest(Surface a, Surface b) {
  if (b.d < a.d) return b;
  return a;
}

float blendGap(Surface a, Surface b, float k) { return min(abs(a.d - b.d) / max(k, 1e-15), 1e4); }
float nearness(Surface a, Surface b, float k) { return max(1.0 - blendGap(a, b, k), 0.0); }

// The farther surface gives `share` of the material.
Surface blended(Surface a, Surface b, float share, float d) { return mixSurfaces(a, b, b.d < a.d ? 1.0 - share : share, d); }

Surface blendQuadratic(Surface a, Surface b, float k) {
  return blended(a, b, 0.5 * nearness(a, b, k), sminQuadratic(a.d, b.d, k));
}

// ---- The scene ----
vec3 offsetNow;

// Add shapes of your own here, as in `return length(p - vec3(0, 1, 0)) - 0.3;`
float extra(vec3 p) { return NOTHING; }

// The material at p, where the normal is n.
Surface surface(vec3 p) {
  vec3 q = p - offsetNow;
  Surface s = Surface(sdSphere(q, 0.4), vec3(1.0, 0.2746773, 0.4507858), 0.3); // head
  s = blendQuadratic(s, Surface(sdCapsule(q, vec3(0.0), vec3(0.6, -0.5, 0.0), 0.05), vec3(0.46, 0.44, 0.41), 0.45), blend); // leg
  s = blendQuadratic(s, Surface(sdCapsule(rotateY(q, -2.0943952), vec3(0.0), vec3(0.6, -0.5, 0.0), 0.05), vec3(0.46, 0.44, 0.41), 0.45), blend); // leg
  s = blendQuadratic(s, Surface(sdCapsule(rotateY(q, 2.0943952), vec3(0.0), vec3(0.6, -0.5, 0.0), 0.05), vec3(0.46, 0.44, 0.41), 0.45), blend); // leg
  return closest(s, closest(Surface(sdPlane(p, vec3(0.0, 1.0, 0.0), -0.6), vec3(0.46, 0.44, 0.41), 0.45), Surface(extra(p), vec3(0.46, 0.44, 0.41), 0.45)));
}

float shapes(vec3 p) {
  vec3 q = p - offsetNow;
  float d = sdSphere(q, 0.4); // head
  d = sminQuadratic(d, sdCapsule(q, vec3(0.0), vec3(0.6, -0.5, 0.0), 0.05), blend); // leg
  d = sminQuadratic(d, sdCapsule(rotateY(q, -2.0943952), vec3(0.0), vec3(0.6, -0.5, 0.0), 0.05), blend); // leg
  d = sminQuadratic(d, sdCapsule(rotateY(q, 2.0943952), vec3(0.0), vec3(0.6, -0.5, 0.0), 0.05), blend); // leg
  return min(d, extra(p));
}

// What changes from frame to frame, worked out once and not at every step.
void animate() { offsetNow = vec3(0.0, 0.1 * sin(2.0 * iTime), 0.0); }

// The distance from p to the scene, or less. It is negative inside.
float map(vec3 p) {
  animate();
  return min(shapes(p), sdPlane(p, vec3(0.0, 1.0, 0.0), -0.6));
}

// ---- Marching ----
struct Ray { vec3 origin, direction; float start, near, spread; }; // within near + spread * t of a surface is on it
struct Query { int kind; Ray ray; float end, width; };
struct Segment { vec3 origin, direction, perUnit, toLow, toHigh; float end, margin; }; // all that can answer a query is within margin

// Where it enters and leaves a box. It misses if those are out of order.
vec2 throughBox(Segment s, vec3 low, vec3 high) {
  vec3 a = low * s.perUnit + s.toLow, b = high * s.perUnit + s.toHigh;
  return vec2(max(-leastOf(-min(a, b)), 0.0), min(leastOf(max(a, b)), s.end));
}

// The same for a box that needs `growth` times the margin.
vec2 throughGrowingBox(Segment s, vec3 low, vec3 high, vec3 growth) {
  return throughBox(s, low - (growth - 1.0) * s.margin, high + (growth - 1.0) * s.margin);
}

const int CROSSING = 0, SHADOW = 1, NORMAL = 2, OCCLUSION = 3;
float penumbraWidth(Query query, float t) { return query.width * min(t, PENUMBRA_REACH); }
float tolerance(Ray ray, float t) { return ray.near + ray.spread * t; }

// The boxes that it is tested against grow by `growth` for each unit of the field.
Segment segmentOf(Query query, float growth) {
  Ray ray = query.ray;
  float reach = query.kind == SHADOW ? penumbraWidth(query, query.end) : query.kind == OCCLUSION ? query.end : 0.0;
  float margin = max(growth * reach, 2.0 * tolerance(ray, query.end)), end = query.end;
  if (query.kind >= NORMAL) ray.origin += ray.direction * end, ray.direction = vec3(0.57735), end = 0.0;
  vec3 perUnit = 1.0 / nonzero(ray.direction);
  return Segment(ray.origin, ray.direction, perUnit, -(margin + ray.origin) * perUnit, (margin - ray.origin) * perUnit, end, margin);
}

vec2 cull(inout Query query) {
  return throughGrowingBox(segmentOf(query, 1.0), vec3(-0.7, -0.9, -0.92), vec3(0.9, 0.75, 0.92), vec3(1.37, 1.0, 1.37));
}

float rayEnd(vec3 origin) { return FAR; }
const mat4x3 CORNERS = mat4x3(1, 1, 1, -1, 1, -1, -1, -1, 1, 1, -1, -1); // of the tetrahedron that a NORMAL samples

// What a march would find of a plane, in closed form.
vec4 meetPlane(Query query, vec3 normal, float offset) {
  float height = dot(query.ray.origin, normal) - offset, rise = dot(query.ray.direction, normal);
  if (query.kind == NORMAL) return height + query.width * (normal * CORNERS);
  if (query.kind == OCCLUSION) return height + rise * mix(vec4(query.ray.start), vec4(query.end), vec4(0, 1, 2, 3) / 3.0);
  if (query.kind == SHADOW) {
    float lowest = height + min(rise * min(query.end, PENUMBRA_REACH), rise * query.end);
    return vec4(lowest / penumbraWidth(query, query.end));
  }
  float closing = query.ray.spread - rise;
  return vec4(height < query.ray.near ? 0.0 : closing > 0.0 ? (height - query.ray.near) / closing : NOTHING, vec3(NOTHING));
}

// The space round the last sample is empty for `clear`, and the next one is `stride` further on.
struct Pace { float clear, stride, trend; };

float field(Query query, vec3 p) { return shapes(p); }

// A stride counts only if the empty spheres at its two ends overlap, so nothing is stepped over.
// One that ends inside a solid is taken again, as far as the secant's zero.
void takeBackOvershoot(inout Pace pace, inout float t, inout float d, float near) {
  bool counts = pace.stride <= (d > -near ? pace.clear + max(d, 0.0) : 0.0);
  float slope = clamp((d - pace.clear) / max(pace.stride, 1e-30), -1.0, 0.3);
  pace.trend = counts && pace.stride > 0.0 ? mix(pace.trend, slope, 0.4) : -1.0;
  t -= counts ? 0.0 : pace.stride;
  d = counts ? d : pace.clear * min(pace.stride / (pace.clear - min(d, 0.0)), 1.0);
}

// Strides further where the field has been falling slowly (auto-relaxation, Ban and Valasek).
float relaxedStride(inout Pace pace, float d, float left) {
  pace.clear = d;
  return pace.stride = max(min(2.0 * d / (1.0 - pace.trend), 0.999 * left), d);
}

// Lowers `found` along a span: to the distance of a CROSSING (sphere tracing, Hart), to a SHADOW's closest miss as a
// share of the penumbra (after Quilez), or to the field at four points for a NORMAL or an OCCLUSION.
vec4 march(Query query, vec2 span, vec4 found) {
  if (query.kind >= NORMAL && span.x <= span.y) span = vec2(0.0, NOTHING);
  vec3 corner = vec3(query.kind == NORMAL ? query.width : 0.0);
  float t = max(span.x, query.ray.start);
  Pace pace = Pace(0.0, 0.0, -1.0);
  int steps = query.kind == CROSSING ? STEPS : query.kind == SHADOW ? SHADOW_STEPS : 4;
  for (int i = ZERO; i < steps && t <= span.y; i++) {
    vec3 p = query.ray.origin + query.ray.direction * t + corner;
    float near = tolerance(query.ray, t), width = penumbraWidth(query, t);
    float d = field(query, p);
    if (query.kind == CROSSING) {
      takeBackOvershoot(pace, t, d, near);
      // It stops just short, so that touching faces leave no seam.
      if (d < near) { t = max(t + d - near, 0.0); break; }
      t += relaxedStride(pace, d, span.y - t);
    } else if (query.kind == SHADOW) {
      found.x = min(found.x, d / width);
      t += found.x > 0.05 ? max(d - 0.1 * width, 0.3 * width) : NOTHING;
    } else {
      found = vec4(found.yzw, min(found.x, d));
      corner = vec3(-corner.y, corner.x, -corner.z);
      t += (query.end - query.ray.start) / 3.0;
    }
  }
  return query.kind == CROSSING && t <= span.y ? vec4(min(found.x, t), found.yzw) : found;
}

vec4 trace(Query query) {
  float end = min(query.end, rayEnd(query.ray.origin));
  vec4 found = vec4(query.kind == SHADOW ? 1.0 : NOTHING);
  query.end = end;
  found = min(found, meetPlane(query, vec3(0.0, 1.0, 0.0), -0.6));
  if (query.kind == CROSSING) query.end = min(end, found.x);
  vec2 span = cull(query);
  found = march(query, extra(query.ray.origin) < NOTHING ? vec2(0.0, query.end) : span, found);
  return query.kind == CROSSING && found.x >= end ? vec4(NOTHING) : found;
}

Query ask(int kind, Ray ray, float end, float width) { return Query(kind, ray, end, width); }

// ---- Light ----
struct Light { vec3 toward, color; float range, softness; };
Light sun(vec3 direction, vec3 color, float softness) { return Light(normalize(direction), color, NOTHING, softness); }
Light lightAt(int i, vec3 p, vec3 n) { return sun(vec3(0.4082483, 0.8164966, 0.4082483), vec3(1.0, 0.94, 0.84), 0.1); }
vec3 daySky(float up) { return mix(up > 0.0 ? vec3(0.16, 0.32, 0.7) : vec3(0.02, 0.07, 0.2), vec3(0.62, 0.68, 0.76), exp(-5.0 * abs(up))); }
vec3 background(vec3 ray) { return daySky(ray.y); }
vec3 dayLight(float up) { return mix(vec3(0.1016), vec3(0.255, 0.321, 0.458), 0.5 + 0.5 * up); }
vec3 ambient(vec3 n) { return dayLight(n.y); }
vec3 sky(Ray ray) { return background(ray.direction); }

vec3 fadeOut(Ray ray, float t, inout vec3 weight) {
  vec3 lost = weight * (t < NOTHING ? smoothstep(0.15 * FAR, FAR, t) : 0.0);
  weight -= lost;
  return lost * sky(ray);
}

// Gives the light that is gathered up to t, and lowers the weight of what lies beyond.
vec3 throughAir(Ray ray, float t, inout vec3 weight, bool isFromEye) {
  vec3 color = vec3(0.0);
  color += fadeOut(ray, t, weight);
  return color;
}

struct Material { vec3 color; float roughness; };
struct Hit { vec3 p, normal; float t, id, near, slope, exposure, lit[LIGHTS]; };

Material materialAt(Hit hit, Ray ray) {
  Surface s = surface(hit.p);
  return Material(s.color, s.roughness);
}

// Asks the scene one thing about a ray's hit: where it is, its normal, some of its occlusion, or light i's shadow.
void learn(inout Hit hit, Ray ray, int kind, int i) {
  vec4 heights = (float(4 * i) + vec4(1, 2, 3, 4)) * OCCLUSION_REACH / float(OCCLUSION_SAMPLES);
  Query query = ask(kind, ray, NOTHING, 0.0);
  // The stencil is a power of two, which keeps its corners exact far from the origin.
  if (kind == NORMAL) query = ask(kind, Ray(hit.p, hit.normal, 0.0, 2.0 * hit.near, 0.0), 0.0, exp2(ceil(log2(0.2 * hit.near))));
  if (kind == OCCLUSION) query = ask(kind, Ray(hit.p, hit.normal, heights.x, hit.near, 0.0), heights.w, 0.0);
  if (kind == SHADOW) {
    Light light = lightAt(i, hit.p, hit.normal);
    if (dot(hit.normal, light.toward) <= 0.0) return;
    query = ask(kind, Ray(hit.p, light.toward, 0.12 * OCCLUSION_REACH, hit.near, 0.0), light.range, light.softness);
  }
  vec4 found = trace(query);
  if (kind == CROSSING) hit.t = found.x, hit.id = found.y, hit.p = ray.origin + ray.direction * hit.t, hit.normal = vec3(0.0);
  if (kind == CROSSING) hit.near = max(tolerance(ray, hit.t), -3e-7 * leastOf(-abs(hit.p))), hit.exposure = 1.0;
  if (kind == NORMAL) hit.normal = normalize(CORNERS * (found - found.x) / query.width + vec3(0.0, 1e-9, 0.0));
  if (kind == OCCLUSION) hit.exposure -= dot(clamp(1.0 - found / heights, 0.0, 1.0), vec4(0.9)) / float(OCCLUSION_SAMPLES);
  for (int j = 0; j < LIGHTS; j++) if (kind == SHADOW && j == i) hit.lit[j] = smoothstep(0.05, 1.0, found.x); // Direct3D cannot store at i.
}

Hit examine(Ray ray) {
  Hit hit;
  learn(hit, ray, CROSSING, 0);
  if (hit.t == NOTHING) return hit;
  learn(hit, ray, NORMAL, 0);
  for (int i = 0; i < OCCLUSION_SAMPLES / 4; i++) learn(hit, ray, OCCLUSION, i);
  for (int i = ZERO; i < LIGHTS; i++) learn(hit, ray, SHADOW, i);
  return hit;
}

float ggx(vec3 n, vec3 ray, vec3 toward, float spread) {
  vec3 halfway = normalize(toward - 0.999 * ray);
  float peak = dot(n, halfway) * dot(n, halfway) * (spread - 1.0) + 1.0, edge = max(dot(halfway, toward), 0.3);
  return spread / (4.0 * peak * peak * edge * edge);
}

// The background's share, then Lambert's diffuse light and a GGX highlight for each light.
vec3 shade(Hit hit, Material m, vec3 ray) {
  vec3 n = hit.normal, diffuse = m.color, specular = vec3(0.04), around = ambient(n);
  float rough = clamp(m.roughness, 0.08, 1.0), spread = rough * rough * rough * rough;
  vec3 gloss = mix(specular, max(specular, 1.0 - rough), pow(1.0 - min(abs(dot(n, ray)), 0.999), 5.0));
  vec3 color = hit.exposure * (diffuse * around + gloss * mix(background(reflect(ray, n)), around, rough));
  for (int i = ZERO; i < LIGHTS; i++) {
    Light light = lightAt(i, hit.p, hit.normal);
    if (dot(n, light.toward) > 0.0) color += light.color * hit.lit[i] * dot(n, light.toward) * (diffuse + specular * ggx(n, ray, light.toward, spread));
  }
  return color;
}

vec3 radiance(Ray ray, out float t) {
  Hit hit = examine(ray);
  vec3 beyond = (t = hit.t) == NOTHING ? sky(ray) : shade(hit, materialAt(hit, ray), ray.direction);
  vec3 weight = vec3(1.0), color = throughAir(ray, t, weight, true);
  return color + weight * beyond;
}

// ---- The picture ----
// Leaves ordinary colours alone, and rolls bright ones off towards white.
vec3 rollOff(vec3 color) {
  float peak = max(max(color.r, color.g), max(color.b, 0.8)), kept = 1.0 - 0.04 / (peak - 0.6);
  return max(mix(vec3(kept), color * kept / peak, 1.0 / (1.0 + 0.2 * (peak - kept))), 0.0);
}

vec3 toSrgb(vec3 color) { return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 12.92 * color, lessThan(color, vec3(0.0031308))); }
vec3 render(Ray ray, out float t) { return toSrgb(rollOff(radiance(ray, t))); }

// The ray through a place on the screen, after a yaw and a pitch about the target. It hits within 8% of a pixel.
Ray cameraRay(vec2 fragCoord) {
  vec2 orbit = (0.5 - mousePosition()) * vec2(6.2831853, 2.5);
  vec3 offset = CAMERA_POSITION - CAMERA_TARGET, up = CAMERA_UP, side = cross(up, offset);
  float pitch = clamp(atan(dot(up, offset), length(side) + 1e-30) + orbit.y, -1.5707, 1.5707);
  if (length(side) < 1e-6 * length(offset)) side = cross(up, abs(up.z) < 0.9 ? vec3(0, 0, 1) : vec3(1, 0, 0));
  side = cos(orbit.x) * normalize(side) + sin(orbit.x) * cross(up, normalize(side));
  vec3 back = cos(pitch) * cross(side, up) + sin(pitch) * up;
  float range = length(offset), pixel = 2.0 * tan(0.5 * CAMERA_FOV) * max(1.0 / iResolution.y, FRAME_WIDTH / iResolution.x);
  vec3 across = mat2x3(side, cross(back, side)) * (fragCoord - 0.5 * iResolution.xy) * pixel;
  return Ray(CAMERA_TARGET + back * range, normalize(across - back), 0.0, 1e-5 * SIZE, max(0.08 * pixel, 3e-7));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  animate();
  float t;
  fragColor = vec4(render(cameraRay(fragCoord), t), 1.0);
}
