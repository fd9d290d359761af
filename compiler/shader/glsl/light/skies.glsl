// The backgrounds that a scene gets without asking.
#include "shader/glsl/ray.glsl"

vec3 daySky(float up) { return mix(up > 0.0 ? vec3(0.16, 0.32, 0.7) : vec3(0.13, 0.125, 0.115), vec3(0.62, 0.68, 0.76), exp(-5.0 * abs(up))); }
vec3 dayLight(float up) { return mix(vec3(0.1016), vec3(0.255, 0.321, 0.458), 0.5 + 0.5 * up); }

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

// The studio's lights show only in what they light. A rough mirror, with that spread of slopes, blurs them.
float studioLights(vec3 ray, float spread) {
  float blur = 0.05 + 3.0 * spread, canopy = 0.38 * smoothstep(0.05, 0.45, ray.y) * (1.0 - smoothstep(0.5, 0.85, ray.y));
  return canopy + 2.2 * softBox(ray, vec3(-0.41, 0.68, 0.61), vec2(0.36, 0.24), blur) +
         2.2 * softBox(ray, vec3(0.93, 0.36, -0.1), vec2(0.12, 0.36), blur) + softBox(ray, vec3(-0.3, 0.52, -0.8), vec2(0.5, 0.16), blur + 0.12);
}
