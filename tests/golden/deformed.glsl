// Slowdowns, and repeats whose copies cross into other cells.

// Made by sdfc. Paste it into Shadertoy's Image tab, and drag to orbit.

// ---- Settings ----
const bool CULLING = true; // make it false to move or resize shapes by hand
const vec3 CAMERA_POSITION = vec3(5.92, 4.94, 8.38);
const vec3 CAMERA_TARGET = vec3(0.5, 0.8, 0.0);
const vec3 CAMERA_UP = vec3(0.0, 1.0, 0.0);
const float CAMERA_FOV = 0.6;
const float FRAME_WIDTH = 1.0; // a picture that is narrower for its height zooms out
const int STEPS = 800; // the most that a ray takes
const int SHADOW_STEPS = 320;
const int OCCLUSION_SAMPLES = 4; // a multiple of 4
const int LIGHTS = 1; // how many `lightAt` gives
const vec3 LIGHT_FROM_ABOVE = vec3(0.43, 0.44, 0.47);
const vec3 LIGHT_FROM_BELOW = vec3(0.1, 0.12, 0.15);
const vec3 COLOR = vec3(0.78, 0.15, 0.05); // #e56c3f
const float ROUGHNESS = 0.33;
const float SIZE = 3.1; // about the radius of what is in view
const float FAR = 120.0; // the farthest that a ray goes
const float OCCLUSION_REACH = 0.45; // raising this or the next can show the culling
const float PENUMBRA_REACH = 10.0 * OCCLUSION_REACH; // shadows get no softer beyond this
#define ZERO min(iFrame, 0) // Loops start here, so that drivers do not unroll them.
const float NOTHING = 1e20; // the distance where there is no surface

#ifndef HW_PERFORMANCE
#define HW_PERFORMANCE 1
#endif
const bool SMOOTH_EDGES = HW_PERFORMANCE > 0; // with up to four rays a pixel

// ---- What the scene is made with ----
// The shapes that a ray marches through. Beyond `reach`, a step needs no more than a safe distance.
struct Subset {
  uint mask0;
  float reach;
  float near;
  float flare;
  vec3 heading;
  bool isOneWay;
};

Subset allShapes() { return Subset(0xffffffffu, NOTHING, 0.0, 0.0, vec3(0.0), false); }

// A field d that is steeper than a distance comes with a limit on the step.
float safeStep(float d, float limit) { return limit < 0.0 ? limit : min(d, limit); }

// A displaced plane closes on a ray no faster than the ray falls and the ground rises, so a step
// may pass d.
// A long stride is also checked from its far end, so only a ray that takes none gains by climbing.
// A shadow's long steps end at its penumbra, which widens as it goes, and must be sampled as
// closely as ever.
float overRelief(float d, vec3 up, float slope, float steepest, Subset subset, inout float limit) {
  float fall = -dot(subset.heading, up);
  float clear = max(d - subset.reach, 0.0);
  float closing = clamp(slope + (subset.isOneWay ? fall + subset.flare : abs(fall)), 0.02,
      steepest);
  float stride = subset.isOneWay ? clear / closing + (d - clear) / (1.0 + slope) : d / closing;
  limit = min(limit, stride);
  return d + clear * max(1.0 / closing - 1.0, 0.0);
}

vec3 nonzero(vec3 v);

// A ball lies behind each of its tangent planes, so from outside it closes no faster than one of
// those.
// The last steps to a hit stay short, so that it lies at about the same height in every pixel.
vec3 upFromBall(vec3 p, float d, Subset subset) {
  return d > (subset.isOneWay ? 0.0 : 5.0 * subset.near) ? normalize(nonzero(p)) : -subset.heading;
}

float sdSphere(vec3 p, float radius);
float sdBox(vec3 p, vec3 size);
float sdCapsule(vec3 p, vec3 a, vec3 b, float radius);
vec3 rotateY(vec3 p, float a);
bool has(uint mask, int bit);
float boxDistance(vec3 p, vec3 low, vec3 high);
float boxGap(vec3 p, vec3 low, vec3 high);

