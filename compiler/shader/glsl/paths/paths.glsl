// The path tracer. A path's legs and its rays at lights take turns at one call of the scene.
#include "shader/glsl/light/faces.glsl"
#include "shader/glsl/light/fog.glsl"
#include "shader/glsl/light/skies.glsl"
#include "shader/glsl/light/styles.glsl"
#include "shader/glsl/paths/media.glsl"
#include "shader/glsl/paths/scatter.glsl"

// What lies beyond a face, and how far behind the hit a leg starts there.
struct Beyond { Medium medium; float depth; };

struct Leg { Ray ray; float end; vec3 weight; Medium medium; };

// Where a leg began, how likely its direction was, and the total weight of the lights there.
struct Start { vec3 p, n; float density, total; };

Hit meet(Leg leg, bool wantsNormal) {
  Hit hit;
#if ONE_CALL || GLASS
  hit.t = leg.end;
#if GLASS
  hit.subset.medium = leg.medium.layer;
#endif
  for (int i = ZERO; i < 2; i++) {
    learn(i == 0 ? CROSSING : NORMAL, hit, leg.ray, 0);
    if (i == 1 || !wantsNormal || hit.t == NOTHING) break;
  }
#else
  Subset subset = allShapes();
  float lit;
  vec4 samples;
  trace(CROSSING, leg.ray, leg.end, 0.0, subset, hit.t, hit.part, lit, samples);
  hit.p = leg.ray.origin + leg.ray.direction * hit.t, hit.near = toleranceAt(leg.ray, hit.t);
  if (wantsNormal && hit.t < NOTHING) hit.normal = calcNormal(hit.p, hit.near, hit.part < NOTHING, hit.slope, hit.subset);
#endif
  return hit;
}

// The suns and lamps that a leg meets before t.
vec3 lightsAlong(Leg leg, Start start, float t) {
  vec3 sum = vec3(0.0);
  for (int i = ZERO; i < LIGHTS; i++) {
    Light light = lightAt(i, start.p, start.n);
    float density = capDensity(light.toward, capOf(sineOf(light)), leg.ray.direction);
    if (light.range <= t && density > 0.0)
      sum += radianceOf(light) * shareOf(start.density, density * weightOf(light, start.n) / start.total) * exp(-leg.medium.absorption * min(light.range, FAR));
  }
  return sum;
}

// A leg that leaves a vertex, on the side that it heads for.
Leg leave(Leg path, Vertex v, Beyond beyond, vec3 way) {
  bool isThrough = dot(way, v.side) < 0.0;
  path.ray.origin = v.p + v.side * (isThrough ? -beyond.depth : path.ray.near), path.ray.direction = way, path.end = NOTHING;
  if (isThrough) path.medium = beyond.medium;
  path.ray.start = path.medium.layer == 0 ? 20.0 * path.ray.near : 0.0; // Steps that near a surface would be tiny.
  return path;
}

// A ray at one light. If that is a shape or the background, its weight lacks the radiance, which only the hit can tell.
Leg aim(Leg path, Vertex v, Beyond beyond, inout Start start, float pick, out bool isShape) {
  int i = pickEmitter(v.p, start.n, pick, true, start.total);
  Light light = lightAt(i, v.p, start.n);
  vec2 chance = nextPair();
  float cap = capOf(sineOf(light)), density = weightOf(light, start.n) / start.total * 0.15915494 / cap;
  vec3 way = withinCap(light.toward, cap, chance);
  isShape = i >= LIGHTS;
  if (PANORAMA && i == LIGHTS) way = towardPanorama(chance);
#if AREA_LIGHTS
  if (i >= firstAreaLight()) way = towardAreaLight(i - firstAreaLight(), v.p, chance);
#endif
  if (isShape) density = shapesDensity(v.p, start.n, way, start.total);
  Leg probe = leave(path, v, beyond, way);
  probe.weight *= density > 0.0 ? lightWeight(v, way, density) * (isShape ? vec3(1.0) : radianceOf(light)) : vec3(0.0);
  if (!isShape) probe.end = light.range;
  return probe;
}

