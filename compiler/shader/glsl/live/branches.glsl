// The integrator for a live picture with mirrors or glass. Rays wait their turn in one loop.
#include "shader/glsl/light/faces.glsl"
#include "shader/glsl/live/air.glsl"

struct Branch {
  Ray ray;
  vec3 weight;
  int bounces;
#if BLURS
  vec4 rough; // the normal where it starts, and the spread of the slopes there
#if AREA_LIGHTS
  float shown; // the share of a shining shape that no highlight has stood for
#endif
#endif
#if GLASS
  Medium medium;
#endif
};

// What a branch is taken to see when it is not followed.
vec3 guess(Branch branch) {
  vec3 color = sky(branch.ray);
#if BLURS
  if (PANORAMA && branch.rough.w > 0.004) color = blurredSky(branch.ray.direction, 2.5 * branch.rough.w);
  if (IN_STUDIO) color += studioLights(branch.ray.direction, branch.rough.w);
#if SET_UP
  color = mix(color, ambient(branch.ray.direction), min(branch.rough.w, 1.0));
#else
  color = mix(color, 1.5 * ambient(branch.ray.direction), min(branch.rough.w, 1.0));
#endif
#else
  if (IN_STUDIO) color += studioLights(branch.ray.direction, 0.0);
#endif
  return branch.weight * color;
}

#if BLURS
// The direction that a tilted facet would give it.
vec3 scattered(Branch branch, vec2 chance) {
  vec3 n = branch.rough.xyz, facet = about(n, vec3(branch.rough.w * sqrt(chance.x / (1.0 - 0.7 * chance.x)) * onCircle(chance.y), 1.0));
  vec3 way = reflect(reflect(branch.ray.direction, n), normalize(facet));
  return dot(way, n) * dot(branch.ray.direction, n) < 0.0 ? reflect(way, n) : way;
}

// The same guess for a branch that has left the scene, blurred by the same few facets in every pixel. The brightest is left out,
// or a small sun would show as that many dots.
vec3 blurredGuess(Branch branch) {
  vec3 sum = vec3(0.0), brightest = vec3(0.0);
  for (int i = min(iFrame, 0); i < SKY_SAMPLES; i++) {
    Branch tilted = branch;
    tilted.ray.direction = scattered(branch, vec2((float(i) + 0.5) / float(SKY_SAMPLES), 0.618 * float(i)));
    vec3 color = guess(tilted);
    sum += min(color, brightest), brightest = max(color, brightest);
  }
  return sum / float(SKY_SAMPLES - 1);
}
#endif

#if GLASS
// Splits a branch at a face of glass. The stronger part goes on, and the other waits if no stronger one does.
vec3 split(inout Branch now, inout Branch waiting, Hit hit, Material m, vec3 way, vec3 n, vec3 weight) {
  Branch through = now;
  float depth;
  through.medium = mediumBeyond(hit, now.medium.layer, depth);
  through.ray.origin = hit.p - depth * hit.normal;
  if (through.medium.layer < now.medium.layer) now.ray.origin = hit.p - depthOfFace(hit) * hit.normal;
  float eta = now.medium.ior / through.medium.ior, share = fresnel(max(-dot(way, n), 0.0), eta);
  if (share < 1.0) through.ray.direction = refract(way, n, eta);
  through.weight = weight * (1.0 - share);
  now.weight += weight * share;
#if BLURS
  through.rough.w *= abs(1.0 - eta);
#if AREA_LIGHTS
  through.shown = now.shown = 1.0;
#endif
#endif
  Branch weaker = through;
  if (share < 0.5 && mostOf(through.weight) > mostOf(now.weight)) weaker = now, now = through;
  weaker.bounces++;
  if (weaker.bounces > BOUNCES || mostOf(weaker.weight) < max(mostOf(waiting.weight), 0.02)) return guess(weaker);
  vec3 color = guess(waiting);
  waiting = weaker;
  return color;
}
#endif

