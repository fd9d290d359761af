// Params, time, users' names, materials that blend, and a floor.

// Made by sdfc. Paste it into Shadertoy's Image tab, and drag to orbit.

// ---- Params: edit them within their ranges ----
const float blend = 0.2; // from 0.0 to 0.5

// ---- The scene's constants ----
const float TAU = 6.2831855;

// ---- Settings ----
const bool CULLING = true; // make it false to move or resize shapes by hand
const vec3 CAMERA_POSITION = vec3(2.32, 1.6, 3.4);
const vec3 CAMERA_TARGET = vec3(0.12, -0.08, 0.0);
const vec3 CAMERA_UP = vec3(0.0, 1.0, 0.0);
const float CAMERA_FOV = 0.6;
const float CAMERA_FLOOR = -0.5562; // a drag keeps the camera above this
const float FRAME_WIDTH = 0.92; // a picture that is narrower for its height zooms out
const int STEPS = 400; // the most that a ray takes
const int SHADOW_STEPS = 160;
const int OCCLUSION_SAMPLES = 4; // a multiple of 4
const int LIGHTS = 1; // how many `lightAt` gives
const float SIZE = 1.2; // about the radius of what is in view
const float FAR = 47.0; // the view fades out here
const float OCCLUSION_REACH = 0.23; // raising this or the next can show the culling
const float PENUMBRA_REACH = 10.0 * OCCLUSION_REACH; // shadows get no softer beyond this
#define ZERO 0 // Loops start here. If the scene grows slow to compile, make it min(iFrame, 0).
const float NOTHING = 1e20; // the distance where there is no surface

#ifndef HW_PERFORMANCE
#define HW_PERFORMANCE 1
#endif
const bool SMOOTH_EDGES = HW_PERFORMANCE > 0; // with up to four rays a pixel

// ---- What the scene is made with ----
// The shapes that a ray marches through. Beyond `reach`, a step needs no more than a safe distance.
struct Subset {
  float reach;
  float near;
  float flare;
};

Subset allShapes() { return Subset(NOTHING, 0.0, 0.0); }

// The distance `d` to a shape, and its material there.
struct Surface {
  float d;
  vec3 color;
  float roughness;
};

Surface unpainted(float d);
Surface painted(float d, Surface material);
float sdSphere(vec3 p, float radius);
float sdPlane(vec3 p, vec3 normal, float offset);
float sdCapsule(vec3 p, vec3 a, vec3 b, float radius);
float sminQuadratic(float a, float b, float k);
vec3 rotateY(vec3 p, float a);
float boxGap(vec3 p, vec3 low, vec3 high);
Surface closest(Surface a, Surface b);
Surface blendQuadratic(Surface a, Surface b, float k);

// ---- Motion ----
vec3 centreNow;

// What changes from frame to frame, worked out once and not at every step.
void animate() {
  centreNow = vec3(0.0, 0.1 * sin(2.0 * iTime), 0.0);
}

// ---- The scene ----
// Before you move or resize a shape, make CULLING false, or it is cut off at its old bounding box.

float head(vec3 p) { return sdSphere(p, 0.4); }

float leg(vec3 p, float angle) {
  return sdCapsule(rotateY(p, -angle), vec3(0.0), vec3(0.6, -0.5, 0.0), 0.05);
}

// Add shapes of your own here, as in `return length(p - vec3(0, 1, 0)) - 0.3;`
// `surface` gives them their colour.
float extra(vec3 p) { return NOTHING; }

const vec4 PLANE = vec4(0.0, 1.0, 0.0, -0.6); // a normal and an offset

// The shapes that rays march through.
float shapes(vec3 p) {
  vec3 q = p - centreNow;
  float d = head(q);
  d = sminQuadratic(d, sdCapsule(q, vec3(0.0), vec3(0.6, -0.5, 0.0), 0.05), blend); // leg
  d = sminQuadratic(d, leg(q, TAU / 3.0), blend);
  d = sminQuadratic(d, leg(q, 2.0 * TAU / 3.0), blend);
  return min(d, extra(p));
}

// The distance from p to the scene, or less. It is negative inside.
// It is here for code of your own. The picture is drawn from `shapes`.
float map(vec3 p) {
  animate();
  return min(shapes(p), dot(p, PLANE.xyz) - PLANE.w);
}

// ---- The scene's materials ----
// The same shapes again, with their paint. Colours are linear, and the hex beside each is sRGB.

const Surface icing = Surface(0.0, vec3(1.0, 0.2747, 0.4508) /* #ff8fb3 */, 0.3);

