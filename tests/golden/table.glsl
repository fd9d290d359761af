// Many like shapes, which go into a table.

// Made by sdfc. Paste it into Shadertoy's Image tab, and drag to orbit.

// ---- Settings ----
const vec3 CAMERA_POSITION = vec3(11.98, 5.69, 16.0);
const vec3 CAMERA_TARGET = vec3(4.52, 0.0, 4.47);
const vec3 CAMERA_UP = vec3(0.0, 1.0, 0.0);
const float CAMERA_FOV = 0.6;
const float FRAME_WIDTH = 1.8; // a picture that is narrower for its height zooms out
const int STEPS = 400; // the most that a ray takes
const int SHADOW_STEPS = 160;
const int OCCLUSION_SAMPLES = 4; // a multiple of 4
const int LIGHTS = 1; // how many `lightAt` gives
const vec3 LIGHT_FROM_ABOVE = vec3(0.43, 0.44, 0.47);
const vec3 LIGHT_FROM_BELOW = vec3(0.1, 0.12, 0.15);
const vec3 COLOR = vec3(0.78, 0.15, 0.05); // #e56c3f
const float ROUGHNESS = 0.33;
const float SIZE = 6.7; // about the radius of what is in view
const float FAR = 160.0; // the farthest that a ray goes
const float OCCLUSION_REACH = 0.3; // raising this or the next can show the culling
const float PENUMBRA_REACH = 10.0 * OCCLUSION_REACH; // shadows get no softer beyond this
#define ZERO min(iFrame, 0) // Loops start here, so that drivers do not unroll them.
const float NOTHING = 1e20; // the distance where there is no surface

#ifndef HW_PERFORMANCE
#define HW_PERFORMANCE 1
#endif
const bool SMOOTH_EDGES = HW_PERFORMANCE > 0; // with up to four rays a pixel

// ---- What the scene is made with ----
// One of many shapes that share their code.
struct Instance {
  vec4 offset;
  vec4 size;
  mat2x3 box;
};

// The shapes that a ray marches through. Beyond `reach`, a step needs no more than a safe distance.
struct Subset {
  float near;
  bool isOnPart;
  Instance row;
};

uvec2 instanceShapes(int i);

Instance instanceRow(int i) {
  Instance row;
  uvec2 bits = instanceShapes(i);
  row.offset = vec4(float(int(bits.x & 32767u)) * 0.00027187404 + 0.056955636, 0.0,
      float(int((bits.x >> 15u) & 32767u)) * 0.00027226692 + 0.004178345, 0.0);
  row.size = vec4(float(int(bits.y & 4194303u)) * 2.2892074e-08 + 0.20031895, 0.0, 0.0, 0.0);
  float decoded = float(int(bits.x >> 30u)) * 0.032005433 + 0.22035083;
  vec3 extent = vec3(decoded);
  row.box = mat2x3(row.offset.xyz - extent, row.offset.xyz + extent);
  return row;
}

Subset allShapes() { return Subset(0.0, true, instanceRow(0)); }

vec2 mousePosition() {
  return iMouse == vec4(0.0) ? vec2(0.5) : clamp(iMouse.xy / iResolution.xy, 0.0, 1.0);
}

float leastOf(vec3 v) { return min(v.x, min(v.y, v.z)); }
float mostOf(vec3 v) { return max(v.x, max(v.y, v.z)); }
vec3 nonzero(vec3 v) { return mix(v, vec3(1e-9), lessThan(abs(v), vec3(1e-9))); }
float sdSphere(vec3 p, float radius) { return length(p) - radius; }

// Whether p is in the widened box or within reach of it.
bool isNearBox(vec3 p, mat2x3 box, float margin, float reach) {
  return length(max(max(box[0] - p, p - box[1]) - margin, 0.0)) <= max(reach, 0.0);
}

vec3 toSrgb(vec3 color) {
  return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 12.92 * color,
      lessThan(color, vec3(0.0031308)));
}

uvec2 treeNodes(int i);

// ---- The scene ----
// A shape that you move or resize here is cut off at its old bounding box. Compile it again.

