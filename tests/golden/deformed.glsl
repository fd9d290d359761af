// Made by sdfc. Paste it into Shadertoy's Image tab, and drag to orbit.

// ---- Settings ----
const vec3 CAMERA_POSITION = vec3(5.92, 4.94, 8.38);
const vec3 CAMERA_TARGET = vec3(0.5, 0.8, 0.0);
const vec3 CAMERA_UP = vec3(0.0, 1.0, 0.0);
const float CAMERA_FOV = 0.6;
const float FRAME_WIDTH = 1.0; // a picture that is narrower for its height zooms out
const float SIZE = 3.1;
const float FAR = 120.0;
const float OCCLUSION_REACH = 0.45; // shapes are culled for these reaches: lower them freely,
const float PENUMBRA_REACH = 4.5; // but raising them can show the bounds
const int STEPS = 800, SHADOW_STEPS = 320, OCCLUSION_SAMPLES = 4, LIGHTS = 1;
const vec3 COLOR = vec3(0.78, 0.15, 0.05);
const float ROUGHNESS = 0.33;
#define ZERO min(iFrame, 0) // Loops start here, so that drivers do not unroll them.
const float NOTHING = 1e20;
vec2 mousePosition() { return iMouse == vec4(0.0) ? vec2(0.5) : clamp(iMouse.xy / iResolution.xy, 0.0, 1.0); }
float leastOf(vec3 v) { return min(v.x, min(v.y, v.z)); }
vec3 nonzero(vec3 v) { return mix(v, vec3(1e-9), lessThan(abs(v), vec3(1e-9))); }

// ---- Shapes and operators ----
float sdSphere(vec3 p, float radius) { return length(p) - radius; }

float sdBox(vec3 p, vec3 size) {
  vec3 q = abs(p) - size;
  return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);
}

float sdCapsule(vec3 p, vec3 a, vec3 b, float radius) {
  vec3 q = p - a, e = b - a;
  return length(q - e * clamp(dot(q, e) / max(dot(e, e), 1e-30), 0.0, 1.0)) - radius;
}

vec3 rotateY(vec3 p, float a) { return vec3(cos(a) * p.x + sin(a) * p.z, p.y, cos(a) * p.z - sin(a) * p.x); }

float boxDistance(vec3 p, vec3 low, vec3 high) {
  vec3 beyond = max(low - p, p - high);
  return length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
}

// How far p is outside a box, along the axis where that is most.
float boxGap(vec3 p, vec3 low, vec3 high) { return -leastOf(min(p - low, high - p)); }

// Along one axis of a repeat: the first copy that comes within `margin` of x, how many do, and the gap to the next.
// Copy i reaches from i * spacing + low to i * spacing + high.
vec3 copiesNear(float x, float spacing, float low, float high, float margin, float first, float last) {
  if (spacing == 0.0) return vec3(0.0, 1.0, NOTHING);
  vec2 reach = clamp(vec2(-high - margin, margin - low) / spacing, -4096.0, 4096.0);
  vec2 ends = x / spacing + (spacing < 0.0 ? reach.yx : reach);
  float from = clamp(ceil(ends.x), first, last + 1.0), to = clamp(floor(ends.y), first - 1.0, last);
  float gap = min(from > first ? ends.x - from + 1.0 : NOTHING, to < last ? to + 1.0 - ends.y : NOTHING);
  return vec3(from, to - from + 1.0, gap * abs(spacing) + margin);
}

// ---- The scene ----
// The shapes that a ray marches through. Beyond `reach`, a step needs no more than a safe distance.
struct Subset { uint mask0; float reach; float near; };

Subset allShapes() { return Subset(0xffffffffu, NOTHING, 0.0); }

// Add shapes of your own here, as in `return length(p - vec3(0, 1, 0)) - 0.3;`
float extra(vec3 p) { return NOTHING; }

