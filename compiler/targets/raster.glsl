// The ray of this pixel comes from the host's matrices, and its hit goes back as a depth.
void main() {
  vec2 clip = 2.0 * (gl_FragCoord.xy - iViewportOrigin) / iResolution.xy - 1.0;
  mat4 toEye = inverse(iProjection), toWorld = inverse(iView);
  // The second point is short of the far plane, which may be infinitely far.
  vec4 nearPoint = toEye * vec4(clip, SDFC_NEAR, 1.0), midPoint = toEye * vec4(clip, 0.9, 1.0);
  vec3 start = nearPoint.xyz / nearPoint.w;
  vec3 origin = (toWorld * vec4(start, 1.0)).xyz;
  vec3 direction = normalize(mat3(toWorld) * (midPoint.xyz / midPoint.w - start));

  float travelled;
  sdfcColor = vec4(render(origin, direction, travelled), 1.0);
  vec4 hit = iProjection * (iView * vec4(origin + travelled * direction, 1.0));
  gl_FragDepth = travelled < 0.0 ? 1.0 : clamp((hit.z / hit.w - SDFC_NEAR) / (1.0 - SDFC_NEAR), 0.0, 1.0);
}