vec3 copiesNear(float x, float spacing, float low, float high, float margin, float first,
    float last);

// ---- The scene ----
// Before you move or resize a shape, make CULLING false, or it is cut off at its old bounding box.

// Add shapes of your own here, as in `return length(p - vec3(0, 1, 0)) - 0.3;`
float extra(vec3 p) { return NOTHING; }

// The shapes that rays march through.
float shapes(vec3 p, Subset subset, inout float limit) {
  float d = NOTHING;
  float bound = boxGap(p, vec3(-1.01), vec3(1.01));
  if (bound <= subset.reach + 0.13) {
    float d2 = sdBox(rotateY(p, -2.0 * p.y), vec3(1.0, 1.0, 0.1));
    limit = min(limit,
        max(clamp(d2, -0.252, 0.252) / 2.87, boxDistance(p, vec3(-1.01), vec3(1.01))));
    bound = d2;
  }
  d = min(d, bound);
  if (has(subset.mask0, 0)) {
    vec3 q = p - vec3(2.0, 0.0, 0.0);
    float d2 = sdSphere(q, 0.5);
    float slope = 3.0;
    d2 -= 0.1 * sin(30.0 * q.x);
    if (subset.reach < NOTHING) {
      d2 = overRelief(d2, upFromBall(q, d2, subset), slope, 4.0, subset, limit);
    }
    if (subset.reach == NOTHING) {
      limit = min(limit, max(d2 / 4.0, boxDistance(q, vec3(-0.61), vec3(0.61))));
    }
    d = min(d, d2);
  }
  if (has(subset.mask0, 1)) {
    bound = boxGap(p, vec3(-1.86, 1.899, -0.101), vec3(2.86, 2.601, 0.101));
    if (bound <= clamp(d, 0.0, subset.reach + 0.13)) {
      float margin = min(subset.reach + 0.063, 0.45);
      vec3 copies = copiesNear(p.x + 1.75, 0.5, -0.11, 1.11, margin, 0.0, 7.0);
      float d2 = max(copies.z, boxGap(p, vec3(-1.87, 1.898, -0.102), vec3(2.87, 2.602, 0.102)));
      for (float i = 0.0; i < copies.y; i++) {
        vec3 cell = vec3(copies.x + i, 0.0, 0.0);
        vec3 q = vec3(p.x + 1.75 - 0.5 * cell.x, p.yz);
        d2 = min(d2, sdCapsule(q, vec3(0.0, 2.0, 0.0), vec3(1.0, 2.5, 0.0), 0.1));
      }
      bound = d2;
    }
    d = min(d, bound);
  }
  return min(d, extra(p));
}

// The distance from p to the scene, or less. It is negative inside.
// It is here for code of your own. The picture is drawn from `shapes`.
float map(vec3 p) {
  Subset subset = allShapes();
  float limit = NOTHING;
  float unsafe = shapes(p, subset, limit);
  return safeStep(unsafe, limit);
}

// ---- Shapes and operators ----
vec2 mousePosition() {
  return iMouse == vec4(0.0) ? vec2(0.5) : clamp(iMouse.xy / iResolution.xy, 0.0, 1.0);
}

float leastOf(vec3 v) { return min(v.x, min(v.y, v.z)); }
float mostOf(vec3 v) { return max(v.x, max(v.y, v.z)); }
vec3 nonzero(vec3 v) { return mix(v, vec3(1e-9), lessThan(abs(v), vec3(1e-9))); }
float sdSphere(vec3 p, float radius) { return length(p) - radius; }

float sdBox(vec3 p, vec3 size) {
  vec3 q = abs(p) - size;
  return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);
}

float sdCapsule(vec3 p, vec3 a, vec3 b, float radius) {
  vec3 q = p - a;
  vec3 e = b - a;
  return length(q - e * clamp(dot(q, e) / max(dot(e, e), 1e-30), 0.0, 1.0)) - radius;
}