// Gives the light from a branch's first hit, and moves the branch on from there.
#if GLASS
vec3 follow(inout Branch now, inout Branch waiting, Ray ray, bool isFromEye, out float t) {
  Material m;
  Hit hit = examineFrom(ray, now.medium.layer, m);
  now.weight *= exp(-now.medium.absorption * (hit.t < NOTHING ? lengthToFace(hit, ray.direction) : FAR));
#else
vec3 follow(inout Branch now, Ray ray, bool isFromEye, out float t) {
  Hit hit = examine(ray);
  Material m;
  if (SHADOW_ONLY && hit.t < NOTHING) m = materialAt(hit, ray); // The fog must know of it.
#endif
  t = hit.t;
#if AIR
  vec3 color = throughAir(ray, t, now.weight, isFromEye), weight = now.weight;
#else
  vec3 color = vec3(0.0), weight = now.weight;
#endif
  if (t == NOTHING) {
    if (TRANSPARENT && isFromEye) opacity -= weight.x;
    if (IN_STUDIO && isFromEye) color += weight * sky(ray), now.weight = vec3(0.0);
#if BLURS
    if (SKY_HAS_DETAIL && now.rough.w > 0.0 && ray.direction == now.ray.direction) color += blurredGuess(now), now.weight = vec3(0.0);
    now.ray = ray;
#endif
    now.bounces = BOUNCES + 1;
    return color;
  }
#if !GLASS
  if (!SHADOW_ONLY) m = materialAt(hit, ray);
#endif
#if BUMPS
  vec3 n = dot(reflect(ray.direction, m.normal), hit.normal) > 0.0 ? m.normal : hit.normal;
#else
  vec3 n = hit.normal;
#endif
  now.ray = Ray(hit.p + hit.normal * hit.near, reflect(ray.direction, n), 0.0, hit.near, ray.spread);
  now.weight = vec3(0.0);
#if BLURS
#if AREA_LIGHTS
  blurOfRay = now.rough.w;
  if (m.specular == 0.0 && m.color == vec3(0.0)) m.emission *= now.shown;
  now.shown = 1.0 - highlighted(m.blur);
#endif
  now.rough = vec4(hit.normal, m.blur * m.blur);
#endif
#if FINISHES
#if REFLECTS
  float mirror = mirrorShare(m.mirror, dot(n, ray.direction));
  now.weight = weight * (mirror + (1.0 - mirror) * m.metallic * imageShare(m.roughness) * m.color);
#endif
#endif
#if GLASS
  if (m.transmission < 1.0 || now.medium.layer == 0)
#endif
  color += weight * shade(hit, m, ray.direction, isFromEye);
  if (TRANSPARENT && isFromEye) opacity -= weight.x * clearShare;
  if (UNLIT && !isFromEye) unlitShare += brightness(weight) * m.unlit;
#if GLASS
#if FINISHES
  weight *= (1.0 - m.metallic) * (1.0 - mirrorShare(m.mirror, dot(n, ray.direction)));
#endif
  if (m.transmission > 0.0) return color + split(now, waiting, hit, m, ray.direction, n, weight * m.transmission);
#endif
  now.bounces++;
  return color;
}

vec3 radiance(Ray ray, out float depth) {
  Branch now;
  now.ray = ray, now.weight = vec3(1.0), now.bounces = 0;
#if BLURS
  now.rough = vec4(0.0, 0.0, 1.0, 0.0);
#if AREA_LIGHTS
  now.shown = 1.0;
#endif
#endif
#if GLASS
  now.medium = mediumAtEye(ray);
  Branch waiting = now;
  waiting.weight = vec3(0.0);
  // A ray may pass many faces, but one that is trapped must be given up sooner.
  const int rays = BOUNCES + 128;
  int turnsLeft = BOUNCES + 16;
#else
  const int rays = BOUNCES + 1;
#endif
  vec3 color = vec3(0.0);
#if BLURS
  // The first blur that shows is followed several times.
  Branch fork = now;
  float copies = 1.0, copy = 0.0;
  for (int i = ZERO; i < MOST_FORKS * rays; i++) {
#else
  for (int i = ZERO; i < rays; i++) {
#endif
    float t;
    ray = now.ray;
#if BLURS
    // A lone ray goes straight on, or it would show as dither.
    if (now.rough.w > 0.0 && (copies > 1.0 || ANTIALIAS > 1 || REFINES && framesAtRest > 0.0))
      ray.direction = scattered(now, fract(vec2(copy, 0.0) / copies + dither() / vec2(copies, 1.0) + vec2(0.0, 0.618 * float(i))));
#endif
#if GLASS
    int layer = now.medium.layer;
    color += follow(now, waiting, ray, i == 0, t);
    if (now.medium.layer == layer && --turnsLeft < 0) now.bounces = BOUNCES + 1;
#else
    color += follow(now, ray, i == 0, t);
#endif
    if (i == 0) depth = t;
#if !BLURS
    bool isSpent = now.bounces > BOUNCES || mostOf(now.weight) <= 0.01;
#else
    bool isSpent = now.bounces > BOUNCES || mostOf(now.weight) * copies <= 0.01;
    if (MOST_FORKS > 1 && !isSpent && copies == 1.0) {
      copies = clamp(ceil(400.0 * now.rough.w * mostOf(now.weight)), 1.0, float(MOST_FORKS));
      now.weight /= copies;
      fork = now;
    }
#endif
    if (!isSpent) continue;
    color += guess(now);
#if BLURS || GLASS
    now.weight = vec3(0.0);
#if BLURS
    if (MOST_FORKS > 1 && ++copy < copies) now = fork;
#endif
#if GLASS
    turnsLeft = BOUNCES + 16;
    if (now.weight == vec3(0.0)) now = waiting, waiting.weight = vec3(0.0);
#endif
    if (now.weight == vec3(0.0)) break;
#else
    break;
#endif
  }
#if GLASS
  color += guess(now) + guess(waiting);
#endif
  return color;
}