// From a surface that shows only shadows: a ray at the sky or at a light, as likely as the light that it stands for.
Leg probeForShadow(Leg path, Hit hit) {
  float total;
  vec2 picks = nextPair(), chance = nextPair();
  int i = pickEmitter(hit.p, hit.normal, picks.x, false, total);
  Light light = emitterAt(i, hit.p);
  vec3 way = withinCap(light.toward, capOf(sineOf(light)), chance);
  float fromSky = max(brightness(ambient(hit.normal)) - 0.021, 0.0); // Less the live picture's least.
  bool isAtSky = picks.y * (total + fromSky) >= total || dot(way, hit.normal) <= 0.0;
  if (isAtSky) way = about(hit.normal, vec3(sqrt(chance.x) * onCircle(chance.y), sqrt(1.0 - chance.x)));
  if (PANORAMA && isAtSky) {
    // Of a few rays at what is bright, one is kept, by how squarely it falls.
    float facing = 1e-9, luck = nextRandom();
    for (int k = ZERO; k < 8; k++) {
      vec3 tried = towardPanorama(fract(chance + float(k) * vec2(0.125, 0.375)));
      float own = max(dot(tried, hit.normal), 0.0), share = own / (facing + own);
      facing += own;
      if (luck < share) way = tried;
      luck = luck < share ? luck / share : (luck - share) / (1.0 - share);
    }
  }
  path.ray.near = hit.near;
  Leg probe = leave(path, matteVertex(hit.p, hit.normal), Beyond(path.medium, 0.0), way);
  if (!isAtSky) probe.end = light.range * (i < firstAreaLight() ? 1.0 : 0.98 * (1.0 - sineOf(light)));
  if (total + fromSky < 1e-9) probe.end = 0.0;
  return probe;
}

#if GLASS
// Such a ray goes straight through glass. Since it is not bent, each face reflects as it would on its thinner side.
Leg pastFace(Leg probe, Hit hit, Material m) {
  Beyond beyond;
  beyond.medium = mediumBeyond(hit, probe.medium.layer, beyond.depth);
  float cosine = abs(dot(probe.ray.direction, hit.normal)), eta = probe.medium.ior / beyond.medium.ior;
  float passed = m.transmission * (1.0 - m.metallic) * (1.0 - mirrorShare(m.mirror, cosine)) * (1.0 - fresnel(cosine, min(eta, 1.0 / eta)));
  probe.weight *= max(passed, 0.0) * brightness(exp(-probe.medium.absorption * lengthToFace(hit, probe.ray.direction)));
  probe.ray.near = hit.near;
  Leg next = leave(probe, matteVertex(hit.p, hit.normal), beyond, probe.ray.direction);
  next.end = max(probe.end - hit.t, 0.0);
  return next;
}
#endif