// The material at p, where the normal is n.
Surface surface(vec3 p, Subset subset) {
  Surface s = unpainted(sdPlane(p, vec3(0.0, 1.0, 0.0), -0.6));
  Surface s2 = unpainted(boxGap(p, vec3(-0.65, -0.9, -0.84), vec3(0.9, 0.75, 0.84)));
  if (s2.d < subset.reach + 0.063) {
    vec3 q = p - centreNow;
    Surface s3 = painted(head(q), icing);
    // leg
    s3 = blendQuadratic(s3, unpainted(sdCapsule(q, vec3(0.0), vec3(0.6, -0.5, 0.0), 0.05)), blend);
    s3 = blendQuadratic(s3, unpainted(leg(q, TAU / 3.0)), blend);
    s3 = blendQuadratic(s3, unpainted(leg(q, 2.0 * TAU / 3.0)), blend);
    s2 = s3;
  }
  Surface s3 = closest(s2, s);
  if (extra(p) < NOTHING) s3 = closest(s3, unpainted(extra(p)));
  return s3;
}

// ---- Shapes and operators ----
Surface mixSurfaces(Surface a, Surface b, float t, float d) {
  return Surface(d, mix(a.color, b.color, t), mix(a.roughness, b.roughness, t));
}

Surface unpainted(float d) { return Surface(d, vec3(0.46, 0.44, 0.41), 0.45); }

Surface painted(float d, Surface material) {
  return Surface(d, material.color, material.roughness);
}

vec2 mousePosition() {
  return iMouse == vec4(0.0) ? vec2(0.5) : clamp(iMouse.xy / iResolution.xy, 0.0, 1.0);
}

float mostOf(vec3 v) { return max(v.x, max(v.y, v.z)); }
float sdSphere(vec3 p, float radius) { return length(p) - radius; }
float sdPlane(vec3 p, vec3 normal, float offset) { return dot(p, normal) - offset; }

float sdCapsule(vec3 p, vec3 a, vec3 b, float radius) {
  vec3 q = p - a;
  vec3 e = b - a;
  return length(q - e * clamp(dot(q, e) / max(dot(e, e), 1e-30), 0.0, 1.0)) - radius;
}

float sminQuadratic(float a, float b, float k) {
  float h = max(k - abs(a - b), 0.0);
  return min(a, b) - h * h * (0.25 / max(k, 1e-30));
}

vec3 rotateY(vec3 p, float a) {
  return vec3(cos(a) * p.x + sin(a) * p.z, p.y, cos(a) * p.z - sin(a) * p.x);
}

// How far p is outside a bounding box. While that is far, it stands in for the distance to the
// shape inside.
float boxGap(vec3 p, vec3 low, vec3 high) {
  return CULLING ? mostOf(max(low - p, p - high)) : -NOTHING;
}

vec3 toSrgb(vec3 color) {
  return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 12.92 * color,
      lessThan(color, vec3(0.0031308)));
}

Surface closest(Surface a, Surface b) {
  if (b.d < a.d) return b;
  return a;
}

float blendGap(Surface a, Surface b, float k) { return min(abs(a.d - b.d) / max(k, 1e-15), 1e4); }
float nearness(Surface a, Surface b, float k) { return max(1.0 - blendGap(a, b, k), 0.0); }

// The farther surface gives `share` of the material.
Surface blended(Surface a, Surface b, float share, float d) {
  return mixSurfaces(a, b, b.d < a.d ? 1.0 - share : share, d);
}

Surface blendQuadratic(Surface a, Surface b, float k) {
  return blended(a, b, 0.5 * nearness(a, b, k), sminQuadratic(a.d, b.d, k));
}

// ---- Marching ----
// A stretch of a ray, prepared for tests against bounding volumes. Those are widened by a margin,
// which flares with t as a penumbra does.
struct Segment {
  vec3 origin;
  vec3 direction;
  float end;
  float margin;
  float flare;
};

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

// The stretch of a ray that is inside the shapes' boxes. Only that needs marching.
vec2 cull(Segment segment) {
  if (!CULLING) return vec2(0.0, segment.end);
  vec2 span = throughBall(segment, centreNow, 1.1);
  return extra(segment.origin) < NOTHING ? vec2(0.0, segment.end) : span; // `extra` has no box
}

// How far a ray from here can go and still meet something.
float rayEnd() { return FAR; }

// A point of a ray that is within near + spread * t of a surface is on it.
struct Ray {
  vec3 origin;
  vec3 direction;
  float start;
  float near;
  float spread;
};

// Of the tetrahedron that a normal is read from.
const mat4x3 CORNERS = mat4x3(1, 1, 1, -1, 1, -1, -1, -1, 1, 1, -1, -1);

