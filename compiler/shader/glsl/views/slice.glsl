#include "shader/glsl/hooks/scene.glsl"

// The field in the plane of the camera's target: blue inside and red outside, with contours and a white line at zero.
vec3 render(Ray ray, out float t) {
  t = NOTHING;
  float d = map(ray.origin + ray.direction * dot(CAMERA_TARGET - ray.origin, ray.direction)), pixel = max(fwidth(d), 1e-15);
  vec3 color = (d < 0.0 ? vec3(0.2, 0.45, 0.95) : vec3(0.9, 0.3, 0.2)) * (1.0 - 0.5 * exp(-0.5 * abs(d) / CONTOUR));
  color *= 0.7 + 0.3 * smoothstep(0.0, 1.2 * pixel, abs(d - CONTOUR * round(d / CONTOUR)));
  return mix(vec3(1.0), color, smoothstep(0.7 * pixel, 1.7 * pixel, abs(d)));
}