// Add shapes of your own here, as in `return length(p - vec3(0, 1, 0)) - 0.3;`
float extra(vec3 p) { return NOTHING; }

// A leaf's link is its number among the leaves. Any other node's is how many nodes are below it.
struct TreeNode {
  mat2x3 box;
  bool isLeaf;
  int link;
};

// The tree over a table's rows. Each node comes just before those below it.
TreeNode treeNode(int i) {
  uvec2 bits = treeNodes(i);
  vec3 low = vec3(float(int(bits.x & 255u)) * 0.031892046 - 0.20719294,
      float(int((bits.y >> 5u) & 8191u)) * 6.2138065e-06 - 0.3217316,
      float(int((bits.x >> 8u) & 255u)) * 0.030728403 - 0.28571466);
  vec3 high = vec3(float(int((bits.x >> 16u) & 255u)) * 0.030901179 + 1.3689911,
      float(int((bits.y >> 18u) & 8191u)) * 6.2138065e-06 + 0.27083433,
      float(int(bits.x >> 24u)) * 0.032301083 + 0.9863825);
  return TreeNode(mat2x3(low, high), int(bits.y >> 31u) != 0, int(bits.y & 31u));
}

const float EXACT_WITHIN = 0.3; // farther out, `map` may understate
float instanceField(Instance row, vec3 p) { return sdSphere(p - row.offset.xyz, row.size.x); }