Segment segmentAlong(vec3 origin, vec3 direction, float end, float margin, float flare) {
  return Segment(origin, direction, end, margin, flare);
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

// Occlusion compares the field with the height above the surface, at four heights in each batch.
vec4 heightsOf(int batch) {
  return (float(4 * batch) + vec4(1, 2, 3, 4)) * OCCLUSION_REACH / float(OCCLUSION_SAMPLES);
}

float occlusionOf(vec4 samples, vec4 heights) {
  return dot(clamp(1.0 - samples / heights, 0.0, 1.0), vec4(0.9)) / float(OCCLUSION_SAMPLES);
}

// How far a ray goes to a plane, which is a normal and an offset.
float planeCrossing(Ray ray, vec4 plane) {
  float height = dot(ray.origin, plane.xyz) - plane.w;
  float closing = ray.spread - dot(ray.direction, plane.xyz);
  return height < ray.near ? 0.0 : closing > 0.0 ? (height - ray.near) / closing : NOTHING;
}

// How far a ray goes before it meets the scene, or NOTHING (sphere tracing, after Hart).
float castRay(Ray ray) {
  float farthest = rayEnd();
  float end = farthest;
  end = min(end, planeCrossing(ray, PLANE));
  float margin = 2.0 * (ray.near + ray.spread * end);
  Segment segment = segmentAlong(ray.origin, ray.direction, end, margin, 0.0);
  vec2 span = cull(segment);
  float t = max(span.x, ray.start);
  Pace pace = Pace(0.0, 0.0, -1.0);
  if (t <= span.y) {
    for (int i = ZERO; i < STEPS && t <= span.y; i++) {
      vec3 p = ray.origin + ray.direction * t;
      float near = ray.near + ray.spread * t;
      float d = shapes(p);
      takeBackOvershoot(pace, t, d, near);
      if (d < near) {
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

// A plane's field at p plus each of four offsets.
vec4 planeSamples(vec3 p, mat4x3 offsets, vec4 plane) {
  return dot(p, plane.xyz) - plane.w + plane.xyz * offsets;
}

// From the field at the corners of a small tetrahedron about a hit.
vec3 calcNormal(vec3 at, float tolerance, out Subset subset) {
  subset = allShapes();
  float stencil = stencilFor(tolerance);
  vec4 samples = vec4(NOTHING);
  samples = min(samples, planeSamples(at, stencil * CORNERS, PLANE));
  float margin = 2.0 * (2.0 * tolerance);
  Segment segment = segmentAlong(at, vec3(0.57735), 0.0, margin, 0.0);
  vec2 span = cull(segment);
  vec3 corner = vec3(stencil);
  if (span.x <= span.y) {
    for (int i = ZERO; i < 4; i++) {
      vec3 p = at + corner;
      float d = shapes(p);
      samples = vec4(samples.yzw, min(samples.x, d));
      corner = vec3(-corner.y, corner.x, -corner.z);
    }
  }
  vec3 gradient = gradientOf(samples, stencil);
  return normalOf(gradient);
}

struct Light {
  vec3 toward;
  vec3 color;
  float range;
  float softness;
};

float planeShadow(vec3 p, vec3 toward, float end, float softness, vec4 plane) {
  float rise = dot(toward, plane.xyz);
  float reach = min(end, PENUMBRA_REACH);
  float lowest = dot(p, plane.xyz) - plane.w + min(rise * reach, rise * end);
  return lowest / (softness * reach);
}

// The share of a light that arrives, from the closest miss on the way to it (after Quilez).
float softShadow(vec3 from, Light light, float tolerance) {
  float end = min(light.range, rayEnd());
  float lit = 1.0;
  lit = min(lit, planeShadow(from, light.toward, end, light.softness, PLANE));
  float margin = 2.0 * tolerance;
  Segment segment = segmentAlong(from, light.toward, end, margin, light.softness);
  vec2 span = cull(segment);
  float t = max(span.x, 0.12 * OCCLUSION_REACH);
  if (t <= span.y) {
    for (int i = ZERO; i < SHADOW_STEPS && t <= span.y; i++) {
      vec3 p = from + light.toward * t;
      float penumbra = light.softness * min(t, PENUMBRA_REACH);
      float d = shapes(p);
      lit = min(lit, d / penumbra);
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
  float exposure; // what occlusion leaves of the ambient light
  float lit[LIGHTS]; // what shadows leave of each light
  Subset subset;
};

// Ambient occlusion: 1 in the open, and less where other surfaces are near.
float calcAO(Hit hit) {
  float exposure = 1.0;
  for (int batch = 0; batch < OCCLUSION_SAMPLES / 4; batch++) {
    vec4 heights = heightsOf(batch);
    vec4 samples = vec4(NOTHING);
    samples = min(samples, planeSamples(hit.p, outerProduct(hit.normal,
            heights.x + (heights.w - heights.x) * vec4(0, 1, 2, 3) / 3.0), PLANE));
    float margin = 2.0 * hit.near;
    margin = max(margin, heights.w);
    Segment segment = segmentAlong(hit.p + hit.normal * heights.w, vec3(0.57735), 0.0, margin, 0.0);
    vec2 span = cull(segment);
    float t = heights.w;
    if (span.x <= span.y) {
      for (int i = ZERO; i < 4; i++) {
        vec3 p = hit.p + hit.normal * t;
        float d = shapes(p);
        samples = min(samples, mix(samples, vec4(d), equal(ivec4(i), ivec4(3, 2, 1, 0))));
        if (d > 0.998 * t) break; // An empty ball holds the lower samples.
        t -= (heights.w - heights.x) / 3.0;
      }
    }
    exposure -= occlusionOf(samples, heights);
  }
  return exposure;
}

Light sun(vec3 direction, vec3 color, float softness) {
  return Light(normalize(direction), color, NOTHING, softness);
}

Light lightAt() {
  return sun(vec3(0.4082483, 0.8164966, 0.4082483), vec3(1.0, 0.94, 0.84) /* #fff8ec */, 0.1);
}

// Where a ray meets the scene, and how much light gets there.
Hit examine(Ray ray) {
  Hit hit;
  hit.t = castRay(ray);
  if (hit.t == NOTHING) return hit;
  hit.p = ray.origin + ray.direction * hit.t;
  hit.near = toleranceAt(ray, hit.t);
  hit.normal = calcNormal(hit.p, hit.near, hit.subset);
  hit.exposure = calcAO(hit);
  for (int i = ZERO; i < LIGHTS; i++) {
    Light light = lightAt();
    if (dot(hit.normal, light.toward) <= 0.0) continue;
    float lit = softShadow(hit.p, light, hit.near);
    for (int j = 0; j < LIGHTS; j++) {
      if (j == i) hit.lit[j] = lit; // Direct3D cannot store at i.
    }
  }
  return hit;
}

// ---- Light ----
vec3 daySky(float up) {
  return mix(up > 0.0 ? vec3(0.16, 0.32, 0.7) : vec3(0.13, 0.125, 0.115), vec3(0.62, 0.68, 0.76),
      exp(-5.0 * abs(up)));
}

vec3 background(vec3 ray) { return daySky(ray.y); }
vec3 dayLight(float up) { return mix(vec3(0.1016), vec3(0.255, 0.321, 0.458), 0.5 + 0.5 * up); }
vec3 ambient(vec3 n) { return dayLight(n.y); }
float fadeAt(float t) { return smoothstep(0.15 * FAR, FAR, t); }
vec3 sky(Ray ray) { return background(ray.direction); }

vec3 fadeOut(Ray ray, float t, inout vec3 weight) {
  vec3 lost = weight * (t < NOTHING ? fadeAt(t) : 0.0);
  weight -= lost;
  return lost * sky(ray);
}

// Gives the light that is gathered up to t, and lowers the weight of what lies beyond.
vec3 throughAir(Ray ray, float t, inout vec3 weight) {
  vec3 color = vec3(0.0);
  color += fadeOut(ray, t, weight);
  return color;
}

struct Material {
  vec3 color;
  float roughness;
};

Material materialAt(Hit hit) {
  Subset subset = hit.subset;
  subset.reach = 2.0 * hit.near;
  Surface s = surface(hit.p, subset);
  return Material(s.color, s.roughness);
}

float ggx(vec3 n, vec3 ray, vec3 toward, float spread) {
  vec3 halfway = normalize(toward - 0.999 * ray);
  float peak = dot(n, halfway) * dot(n, halfway) * (spread - 1.0) + 1.0;
  float edge = max(dot(halfway, toward), 0.3);
  return spread / (4.0 * peak * peak * edge * edge);
}

vec3 highlight(Light light, vec3 n, vec3 ray, vec3 specular, float spread) {
  return specular * ggx(n, ray, light.toward, spread);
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
  vec3 color = hit.exposure
      * (diffuse * around + gloss * mix(background(reflect(ray, n)), around, rough));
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
  vec3 beyond = t == NOTHING ? sky(ray) : shade(hit, materialAt(hit), ray.direction);
  vec3 weight = vec3(1.0);
  vec3 color = throughAir(ray, t, weight);
  return color + weight * beyond;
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
    pitch = max(pitch, asin(clamp((CAMERA_FLOOR - CAMERA_TARGET.y) / range, -1.0, 0.9)));
    side = cos(orbit.x) * side + sin(orbit.x) * cross(up, side);
    back = cos(pitch) * cross(side, up) + sin(pitch) * up;
  }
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
  animate();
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