vec3 rotateY(vec3 p, float a) {
  return vec3(cos(a) * p.x + sin(a) * p.z, p.y, cos(a) * p.z - sin(a) * p.x);
}

// A mask has a bit for each box that the ray crosses, which `cull` sets.
bool has(uint mask, int bit) { return (mask & (1u << bit)) != 0u; }

uint bitIf(int bit, bool isSet) { return isSet ? 1u << bit : 0u; }

float boxDistance(vec3 p, vec3 low, vec3 high) {
  if (!CULLING) return -NOTHING;
  vec3 beyond = max(low - p, p - high);
  return length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
}

// How far p is outside a bounding box. While that is far, it stands in for the distance to the
// shape inside.
float boxGap(vec3 p, vec3 low, vec3 high) {
  return CULLING ? mostOf(max(low - p, p - high)) : -NOTHING;
}

// Along one axis of a repeat: the first copy that comes within `margin` of x, how many do, and the
// gap to the next.
// Copy i reaches from i * spacing + low to i * spacing + high.
vec3 copiesNear(float x, float spacing, float low, float high, float margin, float first,
    float last) {
  if (spacing == 0.0) return vec3(0.0, 1.0, NOTHING);
  vec2 reach = clamp(vec2(-high - margin, margin - low) / spacing, -4096.0, 4096.0);
  vec2 ends = x / spacing + (spacing < 0.0 ? reach.yx : reach);
  float from = clamp(ceil(ends.x), first, last + 1.0);
  float to = clamp(floor(ends.y), first - 1.0, last);
  float gap = min(from > first ? ends.x - from + 1.0 : NOTHING, to < last ? to + 1.0 - ends.y
      : NOTHING);
  return vec3(from, to - from + 1.0, gap * abs(spacing) + margin);
}

vec3 toSrgb(vec3 color) {
  return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 12.92 * color,
      lessThan(color, vec3(0.0031308)));
}

// ---- Marching ----
// A stretch of a ray, prepared for tests against bounding volumes. Those are widened by a margin,
// which flares with t as a penumbra does.
struct Segment {
  vec3 origin;
  vec3 direction;
  vec3 perLow;
  vec3 perHigh;
  vec3 toLow;
  vec3 toHigh;
  float end;
  float margin;
  float flare;
};

bool isStretch(vec2 span) { return span.x <= span.y; }

// Where it enters and leaves a box. It misses if those are out of order.
vec2 throughBox(Segment s, vec3 low, vec3 high) {
  vec3 a = low * s.perLow + s.toLow;
  vec3 b = high * s.perHigh + s.toHigh;
  return vec2(max(mostOf(min(a, b)), 0.0), min(leastOf(max(a, b)), s.end));
}

// Widens `span` to cover `inside`, and says whether there was any of that.
bool widen(inout vec2 span, vec2 inside) {
  bool meets = inside.x <= inside.y;
  span = mix(span, vec2(min(span.x, inside.x), max(span.y, inside.y)), bvec2(meets));
  return meets;
}

float marginUpTo(Segment s, float t) { return s.margin + s.flare * min(t, PENUMBRA_REACH); }

// Where it enters and leaves a ball, which has the margin of its far side throughout.
vec2 throughBall(Segment s, vec3 centre, float radius) {
  float along = dot(centre - s.origin, s.direction);
  float reach = radius
      + marginUpTo(s, max(along + radius + s.margin, 0.0) / max(1.0 - s.flare, 0.01));
  vec3 aside = centre - s.origin - along * s.direction;
  float spare = reach * reach - dot(aside, aside);
  float chord = spare < 0.0 ? -NOTHING : sqrt(max(spare, 0.0));
  return vec2(max(along - chord, 0.0), min(along + chord, s.end));
}

