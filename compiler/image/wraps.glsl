// The texel that an image shows at a whole-numbered place, and how much of its alpha.
vec3 wrapClamp(vec2 at, vec2 size) { return vec3(clamp(at, vec2(0.0), size - 1.0), 1.0); }
vec3 wrapRepeat(vec2 at, vec2 size) { return wrapClamp(at - size * floor((at + 0.5) / size), size); }
vec3 wrapMirror(vec2 at, vec2 size) { return wrapClamp(size - 0.5 - abs(mod(at + 0.5, 2.0 * size) - size), size); }
vec3 wrapClear(vec2 at, vec2 size) { return vec3(wrapClamp(at, size).xy, wrapClamp(at, size).xy == at); }
vec3 wrapPanorama(vec2 at, vec2 size) { return wrapClamp(vec2(wrapRepeat(at, size).x, at.y), size); }

// A panorama has -Z in its middle.
vec2 panoramaPlace(vec3 way) {
  return 0.5 + vec2(0.15915494 * atan(way.x, 1e-20 - way.z), 0.31830989 * atan(way.y, length(way.xz) + 1e-20));
}

vec3 panoramaDirection(vec2 place) {
  vec2 angles = (place - 0.5) * vec2(6.2831853, 3.1415927);
  return vec3(cos(angles.y) * sin(angles.x), sin(angles.y), -cos(angles.y) * cos(angles.x));
}