float shapes(vec3 p, Subset subset, inout float limit) {
  float d = NOTHING;
  float gap = boxGap(p, vec3(-1.01), vec3(1.01));
  if (gap <= subset.reach + 0.15) {
    float d2 = sdBox(rotateY(p, -2.0 * p.y), vec3(1.0, 1.0, 0.1));
    limit = min(limit, max(clamp(d2, -0.252, 0.252) / 2.87, boxDistance(p, vec3(-1.01), vec3(1.01))));
    d = min(d, d2);
  } else {
    d = min(d, gap);
  }
  if ((subset.mask0 & 0x1u) != 0u) {
    vec3 q = p - vec3(2.0, 0.0, 0.0);
    float d2 = sdSphere(q, 0.5) - 0.1 * sin(30.0 * q.x);
    limit = min(limit, max(d2 / 4.0, boxDistance(q, vec3(-0.61), vec3(0.61))));
    d = min(d, d2);
  }
  if ((subset.mask0 & 0x2u) != 0u) {
    gap = boxGap(p, vec3(-1.86, 1.899, -0.101), vec3(2.86, 2.601, 0.101));
    if (gap <= clamp(d, 0.0, subset.reach + 0.15)) {
      float margin = min(subset.reach + 0.075, 0.45);
      vec3 copies = copiesNear(p.x + 1.75, 0.5, -0.11, 1.11, margin, 0.0, 7.0);
      float d2 = max(copies.z, boxGap(p, vec3(-1.87, 1.898, -0.102), vec3(2.87, 2.602, 0.102)));
      for (float i = 0.0; i < copies.y; i++) {
        vec3 cell = vec3(copies.x + i, 0.0, 0.0);
        vec3 q = vec3(p.x + 1.75 - 0.5 * cell.x, p.yz);
        d2 = min(d2, sdCapsule(q, vec3(0.0, 2.0, 0.0), vec3(1.0, 2.5, 0.0), 0.1));
      }
      d = min(d, d2);
    } else {
      d = min(d, gap);
    }
  }
  return min(d, extra(p));
}

// A field d that is steeper than a distance comes with a limit on the step.
float safeStep(float d, float limit) { return limit < 0.0 ? limit : min(d, limit); }

// The distance from p to the scene, or less. It is negative inside.
float map(vec3 p) {
  Subset subset = allShapes();
  float limit = NOTHING;
  float unsafe = shapes(p, subset, limit);
  float safe = safeStep(unsafe, limit);
  return safe;
}

// ---- Marching ----
struct Ray { vec3 origin, direction; float start, near, spread; }; // within near + spread * t of a surface is on it
struct Query { int kind; Ray ray; float end, width; Subset subset; };
struct Segment { vec3 origin, direction, perUnit, toLow, toHigh; float end, margin; }; // all that can answer a query is within margin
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

bool isStretch(vec2 span) { return span.x <= span.y; }

// Where it enters and leaves a box. It misses if those are out of order.
vec2 throughBox(Segment s, vec3 low, vec3 high) {
  vec3 a = low * s.perUnit + s.toLow, b = high * s.perUnit + s.toHigh;
  return vec2(max(-leastOf(-min(a, b)), 0.0), min(leastOf(max(a, b)), s.end));
}

// Widens `span` to cover `inside`, and says whether there was any of that.
bool widen(inout vec2 span, vec2 inside) {
  bool meets = inside.x <= inside.y;
  span = mix(span, vec2(min(span.x, inside.x), max(span.y, inside.y)), bvec2(meets));
  return meets;
}

// Marks the shapes that a ray comes near, and returns the stretch of it that needs marching.
vec2 cull(inout Query query) {
  Segment segment = segmentOf(query, 1.0);
  vec2 span = vec2(NOTHING, 0.0);
  query.subset.mask0 = 0u;
  if (isStretch(throughBox(segment, vec3(-1.86, -1.01, -1.01), vec3(2.86, 2.601, 1.01)))) {
    query.subset.mask0 |= widen(span, throughBox(segment, vec3(1.39, -0.61, -0.61), vec3(2.61, 0.61, 0.61))) ? 0x1u : 0u;
    query.subset.mask0 |= widen(span, throughBox(segment, vec3(-1.86, 1.899, -0.101), vec3(2.86, 2.601, 0.101))) ? 0x2u : 0u;
    widen(span, throughBox(segment, vec3(-1.01), vec3(1.01)));
  }
  return span;
}

float rayEnd(vec3 origin) { return distance(origin, vec3(0.5, 0.8, 0.0)) + (extra(origin) < NOTHING ? FAR : 3.9); }

// The space round the last sample is empty for `clear`, and the next one is `stride` further on.
struct Pace { float clear, stride, trend; };

float steepField(Query query, vec3 p, out float limit) {
  Subset subset = query.subset;
  limit = NOTHING;
  return shapes(p, subset, limit);
}

