#include "shader/glsl/hooks/scene.glsl"
#include "shader/glsl/hooks/look.glsl"

// How near to the surface a hit at t is. Far from the origin, that is all that a float can tell.
float toleranceAt(Ray ray, float t) { return max(ray.near + ray.spread * t, 3e-7 * mostOf(abs(ray.origin + ray.direction * t))); }

// A power of two, which keeps the corners exact far from the origin.
float stencilFor(float near) { return exp2(ceil(log2(0.2 * near))); }

vec3 gradientOf(vec4 samples, float stencil) { return CORNERS * (samples - samples.x) / (4.0 * stencil); }
vec3 normalOf(vec3 gradient) { return normalize(gradient + vec3(0.0, 2.5e-10, 0.0)); }

// Where a field rises more slowly than the distance, shading must not take that for something nearby.
float slopeOf(vec3 gradient) { return clamp(length(gradient), 0.01, 1.0); }

// Occlusion compares the field with the height above the surface, at four heights in each batch.
vec4 heightsOf(int batch) { return (float(4 * batch) + vec4(1, 2, 3, 4)) * OCCLUSION_REACH / float(OCCLUSION_SAMPLES); }
float occlusionOf(vec4 samples, vec4 heights) { return dot(clamp(1.0 - samples / heights, 0.0, 1.0), vec4(0.9)) / float(OCCLUSION_SAMPLES); }

// How far a ray goes before it meets the scene, or NOTHING (sphere tracing, after Hart).
float castRay(Ray ray, out float part) {
  Subset subset = allShapes();
  float end, lit;
  vec4 samples;
  trace(CROSSING, ray, NOTHING, 0.0, subset, end, part, lit, samples);
  return end;
}

// From the field at the corners of a small tetrahedron about a hit.
vec3 calcNormal(vec3 at, float tolerance, bool isOnPart, out float slope, out Subset subset) {
  subset = allShapes();
  subset.isOnPart = isOnPart;
  float stencil = stencilFor(tolerance), end, part, lit;
  vec4 samples;
  trace(NORMAL, Ray(at, vec3(0.0), 0.0, 2.0 * tolerance, 0.0), 0.0, stencil, subset, end, part, lit, samples);
  vec3 gradient = gradientOf(samples, stencil);
  slope = slopeOf(gradient);
  return normalOf(gradient);
}

// The share of a light that arrives, from the closest miss on the way to it (after Quilez).
float softShadow(vec3 from, Light light, float tolerance) {
  Subset subset = allShapes();
  float end, part, lit;
  vec4 samples;
  trace(SHADOW, Ray(from, light.toward, 0.12 * OCCLUSION_REACH, tolerance, 0.0), light.range, light.softness, subset, end, part, lit, samples);
  return smoothstep(0.05, 1.0, lit);
}

// Ambient occlusion: 1 in the open, and less where other surfaces are near.
float calcAO(Hit hit) {
  float exposure = 1.0;
  for (int batch = 0; batch < OCCLUSION_SAMPLES / 4; batch++) {
    Subset subset = allShapes();
    float end, part, lit;
    vec4 heights = heightsOf(batch), samples;
    trace(OCCLUSION, Ray(hit.p, hit.normal, heights.x, hit.near, 0.0), heights.w, 0.0, subset, end, part, lit, samples);
#if STEEP
    heights *= hit.slope;
#endif
    exposure -= occlusionOf(samples, heights);
  }
  return exposure;
}