// Marks the shapes whose boxes a ray crosses, and gives the stretch of it that needs marching.
vec2 cull(Segment segment, inout Subset subset) {
  if (!CULLING) return vec2(0.0, segment.end);
  vec2 span = vec2(NOTHING, 0.0);
  subset.mask0 = 0u;
  if (isStretch(throughBox(segment, vec3(-1.86, -1.01, -1.01), vec3(2.86, 2.601, 1.01)))) {
    subset.mask0 |= bitIf(0, widen(span, throughBall(segment, vec3(2.0, 0.0, 0.0), 0.6)));
    subset.mask0 |= bitIf(1,
        widen(span, throughBox(segment, vec3(-1.86, 1.899, -0.101), vec3(2.86, 2.601, 0.101))));
    widen(span, throughBox(segment, vec3(-1.01), vec3(1.01)));
  }
  return extra(segment.origin) < NOTHING ? vec2(0.0, segment.end) : span; // `extra` has no box
}

// How far a ray from here can go and still meet something.
float rayEnd(vec3 origin) {
  return distance(origin, vec3(0.5, 0.8, 0.0)) + (CULLING && extra(origin) == NOTHING ? 3.9 : FAR);
}

float steepField(vec3 p, Subset subset, out float limit) {
  limit = NOTHING;
  return shapes(p, subset, limit);
}

// A point of a ray that is within near + spread * t of a surface is on it.
struct Ray {
  vec3 origin;
  vec3 direction;
  float start;
  float near;
  float spread;
};

// The way that the camera looks.
vec3 viewDirection = vec3(0.0, 0.0, -1.0);

// Of the tetrahedron that a normal is read from.
const mat4x3 CORNERS = mat4x3(1, 1, 1, -1, 1, -1, -1, -1, 1, 1, -1, -1);

Segment segmentAlong(vec3 origin, vec3 direction, float end, float margin, float flare) {
  // A side that would widen about as fast as the ray moves gets its widest margin throughout.
  vec3 flares = flare * step(1.5 * flare, abs(direction));
  vec3 margins = margin + (flare - flares) * min(end, PENUMBRA_REACH);
  vec3 perLow = 1.0 / nonzero(direction + flares);
  vec3 perHigh = 1.0 / nonzero(direction - flares);
  return Segment(origin, direction, perLow, perHigh, -(margins + origin) * perLow,
      (margins - origin) * perHigh, end, margin, flare);
}

// A slope's bound may be far too high, so only the field itself ends a march, and steps stay a
// share of `near`.
// A ray that has spent half of its steps trusts the field more and more, rather than stopping in
// mid-air.
float marchStep(float d, float limit, float near, int taken) {
  float haste = max(2.0 * float(taken) / float(STEPS) - 1.0, 0.0);
  return d < near ? safeStep(d, limit) : min(d, max(max(limit, 0.4 * near), d * haste * haste));
}

// For over-relaxed sphere tracing. The space round the last sample is empty for `clear`, and the
// next one is `stride` further on.
struct Pace {
  float clear;
  float stride;
  float trend;
};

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
  pace.stride = max(min(2.0 * d / (1.0 - pace.trend), 0.999 * left), d);
  return pace.stride;
}

// How near to the surface a hit at t is. Far from the origin, that is all that a float can tell.
float toleranceAt(Ray ray, float t) {
  return max(ray.near + ray.spread * t, 3e-7 * mostOf(abs(ray.origin + ray.direction * t)));
}

// A power of two, which keeps the corners exact far from the origin.
float stencilFor(float near) { return exp2(ceil(log2(0.2 * near))); }

vec3 gradientOf(vec4 samples, float stencil) {
  return CORNERS * (samples - samples.x) / (4.0 * stencil);
}

vec3 normalOf(vec3 gradient) { return normalize(gradient + vec3(0.0, 2.5e-10, 0.0)); }

// Where a field rises more slowly than the distance, shading must not take that for something
// nearby.
float slopeOf(vec3 gradient) { return clamp(length(gradient), 0.01, 1.0); }

// Occlusion compares the field with the height above the surface, at four heights in each batch.
vec4 heightsOf(int batch) {
  return (float(4 * batch) + vec4(1, 2, 3, 4)) * OCCLUSION_REACH / float(OCCLUSION_SAMPLES);
}

