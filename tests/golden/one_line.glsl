// Made by sdfc. Paste it into Shadertoy's Image tab, and drag to orbit.

// ---- Settings ----
const bool CULLING = true; // make it false to move or resize shapes by hand
const vec3 CAMERA_POSITION = vec3(1.05, 0.802, 1.623);
const vec3 CAMERA_TARGET = vec3(0.0);
const vec3 CAMERA_UP = vec3(0.0, 1.0, 0.0);
const float CAMERA_FOV = 0.6;
const float FRAME_WIDTH = 0.97; // a picture that is narrower for its height zooms out
const int STEPS = 400; // the most that a ray takes
const int SHADOW_STEPS = 160;
const int OCCLUSION_SAMPLES = 4; // a multiple of 4
const int LIGHTS = 1; // how many `lightAt` gives
const vec3 LIGHT_FROM_ABOVE = vec3(0.43, 0.44, 0.47);
const vec3 LIGHT_FROM_BELOW = vec3(0.1, 0.12, 0.15);
const vec3 COLOR = vec3(0.78, 0.15, 0.05); // #e56c3f
const float ROUGHNESS = 0.33;
const float SIZE = 0.82; // about the radius of what is in view
const float FAR = 22.0; // the farthest that a ray goes
const float OCCLUSION_REACH = 0.16; // raising this or the next can show the culling
const float PENUMBRA_REACH = 10.0 * OCCLUSION_REACH; // shadows get no softer beyond this
#define ZERO 0 // Loops start here. If the scene grows slow to compile, make it min(iFrame, 0).
const float NOTHING = 1e20; // the distance where there is no surface

#ifndef HW_PERFORMANCE
#define HW_PERFORMANCE 1
#endif
const bool SMOOTH_EDGES = HW_PERFORMANCE > 0; // with up to four rays a pixel

// ---- What the scene is made with ----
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

float sminQuadratic(float a, float b, float k) {
  float h = max(k - abs(a - b), 0.0);
  return min(a, b) - h * h * (0.25 / max(k, 1e-30));
}

vec3 toSrgb(vec3 color) {
  return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 12.92 * color,
      lessThan(color, vec3(0.0031308)));
}

// ---- The scene ----
// Before you move or resize a shape, make CULLING false, or it is cut off at its old bounding box.

// Add shapes of your own here, as in `return length(p - vec3(0, 1, 0)) - 0.3;`
float extra(vec3 p) { return NOTHING; }

// The distance from p to the scene, or less. It is negative inside.
float map(vec3 p) {
  return min(sminQuadratic(sdSphere(p, 0.4), sdBox(p, vec3(0.3)), 0.3), extra(p));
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
};

// Where it enters and leaves a box. It misses if those are out of order.
vec2 throughBox(Segment s, vec3 low, vec3 high) {
  vec3 a = low * s.perLow + s.toLow;
  vec3 b = high * s.perHigh + s.toHigh;
  return vec2(max(mostOf(min(a, b)), 0.0), min(leastOf(max(a, b)), s.end));
}

// The stretch of a ray that is inside the shapes' boxes. Only that needs marching.
vec2 cull(Segment segment) {
  if (!CULLING) return vec2(0.0, segment.end);
  vec2 span = throughBox(segment, vec3(-0.476), vec3(0.476));
  return extra(segment.origin) < NOTHING ? vec2(0.0, segment.end) : span; // `extra` has no box
}

// How far a ray from here can go and still meet something.
float rayEnd(vec3 origin) {
  return distance(origin, vec3(0.0)) + (CULLING && extra(origin) == NOTHING ? 1.1 : FAR);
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
      (margins - origin) * perHigh, end);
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

// How far a ray goes before it meets the scene, or NOTHING (sphere tracing, after Hart).
float castRay(Ray ray) {
  float farthest = rayEnd(ray.origin);
  float end = farthest;
  float margin = 2.0 * (ray.near + ray.spread * end);
  Segment segment = segmentAlong(ray.origin, ray.direction, end, margin, 0.0);
  vec2 span = cull(segment);
  float t = max(span.x, ray.start);
  if (t <= span.y) {
    for (int i = ZERO; i < STEPS && t <= span.y; i++) {
      vec3 p = ray.origin + ray.direction * t;
      float near = ray.near + ray.spread * t;
      float d = map(p);
      if (d < near) {
        t = max(t + d - near, 0.0); // just short, so that touching faces leave no seam
        break;
      }
      t += d;
    }
  }
  if (t <= span.y) end = min(end, t);
  end = end >= farthest ? NOTHING : end;
  return end;
}

// From the field at the corners of a small tetrahedron about a hit.
vec3 calcNormal(vec3 at, float tolerance) {
  float stencil = stencilFor(tolerance);
  vec4 samples = vec4(NOTHING);
  float margin = 2.0 * (2.0 * tolerance);
  Segment segment = segmentAlong(at, vec3(0.57735), 0.0, margin, 0.0);
  vec2 span = cull(segment);
  vec3 corner = vec3(stencil);
  if (span.x <= span.y) {
    for (int i = ZERO; i < 4; i++) {
      vec3 p = at + corner;
      float d = map(p);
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

// The share of a light that arrives, from the closest miss on the way to it (after Quilez).
float softShadow(vec3 from, Light light, float tolerance) {
  float end = min(light.range, rayEnd(from));
  float lit = 1.0;
  float margin = 2.0 * tolerance;
  Segment segment = segmentAlong(from, light.toward, end, margin, light.softness);
  vec2 span = cull(segment);
  float t = max(span.x, 0.12 * OCCLUSION_REACH);
  if (t <= span.y) {
    for (int i = ZERO; i < SHADOW_STEPS && t <= span.y; i++) {
      vec3 p = from + light.toward * t;
      float penumbra = light.softness * min(t, PENUMBRA_REACH);
      float d = map(p);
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
};

// Ambient occlusion: 1 in the open, and less where other surfaces are near.
float calcAO(Hit hit) {
  float exposure = 1.0;
  for (int batch = 0; batch < OCCLUSION_SAMPLES / 4; batch++) {
    vec4 heights = heightsOf(batch);
    vec4 samples = vec4(NOTHING);
    float margin = 2.0 * hit.near;
    margin = max(margin, heights.w);
    Segment segment = segmentAlong(hit.p + hit.normal * heights.w, vec3(0.57735), 0.0, margin, 0.0);
    vec2 span = cull(segment);
    float t = heights.w;
    if (span.x <= span.y) {
      for (int i = ZERO; i < 4; i++) {
        vec3 p = hit.p + hit.normal * t;
        float d = map(p);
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

Light lightAt() { return sun(vec3(-0.4, 0.75, 0.6), vec3(0.92, 0.9, 0.87) /* #f6f3f0 */, 0.06); }

// Where a ray meets the scene, and how much light gets there.
Hit examine(Ray ray) {
  Hit hit;
  hit.t = castRay(ray);
  if (hit.t == NOTHING) return hit;
  hit.p = ray.origin + ray.direction * hit.t;
  hit.near = toleranceAt(ray, hit.t);
  hit.normal = calcNormal(hit.p, hit.near);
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