// The distance from p to the scene, or less. It is negative inside.
// It is here for code of your own. The picture is drawn from `shapes`.
float map(vec3 p) {
  float d = extra(p);
  for (int at = ZERO; at < 34; at++) {
    TreeNode node = treeNode(at);
    bool isOpen = isNearBox(p, node.box, EXACT_WITHIN, d - EXACT_WITHIN);
    if (isOpen && node.isLeaf) {
      int first = 4 * node.link;
      int after = min(first + 4, 100);
      if (first < after) {
        for (int i = first; i < after; i++) {
          Instance row = instanceRow(i);
          if (isNearBox(p, row.box, EXACT_WITHIN, d - EXACT_WITHIN)) {
            d = min(d, instanceField(row, p));
          }
          if (i + 1 == after) break;
        }
      }
    }
    if (!(isOpen || node.isLeaf)) at += node.link;
  }
  return d;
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

// The stretch of a ray that is inside the shapes' boxes. Only that needs marching.
vec2 cull(Segment segment) {
  vec2 span = vec2(NOTHING, 0.0);
  return extra(segment.origin) < NOTHING ? vec2(0.0, segment.end) : span; // `extra` has no box
}

// How far a ray from here can go and still meet something.
float rayEnd(vec3 origin) {
  return distance(origin, vec3(4.52, 0.0, 4.47)) + (extra(origin) == NOTHING ? 7.7 : FAR);
}

// A point of a ray that is within near + spread * t of a surface is on it.
struct Ray {
  vec3 origin;
  vec3 direction;
  float start;
  float near;
  float spread;
};

// What `trace` can be asked.
const int CROSSING = 0, SHADOW = 1, NORMAL = 2, OCCLUSION = 3;

Segment segmentAlong(vec3 origin, vec3 direction, float end, float margin, float flare) {
  // A side that would widen about as fast as the ray moves gets its widest margin throughout.
  vec3 flares = flare * step(1.5 * flare, abs(direction));
  vec3 margins = margin + (flare - flares) * min(end, PENUMBRA_REACH);
  vec3 perLow = 1.0 / nonzero(direction + flares);
  vec3 perHigh = 1.0 / nonzero(direction - flares);
  return Segment(origin, direction, perLow, perHigh, -(margins + origin) * perLow,
      (margins - origin) * perHigh, end);
}

// Volumes grow by `growth` for each unit of the field. For a normal or for occlusion it is one
// point, with a margin that holds all samples.
Segment segmentOf(int kind, Ray ray, float end, float width, float growth) {
  float margin = 2.0 * (ray.near + ray.spread * end);
  if (kind == OCCLUSION) margin = max(margin, growth * end);
  return segmentAlong(kind >= NORMAL ? ray.origin + ray.direction * end : ray.origin,
      kind >= NORMAL ? vec3(0.57735) : ray.direction, kind >= NORMAL ? 0.0 : end, margin,
      kind == SHADOW ? growth * width : 0.0);
}

bool isStretch(vec2 span) { return span.x <= span.y; }

// Where it enters and leaves a box. It misses if those are out of order.
vec2 throughBox(Segment s, vec3 low, vec3 high) {
  vec3 a = low * s.perLow + s.toLow;
  vec3 b = high * s.perHigh + s.toHigh;
  return vec2(max(mostOf(min(a, b)), 0.0), min(leastOf(max(a, b)), s.end));
}

bool crossesBox(Segment s, mat2x3 box) { return isStretch(throughBox(s, box[0], box[1])); }
float partField(vec3 p, Subset subset) { return instanceField(subset.row, p); }

// As `march`, through one copy or row.
void marchPart(int kind, Ray ray, vec2 span, float width, Subset subset, inout float end,
    inout float lit, inout vec4 samples) {
  vec3 corner = vec3(kind == NORMAL ? width : 0.0);
  float t = kind >= NORMAL ? end : max(span.x, ray.start);
  int steps = kind == CROSSING ? STEPS : kind == SHADOW ? SHADOW_STEPS : 4;
  if ((kind >= NORMAL ? span.x : t) <= span.y) {
    for (int i = ZERO; i < steps && (kind >= NORMAL || t <= span.y); i++) {
      vec3 p = ray.origin + ray.direction * t + corner;
      float near = ray.near + ray.spread * t;
      float penumbra = width * min(t, PENUMBRA_REACH);
      subset.near = kind == NORMAL ? 0.0 : near;
      float d = partField(p, subset);
      if (kind == CROSSING) {
        if (d < near) {
          t = max(t + d - near, 0.0); // just short, so that touching faces leave no seam
          break;
        }
        t += d;
      } else if (kind == SHADOW) {
        lit = min(lit, d / penumbra);
        t += lit > 0.05 ? max(d - 0.1 * penumbra, 0.3 * penumbra) : NOTHING;
      } else if (kind == NORMAL) {
        samples = vec4(samples.yzw, min(samples.x, d));
        corner = vec3(-corner.y, corner.x, -corner.z);
      } else {
        samples = min(samples, mix(samples, vec4(d), equal(ivec4(i), ivec4(3, 2, 1, 0))));
        if (d > 0.998 * t) break; // An empty ball holds the lower samples.
        t -= (end - ray.start) / 3.0;
      }
    }
  }
  if (kind == CROSSING && t <= span.y) end = min(end, t);
}

// Marches one shape of the table inside its own box, and shortens the segment to what is left to
// search.
void meetInstance(int kind, Ray ray, float width, Subset subset, int i, inout Segment segment,
    inout float end, inout float part, inout float lit, inout vec4 samples) {
  mat2x3 box = instanceRow(i).box; // A driver reads only as much of the row as this takes.
  vec2 span = throughBox(segment, box[0], box[1]);
  if (span.x > span.y) return;
  subset.row = instanceRow(i);
  marchPart(kind, ray, span, width, subset, end, lit, samples);
  if (kind == CROSSING && end < segment.end) {
    segment.end = end;
    part = float(i);
  }
  if (kind == SHADOW && lit <= 0.05) segment.end = -1.0;
}

void meetInstances(int kind, Ray ray, float width, Subset subset, inout float end, inout float part,
    inout float lit, inout vec4 samples) {
  Segment segment = segmentOf(kind, ray, end, width, 1.0);
  for (int at = ZERO; at < 34; at++) {
    TreeNode node = treeNode(at);
    bool isOpen = crossesBox(segment, node.box);
    if (isOpen && node.isLeaf) {
      int first = 4 * node.link;
      int after = min(first + 4, 100);
      if (first < after) {
        for (int i = first; i < after; i++) {
          meetInstance(kind, ray, width, subset, i, segment, end, part, lit, samples);
          if (i + 1 == after) break;
        }
      }
    }
    if (!(isOpen || node.isLeaf)) at += node.link;
  }
}

// The one loop over the field. Within `span`, it lowers `end` to the first CROSSING (sphere
// tracing, Hart), `lit` to a SHADOW's closest miss as a share of the penumbra (after Quilez), or
// `samples` to the field at four points for a NORMAL or an OCCLUSION.
void march(int kind, Ray ray, vec2 span, float width, inout float end, inout float lit,
    inout vec4 samples) {
  vec3 corner = vec3(kind == NORMAL ? width : 0.0);
  float t = kind >= NORMAL ? end : max(span.x, ray.start);
  int steps = kind == CROSSING ? STEPS : kind == SHADOW ? SHADOW_STEPS : 4;
  if ((kind >= NORMAL ? span.x : t) <= span.y) {
    for (int i = ZERO; i < steps && (kind >= NORMAL || t <= span.y); i++) {
      vec3 p = ray.origin + ray.direction * t + corner;
      float near = ray.near + ray.spread * t;
      float penumbra = width * min(t, PENUMBRA_REACH);
      float d = extra(p);
      if (kind == CROSSING) {
        if (d < near) {
          t = max(t + d - near, 0.0); // just short, so that touching faces leave no seam
          break;
        }
        t += d;
      } else if (kind == SHADOW) {
        lit = min(lit, d / penumbra);
        t += lit > 0.05 ? max(d - 0.1 * penumbra, 0.3 * penumbra) : NOTHING;
      } else if (kind == NORMAL) {
        samples = vec4(samples.yzw, min(samples.x, d));
        corner = vec3(-corner.y, corner.x, -corner.z);
      } else {
        samples = min(samples, mix(samples, vec4(d), equal(ivec4(i), ivec4(3, 2, 1, 0))));
        if (d > 0.998 * t) break; // An empty ball holds the lower samples.
        t -= (end - ray.start) / 3.0;
      }
    }
  }
  if (kind == CROSSING && t <= span.y) end = min(end, t);
}

// Asks one thing along a ray: the `end` at which it meets the scene, how `lit` its start is, or
// four `samples` of the field for a normal or for occlusion.
void trace(int kind, Ray ray, float most, float width, inout Subset subset, out float end,
    out float part, out float lit, out vec4 samples) {
  float farthest = kind >= NORMAL ? most : min(most, rayEnd(ray.origin));
  end = farthest;
  part = NOTHING;
  lit = 1.0;
  samples = vec4(NOTHING);
  Segment segment = segmentOf(kind, ray, end, width, 1.0);
  vec2 span = cull(segment);
  march(kind, ray, span, width, end, lit, samples);
  if ((kind != SHADOW || lit > 0.05) && (kind != NORMAL || subset.isOnPart)) {
    meetInstances(kind, ray, width, subset, end, part, lit, samples);
  }
  end = kind == CROSSING && end >= farthest ? NOTHING : end;
}

// The way that the camera looks.
vec3 viewDirection = vec3(0.0, 0.0, -1.0);

// Of the tetrahedron that a normal is read from.
const mat4x3 CORNERS = mat4x3(1, 1, 1, -1, 1, -1, -1, -1, 1, 1, -1, -1);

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

// Where a ray met the scene.
struct Hit {
  vec3 p;
  vec3 normal;
  float t; // along the ray, or NOTHING
  float near; // the tolerance of the hit
  float part; // which of the shapes that are marched one by one, or NOTHING
  float exposure; // what occlusion leaves of the ambient light
  float lit[LIGHTS]; // what shadows leave of each light
};

struct Light {
  vec3 toward;
  vec3 color;
  float range;
  float softness;
};

Light sun(vec3 direction, vec3 color, float softness) {
  return Light(normalize(direction), color, NOTHING, softness);
}

Light lightAt() { return sun(vec3(-0.4, 0.75, 0.6), vec3(0.92, 0.9, 0.87) /* #f6f3f0 */, 0.06); }

// Asks the scene one thing about a ray's hit: where it is, its normal, some of its occlusion, or
// light i's shadow.
void learn(int kind, inout Hit hit, Ray ray, int i) {
  vec4 heights = heightsOf(i);
  Ray probe = ray;
  float most = NOTHING;
  float width = 0.0;
  if (kind == NORMAL) {
    probe = Ray(hit.p, vec3(0.0), 0.0, 2.0 * hit.near, 0.0);
    most = 0.0;
    width = stencilFor(hit.near);
  }
  if (kind == OCCLUSION) {
    probe = Ray(hit.p, hit.normal, heights.x, hit.near, 0.0);
    most = heights.w;
  }
  if (kind == SHADOW) {
    Light light = lightAt();
    if (dot(hit.normal, light.toward) <= 0.0) return;
    probe = Ray(hit.p, light.toward, 0.12 * OCCLUSION_REACH, hit.near, 0.0);
    most = light.range;
    width = light.softness;
  }
  Subset subset = allShapes();
  subset.isOnPart = kind == NORMAL && hit.part < NOTHING;
  float end;
  float part;
  float lit;
  vec4 samples;
  trace(kind, probe, most, width, subset, end, part, lit, samples);
  if (kind == CROSSING) {
    hit.t = end;
    hit.part = part;
    hit.p = ray.origin + ray.direction * end;
    hit.near = toleranceAt(ray, end);
    hit.normal = vec3(0.0);
    hit.exposure = 1.0;
  }
  if (kind == NORMAL) {
    vec3 gradient = gradientOf(samples, width);
    hit.normal = normalOf(gradient);
  }
  if (kind == OCCLUSION) hit.exposure -= occlusionOf(samples, heights);
  // Direct3D cannot store at i.
  for (int j = 0; j < LIGHTS; j++) {
    if (kind == SHADOW && j == i) hit.lit[j] = smoothstep(0.05, 1.0, lit);
  }
}

// A driver compiles the scene anew at each place that calls it, and this scene is long. So the
// questions take turns.
Hit examine(Ray ray) {
  Hit hit;
  const int probes = 1 + OCCLUSION_SAMPLES / 4;
  hit.t = 0.0;
  for (int i = ZERO; i <= probes + LIGHTS && hit.t < NOTHING; i++) {
    int kind = i == 0 ? CROSSING : i == 1 ? NORMAL : i <= probes ? OCCLUSION : SHADOW;
    learn(kind, hit, ray, i <= probes ? i - 2 : i - probes - 1);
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

// ---- Data: made for this scene, and not to be edited ----
const uvec2 treeNodesWords[34] = uvec2[](
  uvec2(2617180167u,2147221524u),uvec2(1281687560u,1906864804u),uvec2(389480456u,4054348448u),
  uvec2(1127167256u,3302349121u),uvec2(358420575u,3544802722u),uvec2(1281706590u,3242063363u),
  uvec2(2539614727u,1695340420u),uvec2(2030075911u,3502078468u),uvec2(2317709858u,3842824069u),
  uvec2(2051904343u,2928577414u),uvec2(2539627632u,3242325479u),uvec2(1191117192u,2147221508u),
  uvec2(8520072u,3648074856u),uvec2(1052125076u,4285531241u),uvec2(31916757u,4294705162u),
  uvec2(1191128530u,3049411051u),uvec2(2616615568u,1995982884u),uvec2(1854828694u,3679266188u),
  uvec2(2324665744u,2524138605u),uvec2(2462086580u,3970472622u),uvec2(2616615678u,4143466543u),
  uvec2(4294163200u,1939890924u),uvec2(4098996992u,1939890916u),uvec2(3056253701u,3822903568u),
  uvec2(4095008512u,4087374577u),uvec2(3142696523u,2868029554u),uvec2(4048420177u,3247829843u),
  uvec2(4293311344u,1737802564u),uvec2(3097738608u,3156090644u),uvec2(4153409398u,3113628501u),
  uvec2(3454450633u,3378623734u),uvec2(4292802241u,3885286231u),uvec2(4193505791u,262113u),
  uvec2(4193505791u,2147745784u)
);

uvec2 treeNodes(int i) { return treeNodesWords[i]; }

const uvec2 instanceShapesWords[100] = uvec2[](
  uvec2(2292646886u,2915936u),uvec2(3370158910u,3945316u),uvec2(179578845u,93338u),
  uvec2(2147492491u,2803490u),uvec2(1420534799u,1850687u),uvec2(2345339739u,3166738u),
  uvec2(1389762977u,1213005u),uvec2(305371540u,330829u),uvec2(75869899u,72652u),
  uvec2(2207135682u,3417732u),uvec2(1214363373u,1255746u),uvec2(1241557844u,1701846u),
  uvec2(385624730u,19988u),uvec2(2522266510u,2135541u),uvec2(2486709242u,3104316u),
  uvec2(266449821u,233021u),uvec2(2624294365u,3373372u),uvec2(1594462007u,1194327u),
  uvec2(466846388u,492022u),uvec2(558826709u,485569u),uvec2(3840087374u,3726236u),
  uvec2(1491214288u,1162976u),uvec2(2688585722u,2942665u),uvec2(2650709875u,2294441u),
  uvec2(2706091529u,2779512u),uvec2(535996301u,261223u),uvec2(564505802u,7833u),
  uvec2(1623503166u,1493545u),uvec2(604288553u,168256u),uvec2(2768319363u,2706581u),
  uvec2(2815506618u,3104553u),uvec2(2751740069u,2573893u),uvec2(2147763633u,2097905u),
  uvec2(3261775939u,3524737u),uvec2(90586536u,168731u),uvec2(1143916713u,1543421u),
  uvec2(2471255887u,3088719u),uvec2(2363508424u,2585618u),uvec2(3429325338u,4184821u),
  uvec2(138068916u,660922u),uvec2(3233871100u,4194303u),uvec2(3305237126u,3929968u),
  uvec2(3263947335u,3745488u),uvec2(3242520088u,3516086u),uvec2(2401826054u,2904628u),
  uvec2(2503401548u,2289776u),uvec2(2312929279u,2517220u),uvec2(1283453772u,1129915u),
  uvec2(519065206u,157019u),uvec2(406111387u,137372u),uvec2(3717416330u,3557070u),
  uvec2(1536903011u,1226639u),uvec2(1686684149u,1536605u),uvec2(2695744353u,2360724u),
  uvec2(628313891u,57621u),uvec2(1676985301u,1321998u),uvec2(2796213664u,3138643u),
  uvec2(2581291940u,3304451u),uvec2(3836336046u,3858464u),uvec2(3766506333u,3692332u),
  uvec2(2509829279u,2618257u),uvec2(3905059724u,4037561u),uvec2(514521948u,495447u),
  uvec2(2699721130u,3110151u),uvec2(3945210177u,3705687u),uvec2(1845466611u,1423628u),
  uvec2(2839249524u,2696320u),uvec2(2936607899u,2973980u),uvec2(2110455808u,1678890u),
  uvec2(4204531449u,3979543u),uvec2(2974520234u,3386242u),uvec2(2053609516u,1131209u),
  uvec2(2849911460u,2716896u),uvec2(1885546797u,1975689u),uvec2(2906727087u,2390144u),
  uvec2(1794780856u,1776585u),uvec2(1026729910u,377539u),uvec2(2076452089u,1033331u),
  uvec2(3084398802u,3110178u),uvec2(2085924282u,922753u),uvec2(2860430216u,2771104u),
  uvec2(1824441303u,1036927u),uvec2(1875761005u,1117753u),uvec2(2846572807u,3015110u),
  uvec2(3091025475u,2971183u),uvec2(3169470667u,2934316u),uvec2(2120791560u,1252963u),
  uvec2(3105767736u,2767868u),uvec2(2842844281u,3245689u),uvec2(888890529u,337722u),
  uvec2(2837607614u,2798417u),uvec2(767454395u,0u),uvec2(2036521110u,1738705u),
  uvec2(3221221616u,3140584u),uvec2(1979214354u,821050u),uvec2(4219071649u,3770338u),
  uvec2(766311024u,569325u),uvec2(1055980314u,542065u),uvec2(1920760569u,1495521u),
  uvec2(1870263537u,1970944u)
);

uvec2 instanceShapes(int i) { return instanceShapesWords[i]; }