float occlusionOf(vec4 samples, vec4 heights) {
  return dot(clamp(1.0 - samples / heights, 0.0, 1.0), vec4(0.9)) / float(OCCLUSION_SAMPLES);
}

// How far a ray goes before it meets the scene, or NOTHING (sphere tracing, after Hart).
float castRay(Ray ray) {
  Subset subset = allShapes();
  float farthest = rayEnd(ray.origin);
  float end = farthest;
  subset.heading = ray.direction;
  subset.isOneWay = false;
  float margin = 2.0 * (ray.near + ray.spread * end);
  Segment segment = segmentAlong(ray.origin, ray.direction, end, margin, 0.0);
  vec2 span = cull(segment, subset);
  float t = max(span.x, ray.start);
  subset.flare = 0.0;
  Pace pace = Pace(0.0, 0.0, -1.0);
  if (t <= span.y) {
    for (int i = ZERO; i < STEPS && t <= span.y; i++) {
      vec3 p = ray.origin + ray.direction * t;
      float near = ray.near + ray.spread * t;
      subset.reach = near;
      subset.near = near;
      float limit;
      float d = steepField(p, subset, limit);
      bool isNear = d < near;
      d = marchStep(d, limit, near, i);
      takeBackOvershoot(pace, t, d, near);
      if (isNear && d < near) {
        t = max(t + d - near, 0.0); // just short, so that touching faces leave no seam
        break;
      }
      t += relaxedStride(pace, d, span.y - t);
    }
  }
  if (t <= span.y) end = min(end, t);
  end = end >= farthest ? NOTHING : end;
  return end;
}

// From the field at the corners of a small tetrahedron about a hit.
vec3 calcNormal(vec3 at, float tolerance, out float slope) {
  Subset subset = allShapes();
  float stencil = stencilFor(tolerance);
  vec4 samples = vec4(NOTHING);
  subset.heading = vec3(0.0);
  subset.isOneWay = false;
  float margin = 2.0 * (2.0 * tolerance);
  Segment segment = segmentAlong(at, vec3(0.57735), 0.0, margin, 0.0);
  vec2 span = cull(segment, subset);
  vec3 corner = vec3(stencil);
  subset.flare = 0.0;
  if (span.x <= span.y) {
    for (int i = ZERO; i < 4; i++) {
      vec3 p = at + corner;
      subset.reach = 2.0 * tolerance;
      subset.near = 0.0;
      float limit;
      float d = steepField(p, subset, limit);
      samples = vec4(samples.yzw, min(samples.x, d));
      corner = vec3(-corner.y, corner.x, -corner.z);
    }
  }
  vec3 gradient = gradientOf(samples, stencil);
  slope = slopeOf(gradient);
  return normalOf(gradient);
}

struct Light {
  vec3 toward;
  vec3 color;
  float range;
  float softness;
};

// The share of a light that arrives, from the closest miss on the way to it (after Quilez).
float softShadow(vec3 from, Light light, float tolerance) {
  Subset subset = allShapes();
  float end = min(light.range, rayEnd(from));
  float lit = 1.0;
  subset.heading = light.toward;
  subset.isOneWay = true;
  float margin = 2.0 * tolerance;
  Segment segment = segmentAlong(from, light.toward, end, margin, light.softness);
  vec2 span = cull(segment, subset);
  float t = max(span.x, 0.12 * OCCLUSION_REACH);
  subset.flare = light.softness;
  if (t <= span.y) {
    for (int i = ZERO; i < SHADOW_STEPS && t <= span.y; i++) {
      vec3 p = from + light.toward * t;
      float penumbra = light.softness * min(t, PENUMBRA_REACH);
      subset.reach = lit * penumbra;
      subset.near = tolerance;
      float limit;
      float d = steepField(p, subset, limit);
      lit = min(lit, d / penumbra);
      // A steep field crosses it that much sooner.
      penumbra *= clamp(limit / max(d, 1e-20), 0.15, 1.0);
      d = safeStep(d, limit);
      t += lit > 0.05 ? max(d - 0.1 * penumbra, 0.3 * penumbra) : NOTHING;
    }
  }
  return smoothstep(0.05, 1.0, lit);
}

