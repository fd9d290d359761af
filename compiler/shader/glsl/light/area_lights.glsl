// The light that an area light gives a point.
#include "shader/glsl/hooks/look.glsl"
#include "shader/glsl/hooks/matter.glsl"

// The vector irradiance of a white box at a point outside it, over pi: Lambert's sum over the six edges of its outline.
vec3 fromBox(vec3 size, vec3 p) {
  vec3 near = size - abs(p), far = -size - abs(p), shows = step(near, vec3(0.0));
  vec3 y1 = mix(near.yzx, far.yzx, shows.zxy), z1 = near.zxy, y2 = near.yzx, z2 = mix(near.zxy, far.zxy, shows.yzx);
  vec3 h1 = sqrt(y1 * y1 + z1 * z1) + 1e-12, h2 = sqrt(y2 * y2 + z2 * z2) + 1e-12;
  vec3 a1 = atan(2.0 * size * h1, h1 * h1 + near * far) / h1, a2 = atan(2.0 * size * h2, h2 * h2 + near * far) / h2;
  return ((z2 * a2 - z1 * a1).zxy + (y1 * a1 - y2 * a2).yzx) * (2.0 * step(0.0, p) - 1.0) * 0.15915494;
}

// Its radiance from a direction in its own space.
vec3 radianceTowards(AreaLight area, vec3 way) {
  vec3 faces = area.size.yzx * area.size.zxy * way;
  return area.radiance * max(1.0 + dot(area.lean, faces) / (1e-30 + (area.solid == ELLIPSOID ? length(faces) : dot(abs(faces), vec3(1.0)))), 0.0);
}

// A quarter of the area that it shows in a direction, from the same for each face of its box.
float shownArea(int solid, vec3 faces) {
  return solid == BOX ? faces.x + faces.y + faces.z : solid == CYLINDER ? 0.7854 * faces.x + length(faces.yz) : 0.7854 * length(faces);
}

// A ball shines as from its centre, and so does any solid from afar, but for the depth of its faces.
Light distantLightOf(AreaLight area, vec3 p) {
  float most = mostOf(area.size), range = max(distance(p, area.centre), 1e-3 * most);
  vec3 toward = (area.centre - p) / range, away = -toward * area.axes, faces = area.size.yzx * area.size.zxy * abs(away);
  float shown = shownArea(area.solid, faces) + 1e-30;
  float gap = area.solid == ELLIPSOID ? range : max(range - dot(faces, area.size * abs(away)) / shown, 0.5 * range);
  return Light(toward, radianceTowards(area, away) * min(1.27324 * shown / (gap * gap), 1.0), range, min(2.0 * most / range, 2.0));
}

#if BALL_LIGHTS
// A ball shines as from its centre.
Light lightOf(AreaLight area, vec3 p, vec3 n) {
  float range = max(distance(p, area.centre), 1e-3 * area.size.x);
  float sine = min(area.size.x / range, 1.0);
  return Light((area.centre - p) / range, area.radiance * sine * sine, range, 2.0 * sine);
}
#else
// Nearby, any other shines as a box in it does, times the area that it shows over the box's.
Light lightOf(AreaLight area, vec3 p, vec3 n) {
  Light light = distantLightOf(area, p);
  float most = mostOf(area.size), share = 1.0 - smoothstep(3.0, 5.0, light.range / most);
  if (area.solid == ELLIPSOID) share *= 1.0 - smoothstep(0.6, 0.9, leastOf(area.size) / most);
  if (share <= 0.0) return light;
  vec3 box = area.size * (area.solid == BOX ? vec3(1.0) : area.solid == CYLINDER ? vec3(1.0, 0.75, 0.75) : vec3(0.7));
  vec3 local = (p - area.centre) * area.axes, beyond = abs(local) - box, sum = fromBox(box, local);
  bool isInside = mostOf(beyond) <= 0.0;
  vec3 way = normalize(isInside ? (n + 1e-6) * area.axes : sum - 1e-12 * local / light.range);
  float filled = length(sum) * shownArea(area.solid, area.size.yzx * area.size.zxy * abs(way)) / dot(box.yzx * box.zxy, abs(way));
  float gap = length(max(beyond, 0.0)), across = length(box * sqrt(max(1.0 - way * way, 0.0)));
  for (int i = 0; i < 3; i++) gap = distance(clamp(local + gap * way, -box, box), local); // As far as it is in that direction.
  gap = isInside ? -mostOf(beyond) : gap + leastOf(box), filled = isInside ? 1.0 : min(filled, 1.0);
  float softness = max(2.0 * across / (length(vec2(across, gap)) + 1e-15), 4.0 * filled * filled);
  return Light(normalize(mix(light.toward, area.axes * way, share) + 1e-9), mix(light.color, radianceTowards(area, -way) * filled, share),
               mix(light.range, gap, share), mix(light.softness, softness, share));
}
#endif

// The mean cosine over a light that may be partly below the horizon. At a softness of 4 it fills half of all directions.
float facingOf(Light light, vec3 n) {
  float cosine = dot(n, light.toward), sine = min(0.3 * light.softness, 1.0), above = max(cosine + sine, 0.0);
  return mix(cosine < sine ? 0.25 * above * above / sine : cosine, 0.5 + 0.5 * cosine, max(0.5 * light.softness - 1.0, 0.0));
}
