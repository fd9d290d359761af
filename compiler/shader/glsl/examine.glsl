#include "shader/glsl/hooks/scene.glsl"
#include "shader/glsl/hooks/look.glsl"

// Asks the scene one thing about a ray's hit: where it is, its normal, some of its occlusion, or light i's shadow.
void learn(inout Hit hit, Ray ray, int kind, int i) {
  vec4 heights = (float(4 * i) + vec4(1, 2, 3, 4)) * OCCLUSION_REACH / float(OCCLUSION_SAMPLES);
#if PATHS
  Query query = ask(kind, ray, hit.t, 0.0); // At first, that is how far to look.
#else
  Query query = ask(kind, ray, NOTHING, 0.0);
#endif
  // The stencil is a power of two, which keeps its corners exact far from the origin.
  if (kind == NORMAL) query = ask(kind, Ray(hit.p, hit.normal, 0.0, 2.0 * hit.near, 0.0), 0.0, exp2(ceil(log2(0.2 * hit.near))));
  if (kind == OCCLUSION) query = ask(kind, Ray(hit.p, hit.normal, heights.x, hit.near, 0.0), heights.w, 0.0);
#if SHADOWS
  if (kind == SHADOW) {
    Light light = lightAt(i, hit.p, hit.normal);
    if (dot(hit.normal, light.toward) <= 0.0) return;
#if STEEP
    light.softness *= hit.slope;
#endif
    query = ask(kind, Ray(hit.p, light.toward, 0.12 * OCCLUSION_REACH, hit.near, 0.0), light.range, light.softness);
  }
#endif
#if ONE_CALL
  query.kind = kind; // Now the driver can see that it is the same for every pixel.
#endif
#if SUBSETS
#if GLASS
  if (kind == CROSSING || kind == NORMAL) query.subset.medium = hit.subset.medium;
#endif
#endif
  vec4 found = trace(query);
#if SUBSETS
  if (kind == NORMAL) hit.subset = query.subset;
#endif
  if (kind == CROSSING) hit.t = found.x, hit.id = found.y, hit.p = ray.origin + ray.direction * hit.t, hit.normal = vec3(0.0);
  if (kind == CROSSING) hit.near = max(tolerance(ray, hit.t), -3e-7 * leastOf(-abs(hit.p))), hit.exposure = 1.0;
  if (kind == NORMAL) hit.normal = normalize(CORNERS * (found - found.x) / query.width + vec3(0.0, 1e-9, 0.0));
#if GLASS
  if (kind == NORMAL) hit.field = dot(found, vec4(0.25)), hit.rise = length(CORNERS * (found - found.x) / (4.0 * query.width));
#endif
#if STEEP
  // Where a field rises more slowly than the distance, shading must not take that for something nearby.
  if (kind == NORMAL) hit.slope = clamp(length(CORNERS * (found - found.x) / (4.0 * query.width)), 0.01, 1.0);
  if (kind == OCCLUSION) heights *= hit.slope;
#endif
  if (kind == OCCLUSION) hit.exposure -= dot(clamp(1.0 - found / heights, 0.0, 1.0), vec4(0.9)) / float(OCCLUSION_SAMPLES);
#if SHADOWS
  for (int j = 0; j < LIGHTS; j++) if (kind == SHADOW && j == i) hit.lit[j] = smoothstep(0.05, 1.0, found.x); // Direct3D cannot store at i.
#endif
}

#if GLASS
// For a ray in this layer of glass, or in the air for 0.
Hit examineFrom(Ray ray, int medium, out Material m) {
  Hit hit;
#if SUBSETS
  hit.subset.medium = medium;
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
    // Clear glass needs only the shadows on its highlights, and has none of those from inside.
    if (i < 2 || m.transmission < 1.0 || i > probes && medium == 0)
      learn(hit, ray, i == 0 ? CROSSING : i == 1 ? NORMAL : i <= probes ? OCCLUSION : SHADOW, i <= probes ? i - 2 : i - probes - 1);
    if (i == 1) m = materialAt(hit, ray);
  }
  return hit;
}

#endif
Hit examine(Ray ray) {
  Hit hit;
#if ONE_CALL
#if OCCLUDES
  const int probes = 1 + OCCLUSION_SAMPLES / 4;
#else
  const int probes = 1;
#endif
  // A driver compiles the scene anew at each place that calls it, and this scene is long. So the queries take turns.
  hit.t = 0.0;
#if SHADOWS
  for (int i = ZERO; i <= probes + LIGHTS && hit.t < NOTHING; i++)
#else
  for (int i = ZERO; i <= probes && hit.t < NOTHING; i++)
#endif
    learn(hit, ray, i == 0 ? CROSSING : i == 1 ? NORMAL : i <= probes ? OCCLUSION : SHADOW, i <= probes ? i - 2 : i - probes - 1);
#else
  learn(hit, ray, CROSSING, 0);
  if (hit.t == NOTHING) return hit;
  learn(hit, ray, NORMAL, 0);
#if OCCLUDES
  for (int i = 0; i < OCCLUSION_SAMPLES / 4; i++) learn(hit, ray, OCCLUSION, i);
#endif
#if SHADOWS
  for (int i = ZERO; i < LIGHTS; i++) learn(hit, ray, SHADOW, i);
#endif
#endif
  return hit;
}
