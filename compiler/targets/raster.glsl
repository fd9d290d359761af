#include "shader/glsl/hooks/view.glsl"
#include "targets/hooks/raster.glsl"

// In the eye's space.
Ray eyeRay(vec2 fragCoord, mat4 toEye) {
  vec2 clip = 2.0 * (fragCoord - iViewportOrigin) / iResolution.xy - 1.0;
  // The second point is short of the far plane, which may be infinitely far.
  vec4 nearPoint = toEye * vec4(clip, CLIP_NEAR, 1.0), midPoint = toEye * vec4(clip, 0.9, 1.0);
  return Ray(nearPoint.xyz / nearPoint.w, normalize(midPoint.xyz / midPoint.w - nearPoint.xyz / nearPoint.w), 0.0, 0.0, 0.0);
}

// The ray of this pixel comes from the host's matrices, and its hit goes back as a depth.
void main() {
#if ANIMATED
  animate();
#endif
#if PLACES
  screenPlace = gl_FragCoord.xy - iViewportOrigin, sampleNumber = 0.0;
#endif
  mat4 toEye = inverse(iProjection), toWorld = inverse(iView);
  Ray own = eyeRay(gl_FragCoord.xy, toEye), next = eyeRay(gl_FragCoord.xy + vec2(0.0, 1.0), toEye);
  Ray ray = Ray((toWorld * vec4(own.origin, 1.0)).xyz, normalize(mat3(toWorld) * own.direction), 0.0,
                1e-5 * SIZE + 0.08 * length(mat3(toWorld) * (next.origin - own.origin)),
                max(0.08 * distance(next.direction, own.direction), 3e-7));
  viewDirection = -normalize(toWorld[2].xyz);
  float t;
  vec3 color = render(ray, t);
  sdfcColor = vec4(color, opacity);
  vec4 hit = iProjection * (iView * vec4(ray.origin + t * ray.direction, 1.0));
  gl_FragDepth = t == NOTHING ? 1.0 : clamp((hit.z / hit.w - CLIP_NEAR) / (1.0 - CLIP_NEAR), 0.0, 1.0);
}