// Asks the scene one thing about a ray's hit: where it is, its normal, some of its occlusion, or light i's shadow.
void learn(int kind, inout Hit hit, Ray ray, int i) {
  vec4 heights = heightsOf(i);
  Ray probe = ray;
#if PATHS
  float most = hit.t, width = 0.0; // At first, that is how far to look.
#else
  float most = NOTHING, width = 0.0;
#endif
  if (kind == NORMAL) probe = Ray(hit.p, vec3(0.0), 0.0, 2.0 * hit.near, 0.0), most = 0.0, width = stencilFor(hit.near);
#if OCCLUDES
  if (kind == OCCLUSION) probe = Ray(hit.p, hit.normal, heights.x, hit.near, 0.0), most = heights.w;
#endif
#if SHADOWS
  if (kind == SHADOW) {
    Light light = lightAt(i, hit.p, hit.normal);
    if (dot(hit.normal, light.toward) <= 0.0) return;
    probe = Ray(hit.p, light.toward, 0.12 * OCCLUSION_REACH, hit.near, 0.0), most = light.range, width = light.softness;
#if STEEP
    width *= hit.slope;
#endif
  }
#endif
  Subset subset = allShapes();
  subset.isOnPart = kind == NORMAL && hit.part < NOTHING;
#if GLASS
  subset.medium = hit.subset.medium;
#endif
  float end, part, lit;
  vec4 samples;
  trace(kind, probe, most, width, subset, end, part, lit, samples);
  if (kind == CROSSING) {
    hit.t = end, hit.part = part, hit.p = ray.origin + ray.direction * end, hit.near = toleranceAt(ray, end);
    hit.normal = vec3(0.0), hit.exposure = 1.0;
  }
  if (kind == NORMAL) {
    vec3 gradient = gradientOf(samples, width);
    hit.normal = normalOf(gradient), hit.slope = slopeOf(gradient), hit.subset = subset;
    hit.field = dot(samples, vec4(0.25)), hit.rise = length(gradient);
  }
#if OCCLUDES
#if STEEP
  heights *= hit.slope;
#endif
  if (kind == OCCLUSION) hit.exposure -= occlusionOf(samples, heights);
#endif
#if SHADOWS
  // Direct3D cannot store at i.
  for (int j = 0; j < LIGHTS; j++) if (kind == SHADOW && j == i) hit.lit[j] = smoothstep(0.05, 1.0, lit);
#endif
}

#if ONE_CALL || GLASS
// A driver compiles the scene anew at each place that calls it, and this scene is long. So the questions take turns.
#if GLASS
// The ray is in this layer of glass, or in the air for 0.
Hit examineFrom(Ray ray, int medium, out Material m) {
  Hit hit;
  hit.subset.medium = medium;
#else
Hit examine(Ray ray) {
  Hit hit;
#endif
#if OCCLUDES
  const int probes = 1 + OCCLUSION_SAMPLES / 4;
#else
  const int probes = 1;
#endif
  hit.t = 0.0;
#if SHADOWS
  for (int i = ZERO; i <= probes + LIGHTS && hit.t < NOTHING; i++) {
#else
  for (int i = ZERO; i <= probes && hit.t < NOTHING; i++) {
#endif
    int kind = i == 0 ? CROSSING : i == 1 ? NORMAL : i <= probes ? OCCLUSION : SHADOW;
#if GLASS
    // Clear glass needs only the shadows on its highlights, and has none of those from inside.
    if (i < 2 || m.transmission < 1.0 || i > probes && medium == 0)
#endif
    learn(kind, hit, ray, i <= probes ? i - 2 : i - probes - 1);
#if GLASS
    if (i == 1 || RAMPS && i == probes + LIGHTS) m = materialAt(hit, ray);
#endif
  }
  return hit;
}
#if GLASS
Hit examine(Ray ray) {
  Material m;
  return examineFrom(ray, 0, m);
}
#endif
#else
// Where a ray meets the scene, and how much light gets there.
Hit examine(Ray ray) {
  Hit hit;
  hit.t = castRay(ray, hit.part);
  if (hit.t == NOTHING) return hit;
  hit.p = ray.origin + ray.direction * hit.t;
  hit.near = toleranceAt(ray, hit.t);
  hit.normal = calcNormal(hit.p, hit.near, hit.part < NOTHING, hit.slope, hit.subset);
#if OCCLUDES
  hit.exposure = calcAO(hit);
#else
  hit.exposure = 1.0;
#endif
#if SHADOWS
  for (int i = ZERO; i < LIGHTS; i++) {
    Light light = lightAt(i, hit.p, hit.normal);
    if (dot(hit.normal, light.toward) <= 0.0) continue;
#if STEEP
    light.softness *= hit.slope;
#endif
    float lit = softShadow(hit.p, light, hit.near);
    for (int j = 0; j < LIGHTS; j++) if (j == i) hit.lit[j] = lit; // Direct3D cannot store at i.
  }
#endif
  return hit;
}
#endif