vec3 radiance(Ray ray, out float depth) {
  // Far closer to surfaces than a live ray, since every bounce would add to the error.
  ray.near = 5e-5 * SIZE, ray.spread = min(ray.spread, 3e-5);
  Leg path = Leg(ray, NOTHING, vec3(1.0), OPEN_AIR), probe = Leg(ray, 0.0, vec3(0.0), OPEN_AIR);
#if GLASS
  path.medium = mediumAtEye(ray);
#endif
  Start start = Start(ray.origin, vec3(0.0), NOTHING, 1.0);
  vec3 color = vec3(0.0);
  bool isAtShape = false;
  int bounces = 0;
  bool isGuided = false, isCaught = false;
  float leastRoughness = 0.01, luck = blockRandom();
  seenAlbedo = vec3(1.0), seenNormal = vec3(0.0);
#if SUBSURFACE
  // A walk under the surface: where it went in and from what, its mean step, and how many it has taken.
  Vertex entry = matteVertex(ray.origin, ray.direction);
  Medium outer = OPEN_AIR;
  float pace = 0.0, paces = 0.0;
#endif
  depth = NOTHING;
  for (int i = ZERO; i < 1000 && probe.weight + path.weight != vec3(0.0); i++) {
    bool isProbe = probe.weight != vec3(0.0), wantsSurface = !isProbe || isAtShape;
    Leg leg = path;
    if (isProbe) leg = probe;
#if GLASS
    if (SHADOW_ONLY && isCaught) wantsSurface = true;
#endif
    Hit hit = meet(leg, wantsSurface);
    float t = min(hit.t, leg.end);
    if (i == 0) depth = hit.t;
#if FOG_SHINES
    // A quarter of the paths go no further than the fog's shafts.
    vec2 shaft = i == 0 ? nextPair() : vec2(1.0);
    if (i == 0) leg.weight *= shaft.x < 0.25 ? 4.0 : 4.0 / 3.0;
    if (shaft.x < 0.25) {
      float reach = min(t, shaftReach());
      leg.weight *= reach * shaftShare(leg.ray, reach * shaft.y);
      start.p = ray.origin + ray.direction * reach * shaft.y;
      Vertex mote = volumeVertex(start.p, ray.direction, FOG_ANISOTROPY);
      mote.kind = MOTE;
      probe = aim(leg, mote, Beyond(leg.medium, 0.0), start, 4.0 * shaft.x, isAtShape), path.weight = vec3(0.0);
      continue;
    }
#endif
#if VOLUMES
    Volume volume;
    float end = t;
    t = track(leg.ray, end, isProbe, leg.weight, color, volume);
    bool isInVolume = t < end;
#else
    bool isInVolume = false;
#endif
    bool isOnSurface = t == hit.t && t < NOTHING;
    Material m;
    if (isOnSurface && wantsSurface) m = materialAt(hit, leg.ray);
#if GLASS
    if (SHADOW_ONLY && isCaught && isOnSurface) {
      probe = pastFace(leg, hit, m);
      continue;
    }
#endif
    Vertex v;
#if SUBSURFACE
    if (pace > 0.0 && !isProbe) {
      path.weight *= pow(entry.gloss, vec3(0.12 * t / pace));
      if (!isOnSurface && ++paces < 32.0) {
        path.ray.origin += path.ray.direction * t;
        path.ray.direction = withinCap(vec3(0.0, 0.0, 1.0), 2.0, vec2(nextRandom(), nextRandom()));
        path.end = -pace * log(1.0 - nextRandom());
        continue;
      }
      // A walk that gets lost comes out where it went in.
      v = matteVertex(entry.p, entry.side);
      if (isOnSurface && m.subsurface > 0.0) v = matteVertex(hit.p - hit.normal * hit.near, -hit.normal), path.ray.near = hit.near;
      path.medium = outer, pace = 0.0, isOnSurface = false;
    } else {
#endif
    if (bounces > 0 && !isProbe) color += leg.weight * lightsAlong(leg, start, t);
#if GLASS
    leg.weight *= exp(-leg.medium.absorption * (isOnSurface && wantsSurface ? lengthToFace(hit, leg.ray.direction) : min(t, FAR)));
#endif
    if (FADES_OUT && i == 0 && isOnSurface) {
      float faded = fadeOfHit(ray, t);
      color += leg.weight * faded * sky(ray);
      if (TRANSPARENT) opacity -= leg.weight.x * faded;
      leg.weight *= 1.0 - faded;
    }
#if FOG
    float clear = t < NOTHING && (!isProbe || isAtShape) ? clarity(leg.ray, t) : 1.0;
    if (SHADOW_ONLY && isOnSurface && !isProbe) clear = mix(clear, 1.0, m.shadowOnly);
    if (!isProbe) color += leg.weight * (1.0 - clear) * fogColor(leg.ray.direction);
    leg.weight *= clear;
#endif
    vec3 emission = isOnSurface && wantsSurface ? max(m.emission, 0.0) : vec3(0.0);
    bool escapes = !isOnSurface && !isInVolume;
    // A path that has been caught by a surface which shows only shadows goes straight on to the background.
    if (SHADOW_ONLY && isCaught) leg.ray = path.ray;
    if (escapes && (!isProbe || SHADOW_ONLY && isCaught || AIMS_AT_SKY && isAtShape && bounces > 0)) emission = sky(leg.ray);
    if (IN_STUDIO && escapes && !isProbe && bounces > 0) emission += studioLights(leg.ray.direction, 0.0);
    if (TRANSPARENT && escapes && bounces == 0 && (!isProbe || isCaught)) opacity -= leg.weight.x;
    if (isProbe) {
      color += leg.weight * (isAtShape || SHADOW_ONLY && isCaught ? emission : vec3(!isOnSurface));
      probe.weight = vec3(0.0);
      continue;
    }
    if (emission != vec3(0.0) && (AIMS_AT_SKY || !escapes))
      emission *= shareOf(start.density, shapesDensity(start.p, start.n, leg.ray.direction, start.total));
    color += leg.weight * emission;
    if (DENOISES && !isGuided) {
      isGuided = !isOnSurface || !showsImage(m);
      seenAlbedo = clamp(isOnSurface ? color + leg.weight * albedoOf(m) : color, 0.0, 1.0);
#if VOLUMES
      if (!isOnSurface) seenAlbedo = min(leg.weight, 1.0); // Whether a path scatters is chance, which must not show in a guide.
#endif
      if (SHADOW_ONLY && isOnSurface) seenAlbedo = mix(seenAlbedo, clamp(color + leg.weight * sky(leg.ray), 0.0, 1.0), m.shadowOnly);
      if (isOnSurface) seenNormal = 0.7 * seenNormal + (emission == vec3(0.0) ? 0.7 * mostOf(leg.weight) : 0.0) * shadingNormal(hit, m);
    }
    if (escapes) break;
    if (SHADOW_ONLY && isOnSurface && nextRandom() < m.shadowOnly) {
      probe = probeForShadow(leg, hit), path = leg, path.weight = vec3(0.0), isAtShape = false, isCaught = true;
      continue;
    }
    if (UNLIT && isOnSurface && start.density == NOTHING) unlitShare += brightness(leg.weight) * m.unlit;
    if (UNLIT && isOnSurface) color += leg.weight * m.unlit * m.color, leg.weight *= 1.0 - m.unlit;
    if (bounces++ > BOUNCES) break;
    path = leg;
#if VOLUMES
    if (isInVolume) v = volumeVertex(leg.ray.origin + leg.ray.direction * t, leg.ray.direction, volume.anisotropy), path.weight *= volume.color;
#endif
    if (isOnSurface) v = surfaceVertex(hit, m, leg.ray.direction, nextPair().x, leastRoughness), path.ray.near = hit.near;
#if SUBSURFACE
    }
    bool bleeds = isOnSurface && v.kind == OPAQUE && v.gloss.x < 0.0 && m.subsurface > 0.0;
#else
    bool bleeds = false;
#endif

    Beyond beyond = Beyond(path.medium, 3.0 * path.ray.near);
#if GLASS
    if (v.kind == CLEAR || bleeds) beyond.medium = mediumBeyond(hit, path.medium.layer, beyond.depth);
    if (v.kind == CLEAR) v.eta = path.medium.ior / beyond.medium.ior;
#endif
    // Unless it is seen sharply, a panorama is as coarse as the tree that aims at it.
    if (PANORAMA && (v.alpha > 0.02 || v.matte != vec3(0.0))) skyBlur = 0.012;
    vec2 picks = nextPair();
    Vertex lit = v;
    if (bleeds) lit.matte = vec3(0.0);
    start = Start(v.p, v.kind == CLEAR ? vec3(0.0) : v.side, 0.0, 1.0);
    probe = aim(path, lit, beyond, start, picks.x, isAtShape);

    vec3 way;
    bool isMatte;
    path.weight *= scatter(v, picks.y, nextPair(), way, start.density, isMatte);
    // Caustics are blurred, less and less, by roughening what follows a matte or rough bounce (after Kaplanyan and Dachsbacher).
    if ((DENOISES || PANORAMA) && (isMatte || v.alpha > 0.08)) leastRoughness = 0.5 * pow(1.0 + sampleNumber, -0.17);
#if SUBSURFACE
    if (bleeds && isMatte) {
      entry = v, outer = path.medium, way = -way, pace = 0.5 * m.subsurface, paces = 0.0;
      entry.gloss = max(m.color / max(mostOf(m.color), 1e-6), 0.05);
    }
#endif
    path = leave(path, v, beyond, way);
#if SUBSURFACE
    if (pace > 0.0) path.end = -pace * log(1.0 - nextRandom());
#endif
    // Russian roulette. `luck` stays evenly spread among the paths that go on.
    float survival = bounces < 3 ? 1.0 : min(2.0 * mostOf(path.weight), 1.0);
    path.weight = luck < survival ? finite(path.weight) / survival : vec3(0.0);
    luck /= max(survival, 1e-9);
    probe.weight = finite(probe.weight);
  }
  return color;
}
