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

// A ball shines as from its centre. Any other solid shines as a box in it does, times the area that it shows over the box's.
Light lightOf(AreaLight area, vec3 p, vec3 n) {
  vec3 local = (p - area.centre) * area.axes;
  float most = mostOf(area.size), range = max(length(local), 1e-3 * most);
  vec3 away = local / range, faces = area.size.yzx * area.size.zxy;
  float share = min(length(faces * away) / (range * range), 1.0), softness = min(2.0 * most / range, 2.0);
  float oblong = area.solid == ELLIPSOID ? 1.0 - smoothstep(0.6, 0.9, leastOf(area.size) / most) : 1.0;
  if (oblong > 0.0) {
    vec3 box = area.size * (area.solid == BOX ? vec3(1.0) : area.solid == CYLINDER ? vec3(1.0, 0.75, 0.75) : vec3(0.7));
    vec3 beyond = abs(local) - box, sum = fromBox(box, local);
    bool isInside = mostOf(beyond) <= 0.0;
    vec3 way = isInside ? -normalize(n + vec3(0.0, 1e-6, 0.0)) * area.axes : -normalize(sum - 1e-15 * away);
    vec3 shown = faces * abs(way);
    float own = area.solid == BOX ? dot(shown, vec3(1.0)) : area.solid == CYLINDER ? 0.7854 * shown.x + length(shown.yz) : 0.7854 * length(shown);
    float filled = isInside ? 1.0 : min(length(sum) * own / dot(box.yzx * box.zxy, abs(way)), 1.0);
    float gap = isInside ? -mostOf(beyond) : length(max(beyond, 0.0)) + leastOf(box), across = length(box * sqrt(max(1.0 - way * way, 0.0)));
    away = normalize(mix(away, way, oblong) + 1e-9), share = mix(share, filled, oblong), range = mix(range, gap, oblong);
    softness = mix(softness, max(2.0 * across / (length(vec2(across, gap)) + 1e-15), 4.0 * filled * filled), oblong);
  }
  return Light(area.axes * -away, radianceTowards(area, away) * share, range, softness);
}

// The mean cosine over a light that may be partly below the horizon. At a softness of 4 it fills half of all directions.
float facingOf(Light light, vec3 n) {
  float cosine = dot(n, light.toward), sine = min(0.3 * light.softness, 1.0), above = max(cosine + sine, 0.0);
  return mix(cosine < sine ? 0.25 * above * above / sine : cosine, 0.5 + 0.5 * cosine, max(0.5 * light.softness - 1.0, 0.0));
}