// Where a ray met the scene.
struct Hit {
  vec3 p;
  vec3 normal;
  float t; // along the ray, or NOTHING
  float near; // the tolerance of the hit
  float slope; // of the field, at most 1
  float exposure; // what occlusion leaves of the ambient light
  float lit[LIGHTS]; // what shadows leave of each light
};

// Ambient occlusion: 1 in the open, and less where other surfaces are near.
float calcAO(Hit hit) {
  float exposure = 1.0;
  for (int batch = 0; batch < OCCLUSION_SAMPLES / 4; batch++) {
    Subset subset = allShapes();
    vec4 heights = heightsOf(batch);
    Ray ray = Ray(hit.p, hit.normal, heights.x, hit.near, 0.0);
    float end = heights.w;
    vec4 samples = vec4(NOTHING);
    subset.heading = hit.normal;
    subset.isOneWay = false;
    float margin = 2.0 * hit.near;
    margin = max(margin, end);
    Segment segment = segmentAlong(hit.p + hit.normal * end, vec3(0.57735), 0.0, margin, 0.0);
    vec2 span = cull(segment, subset);
    float t = end;
    subset.flare = 0.0;
    if (span.x <= span.y) {
      for (int i = ZERO; i < 4; i++) {
        vec3 p = hit.p + hit.normal * t;
        subset.reach = t;
        subset.near = hit.near;
        float limit;
        float d = steepField(p, subset, limit);
        samples = min(samples, mix(samples, vec4(d), equal(ivec4(i), ivec4(3, 2, 1, 0))));
        d = safeStep(d, limit);
        if (d > 0.998 * t) break; // An empty ball holds the lower samples.
        t -= (end - ray.start) / 3.0;
      }
    }
    heights *= hit.slope;
    exposure -= occlusionOf(samples, heights);
  }
  return exposure;
}

Light sun(vec3 direction, vec3 color, float softness) {
  return Light(normalize(direction), color, NOTHING, softness);
}

Light lightAt() { return sun(vec3(-0.4, 0.75, 0.6), vec3(0.92, 0.9, 0.87) /* #f6f3f0 */, 0.06); }

// Where a ray meets the scene, and how much light gets there.
Hit examine(Ray ray) {
  Hit hit;
  hit.t = castRay(ray);
  if (hit.t == NOTHING) return hit;
  hit.p = ray.origin + ray.direction * hit.t;
  hit.near = toleranceAt(ray, hit.t);
  hit.normal = calcNormal(hit.p, hit.near, hit.slope);
  hit.exposure = calcAO(hit);
  for (int i = ZERO; i < LIGHTS; i++) {
    Light light = lightAt();
    if (dot(hit.normal, light.toward) <= 0.0) continue;
    light.softness *= hit.slope;
    float lit = softShadow(hit.p, light, hit.near);
    for (int j = 0; j < LIGHTS; j++) {
      if (j == i) hit.lit[j] = lit; // Direct3D cannot store at i.
    }
  }
  return hit;
}

// ---- Light ----
vec3 ambient(vec3 n) { return mix(LIGHT_FROM_BELOW, LIGHT_FROM_ABOVE, 0.5 + 0.5 * n.y); }

struct Material {
  vec3 color;
  float roughness;
};

Material materialAt() { return Material(COLOR, ROUGHNESS); }

// A dark backdrop with a pool of light behind the subject, and a pale wall behind the camera.
vec3 studioBackdrop(vec3 ray) {
  float ahead = dot(ray, viewDirection);
  vec3 dark = mix(vec3(0.035, 0.05, 0.08), vec3(0.09, 0.135, 0.21), smoothstep(0.7, 1.0, ahead));
  return mix(dark, vec3(0.4), smoothstep(-0.2, 0.9, -ahead) * smoothstep(-0.6, 0.0, -ray.y));
}