// A slope's bound may be far too high, so only the field itself ends a march, and steps stay a share of `near`.
// A ray that has spent half of its steps trusts the field more and more, rather than stopping in mid-air.
float marchStep(float d, float limit, float near, int taken) {
  float haste = max(2.0 * float(taken) / float(STEPS) - 1.0, 0.0);
  return d < near ? safeStep(d, limit) : min(d, max(max(limit, 0.4 * near), d * haste * haste));
}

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
    query.subset.reach = query.kind == SHADOW ? found.x * width : query.kind == OCCLUSION ? t : near;
    query.subset.near = query.kind == NORMAL ? 0.0 : near;
    float limit, d = steepField(query, p, limit);
    if (query.kind == CROSSING) {
      bool isNear = d < near;
      d = marchStep(d, limit, near, i);
      takeBackOvershoot(pace, t, d, near);
      // It stops just short, so that touching faces leave no seam.
      if (isNear && d < near) { t = max(t + d - near, 0.0); break; }
      t += relaxedStride(pace, d, span.y - t);
    } else if (query.kind == SHADOW) {
      found.x = min(found.x, d / width);
      width *= clamp(limit / max(d, 1e-20), 0.15, 1.0); // A steep field crosses the penumbra that much sooner.
      d = safeStep(d, limit);
      t += found.x > 0.05 ? max(d - 0.1 * width, 0.3 * width) : NOTHING;
    } else {
      found = vec4(found.yzw, min(found.x, d));
      corner = vec3(-corner.y, corner.x, -corner.z);
      t += (query.end - query.ray.start) / 3.0;
    }
  }
  return query.kind == CROSSING && t <= span.y ? vec4(min(found.x, t), found.yzw) : found;
}

vec4 trace(inout Query query) {
  float end = min(query.end, rayEnd(query.ray.origin));
  vec4 found = vec4(query.kind == SHADOW ? 1.0 : NOTHING);
  query.end = end;
  vec2 span = cull(query);
  found = march(query, extra(query.ray.origin) < NOTHING ? vec2(0.0, query.end) : span, found);
  return query.kind == CROSSING && found.x >= end ? vec4(NOTHING) : found;
}

Query ask(int kind, Ray ray, float end, float width) { return Query(kind, ray, end, width, allShapes()); }
const mat4x3 CORNERS = mat4x3(1, 1, 1, -1, 1, -1, -1, -1, 1, 1, -1, -1); // of the tetrahedron that a NORMAL samples

// ---- Light ----
struct Light { vec3 toward, color; float range, softness; };
Light sun(vec3 direction, vec3 color, float softness) { return Light(normalize(direction), color, NOTHING, softness); }
Light lightAt(int i, vec3 p, vec3 n) { return sun(vec3(-0.4, 0.75, 0.6), vec3(0.95, 0.88, 0.78), 0.06); }

vec3 background(vec3 ray) {
  vec3 mixed = mix(vec3(0.016, 0.024, 0.042), vec3(0.075, 0.125, 0.2), smoothstep(0.8, 1.0, dot(ray, vec3(-0.52, -0.33, -0.79))));
  return mix(mixed, vec3(0.62, 0.65, 0.72), smoothstep(0.0, 0.6, ray.y));
}

vec3 ambient(vec3 n) { return max(vec3(0.094, 0.099, 0.111) + n.y * vec3(0.089, 0.095, 0.108), 0.02); }
struct Material { vec3 color; float roughness; };
struct Hit { vec3 p, normal; float t, id, near, slope, exposure, lit[LIGHTS]; Subset subset; };
Material materialAt(Hit hit, Ray ray) { return Material(COLOR, ROUGHNESS); }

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
    light.softness *= hit.slope;
    query = ask(kind, Ray(hit.p, light.toward, 0.12 * OCCLUSION_REACH, hit.near, 0.0), light.range, light.softness);
  }
  vec4 found = trace(query);
  if (kind == NORMAL) hit.subset = query.subset;
  if (kind == CROSSING) hit.t = found.x, hit.id = found.y, hit.p = ray.origin + ray.direction * hit.t, hit.normal = vec3(0.0);
  if (kind == CROSSING) hit.near = max(tolerance(ray, hit.t), -3e-7 * leastOf(-abs(hit.p))), hit.exposure = 1.0;
  if (kind == NORMAL) hit.normal = normalize(CORNERS * (found - found.x) / query.width + vec3(0.0, 1e-9, 0.0));
  // Where a field rises more slowly than the distance, shading must not take that for something nearby.
  if (kind == NORMAL) hit.slope = clamp(length(CORNERS * (found - found.x) / (4.0 * query.width)), 0.01, 1.0);
  if (kind == OCCLUSION) heights *= hit.slope;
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
  return (t = hit.t) == NOTHING ? background(ray.direction) : shade(hit, materialAt(hit, ray), ray.direction);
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
  float t;
  fragColor = vec4(render(cameraRay(fragCoord), t), 1.0);
}
