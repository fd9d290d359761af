// Aiming at lights. The emitters are the suns and lamps, the bright spots of the background or its panorama, and then the area lights.
#include "shader/glsl/light/area_lights.glsl"
#include "shader/glsl/paths/panorama.glsl"

int firstAreaLight() { return AIMS_AT_SKY ? LIGHTS + SKY_SPOTS : LIGHTS; }

Light emitterAt(int i, vec3 p) {
#if AREA_LIGHTS
  if (i >= firstAreaLight()) return distantLightOf(areaLightAt(i - firstAreaLight(), p), p);
#endif
  return lightAt(i, p, vec3(0.0));
}

float sineOf(Light light) { return clamp(0.5 * light.softness, 1e-4, 1.0); }

// A guess at its share of the light on a surface, or in the air if n is zero.
float weightOf(Light light, vec3 n) {
  return max(brightness(light.color), 0.0) * (n == vec3(0.0) ? 1.0 : clamp(dot(n, light.toward) + sineOf(light), 0.0, 1.0));
}

// A ball fills the directions whose cosine is within this of 1.
float capOf(float sine) { return sine < 1.0 ? sine * sine / (1.0 + sqrt(1.0 - sine * sine)) : 2.0; }
float capDensity(vec3 axis, float cap, vec3 way) { return dot(way - axis, way - axis) <= 2.0001 * cap ? 0.15915494 / cap : 0.0; }
vec3 radianceOf(Light light) { return light.color / (sineOf(light) * sineOf(light)); }

vec3 withinCap(vec3 axis, float cap, vec2 chance) {
  float drop = cap * chance.x;
  return about(axis, vec3(sqrt(drop * (2.0 - drop)) * onCircle(chance.y), 1.0 - drop));
}

// Picks one by its weight, in one pass. `total` is the sum of the weights. The background's spots are only an estimate, so they are
// left out where the weights decide the picture.
int pickEmitter(vec3 p, vec3 n, float chance, bool withSpots, out float total) {
  int picked = 0;
  total = 1e-30;
#if AREA_LIGHTS
  for (int i = ZERO; i < firstAreaLight() + AREA_LIGHTS_IN_ALL; i++) {
#else
  for (int i = ZERO; i < firstAreaLight(); i++) {
#endif
    float weight = weightOf(emitterAt(i, p), n);
    if (AIMS_AT_SKY && !withSpots && i >= LIGHTS && i < firstAreaLight()) weight = 0.0;
    total += weight;
    float share = weight / total;
    if (chance < share) picked = i;
    chance = min(chance < share ? chance / share : (chance - share) / (1.0 - share), 0.9999999);
  }
  return picked;
}

// Rays are drawn at an area light where it is a unit ball or cube, and then stretched back. Of a cube, these are the chances of
// the faces that show, or none if p is inside.
vec3 facesShown(AreaLight area, vec3 offset) {
  vec3 beyond = area.solid == ELLIPSOID ? vec3(0.0) : max(abs(offset) - 1.0, 0.0);
  return beyond / max(dot(beyond, vec3(1.0)), 1e-30);
}

// Nothing is so flat that it could not be stretched back.
vec3 aimedSize(AreaLight area) { return max(area.size, 1e-3 * mostOf(area.size)); }
float capAround(AreaLight area, vec3 offset) { return area.solid == ELLIPSOID ? capOf(1.0 / length(offset)) : 2.0; }

vec3 towardAreaLight(int k, vec3 p, vec2 chance) {
  AreaLight area = areaLightAt(k, p);
  vec3 size = aimedSize(area), offset = (area.centre - p) * area.axes / size + 1e-6, faces = facesShown(area, offset), way;
  if (faces == vec3(0.0)) {
    way = withinCap(normalize(offset), capAround(area, offset), chance);
  } else {
    vec3 ends = vec3(faces.x, faces.x + faces.y, 1.0), isPicked = chance.x < ends.x ? vec3(1, 0, 0) : chance.x < ends.y ? vec3(0, 1, 0) : vec3(0, 0, 1);
    chance.x = 1.0 - (dot(ends, isPicked) - chance.x) / max(dot(faces, isPicked), 1e-9);
    way = offset - isPicked * sign(offset) + isPicked.yzx * (2.0 * chance.x - 1.0) + isPicked.zxy * (2.0 * chance.y - 1.0);
  }
  return normalize(area.axes * (way * size));
}

// How likely a ray at the shining shapes or the background is to go this way.
float shapesDensity(vec3 p, vec3 n, vec3 way, float total) {
  float density = 0.0;
  if (AIMS_AT_SKY) {
    for (int i = ZERO; i < SKY_SPOTS; i++) {
      Light light = lightAt(LIGHTS + i, p, n);
      density += weightOf(light, n) * (PANORAMA ? panoramaDensity(way) : capDensity(light.toward, capOf(sineOf(light)), way));
    }
  }
#if AREA_LIGHTS
  for (int k = ZERO; k < AREA_LIGHTS_IN_ALL; k++) {
    AreaLight area = areaLightAt(k, p);
    vec3 size = aimedSize(area), offset = (area.centre - p) * area.axes / size + 1e-6, stretched = way * area.axes / size;
    float stretch = length(stretched), own;
    vec3 faces = facesShown(area, offset), heading = nonzero(stretched / stretch);
    if (faces == vec3(0.0)) {
      own = capDensity(normalize(offset), capAround(area, offset), heading);
    } else {
      vec3 entries = (offset - sign(heading)) / heading;
      float t = mostOf(entries);
      own = t > 0.0 && t <= 1.0001 * leastOf((offset + sign(heading)) / heading) ? 0.25 * t * t * mostOf(step(t, entries) * faces / abs(heading)) : 0.0;
    }
    if (own > 0.0) density += weightOf(distantLightOf(area, p), n) * own / (size.x * stretch * size.y * stretch * size.z * stretch);
  }
#endif
  return density / total;
}

// The share of a sample that its own way of sampling takes (Veach's power heuristic).
float shareOf(float own, float other) { return own == NOTHING ? 1.0 : own * own / max(own * own + other * other, 1e-30); }