// A panel of light in that direction, whose edges are `blur` wide.
float softBox(vec3 ray, vec3 toward, vec2 size, float blur) {
  vec3 side = normalize(vec3(toward.z, 0.0, -toward.x));
  vec2 at = vec2(dot(ray, side), dot(ray, cross(toward, side))) / max(dot(ray, toward), 1e-3);
  vec2 inside = smoothstep(-blur, blur, size + at) - smoothstep(-blur, blur, at - size);
  return inside.x * inside.y;
}

// The studio's lights show only in what they light. A rough mirror, with that spread of slopes,
// blurs them.
float studioLights(vec3 ray, float spread) {
  float blur = 0.05 + 3.0 * spread;
  float canopy = 0.38 * smoothstep(0.05, 0.45, ray.y) * (1.0 - smoothstep(0.5, 0.85, ray.y));
  return canopy + 2.2 * softBox(ray, vec3(-0.41, 0.68, 0.61), vec2(0.36, 0.24), blur)
      + 2.2 * softBox(ray, vec3(0.93, 0.36, -0.1), vec2(0.12, 0.36), blur)
      + softBox(ray, vec3(-0.3, 0.52, -0.8), vec2(0.5, 0.16), blur + 0.12);
}

// A sun's or a lamp's highlight as the path tracer has it: GGX, widened by the light's size, with
// Schlick's and Smith's terms.
vec3 highlight(Light light, vec3 n, vec3 ray, vec3 specular, float spread) {
  vec3 halfway = normalize(light.toward - 0.999 * ray);
  vec2 cosines = abs(vec2(dot(n, ray), dot(n, light.toward)));
  vec2 hidden = cosines + sqrt(mix(cosines * cosines, vec2(1.0), spread));
  spread = min(spread + 0.06 * light.softness * light.softness, 1.0);
  float peak = dot(n, halfway) * dot(n, halfway) * (spread - 1.0) + 1.0;
  float grazing = pow(1.0 - min(dot(halfway, light.toward), 0.999), 5.0);
  return mix(specular, min(25.0 * specular, 1.0), grazing) * spread
      / (peak * peak * hidden.x * hidden.y);
}

// The background's share, then Lambert's diffuse light and a GGX highlight for each light.
vec3 shade(Hit hit, Material m, vec3 ray) {
  vec3 n = hit.normal;
  vec3 diffuse = m.color;
  vec3 specular = vec3(0.04);
  vec3 around = ambient(n);
  float rough = clamp(m.roughness, 0.08, 1.0);
  float spread = rough * rough * rough * rough;
  vec3 gloss = mix(specular, max(specular, 1.0 - rough),
      pow(1.0 - min(abs(dot(n, ray)), 0.999), 5.0));
  diffuse *= 1.0 - gloss;
  // What hides the surroundings throws some light back.
  vec3 color = mix(vec3(hit.exposure), vec3(1.0), 0.4 * diffuse) * diffuse * around;
  vec3 way = reflect(ray, n);
  vec3 image = mix(ambient(vec3(0, -1, 0)), studioBackdrop(way), smoothstep(-rough, rough, way.y));
  image += studioLights(way, rough * rough);
  color += mix(vec3(hit.exposure), vec3(1.0), 0.4 * gloss) * gloss
      * mix(image, around, rough * rough);
  for (int i = ZERO; i < LIGHTS; i++) {
    Light light = lightAt();
    if (dot(n, light.toward) > 0.0) {
      color += light.color * hit.lit[i] * dot(n, light.toward)
          * (diffuse + highlight(light, n, ray, specular, spread));
    }
  }
  return color;
}

vec3 radiance(Ray ray) {
  Hit hit = examine(ray);
  float t = hit.t;
  if (t == NOTHING) return studioBackdrop(ray.direction);
  return shade(hit, materialAt(), ray.direction);
}

// ---- The picture ----
// Leaves ordinary colours alone, and rolls bright ones off towards white. Mixing their roots keeps
// the hue.
vec3 rollOff(vec3 color) {
  float peak = max(max(color.r, color.g), max(color.b, 0.8));
  float kept = 1.0 - 0.04 / (peak - 0.6);
  vec3 root = mix(vec3(1.0), sqrt(max(color, 0.0) / peak), 1.0 / (1.0 + 0.25 * (peak - kept)));
  return kept * root * root;
}

vec3 render(Ray ray) { return toSrgb(rollOff(radiance(ray))); }

// The ray through a place on the screen, after a yaw and a pitch about the target. It hits within
// 8% of a pixel.
Ray cameraRay(vec2 fragCoord) {
  vec2 orbit = (0.5 - mousePosition()) * vec2(6.2831853, 2.5);
  vec3 offset = CAMERA_POSITION - CAMERA_TARGET;
  vec3 up = CAMERA_UP;
  vec3 side = cross(up, offset);
  if (length(side) < 1e-6 * length(offset)) {
    side = cross(up, abs(up.z) < 0.9 ? vec3(0, 0, 1) : vec3(1, 0, 0));
  }
  side = normalize(side);
  vec3 back = normalize(offset);
  float range = length(offset);
  if (orbit != vec2(0.0)) {
    float pitch = clamp(atan(dot(up, back), length(cross(up, back)) + 1e-30) + orbit.y, -1.5707,
        1.5707);
    side = cos(orbit.x) * side + sin(orbit.x) * cross(up, side);
    back = cos(pitch) * cross(side, up) + sin(pitch) * up;
  }
  viewDirection = -back;
  float pixel = 2.0 * tan(0.5 * CAMERA_FOV) * max(1.0 / iResolution.y, FRAME_WIDTH / iResolution.x);
  vec3 across = mat2x3(side, cross(back, side)) * (fragCoord - 0.5 * iResolution.xy) * pixel;
  return Ray(CAMERA_TARGET + back * range, normalize(across - back), 0.0, 1e-5 * SIZE,
      max(0.08 * pixel, 3e-7));
}

// A rotated grid. The first rays of a quad lie near its corners, so that few edges can cross it
// unseen.
vec2 rayOffset(int ray) {
  return (ray < 2 ? vec2(0.375, 0.125) : vec2(-0.125, 0.375)) * ((ray & 1) == 0 ? 1.0 : -1.0);
}

// Against the means of a row and a column, since some drivers give the whole quad one derivative.
float contrastInQuad(vec4 color, vec2 outward) {
  vec4 most = max(abs(2.0 * color - dFdx(outward.x * color)),
      abs(2.0 * color - dFdy(outward.y * color)));
  return mostOf(most.rgb);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 parity = 2.0 * mod(floor(fragCoord), 2.0) - 1.0;
  vec2 outward = 0.5 * parity * vec2(dFdx(parity.x), dFdy(parity.y));
  vec4 sum = vec4(0.0);
  int rays = 1;
  // It starts at a 0 that Direct3D cannot foresee, and has no `break`, which would turn its
  // derivatives off there.
  for (int i = int(0.5 / iResolution.x); i < rays; i++) {
    vec2 offset = SMOOTH_EDGES ? outward * rayOffset(i) : vec2(0.0);
    // This always holds, but spares a software renderer an idle last round.
    if (i < 4) {
      vec3 color = render(cameraRay(fragCoord + offset));
      sum += vec4(color, 1.0);
    }
    // The whole quad takes the first ray, so only its derivatives count.
    float contrast = contrastInQuad(sum, outward);
    vec4 offCentre = 0.214 * outward.x * dFdx(sum) + 0.1 * outward.y * dFdy(sum);
    if (i == 0 && SMOOTH_EDGES) {
      rays = contrast > 0.3 ? 4 : contrast > 0.06 ? 2 : 1;
      if (rays == 1) sum -= offCentre;
    }
  }
  fragColor = sum / float(rays);
}
