struct Light { vec3 toward, color; float range, softness; };

Light sun(vec3 direction, vec3 color, float softness) { return Light(normalize(direction), color, NOTHING, softness); }

// It has its own colour at the distance `nominal`, and up to twice that when nearer.
Light lamp(vec3 offset, vec3 color, float softness, float nominal) {
  float range = max(length(offset), 1e-15);
  return Light(offset / range, color * 2.0 / (1.0 + range * range / (nominal * nominal)), range, softness);
}

#if !BACKGROUND
vec3 background(vec3 ray) {
  return mix(vec3(0.62, 0.68, 0.76), ray.y > 0.0 ? vec3(0.16, 0.32, 0.7) : vec3(0.02, 0.07, 0.2), 1.0 - exp(-5.0 * abs(ray.y)));
}
#endif

${LOOK}

// The background's light on a surface.
vec3 ambient(vec3 n) {
  vec3 horizon = background(vec3(0.0, 0.0, -1.0));
  return 0.02 + 0.3 * mix(0.4 * horizon.ggg, background(vec3(0.0, 1.0, 0.0)) + horizon, 0.5 + 0.5 * n.y);
}

#if FOG
vec3 sky(vec3 ray) { return mix(background(ray), ${FOG_COLOR}, exp(-6.0 * max(ray.y, 0.0))); }
#endif

float lit[${LIGHT_COUNT}]; // how much of each light reaches the last hit

// Lambert's diffuse light and a GGX highlight for each light, then the background's share.
vec3 shade(vec3 p, vec3 n, vec3 ray, float open${SURFACE_PARAMETER}${FIRMNESS_PARAMETER}) {
#if METAL
  vec3 diffuse = ${COLOR} * (1.0 - ${METALLIC}), specular = mix(vec3(0.04), ${COLOR}, ${METALLIC});
#else
  vec3 diffuse = ${COLOR}, specular = vec3(0.04);
#endif
  float rough = clamp(${ROUGHNESS}, 0.08, 1.0), spread = rough * rough * rough * rough;
  vec3 gloss = mix(specular, max(specular, 1.0 - rough), pow(1.0 - min(abs(dot(n, ray)), 0.999), 5.0));
#if REFLECTS
  gloss *= 1.0 - ${METALLIC} * (1.0 - rough);
#endif
  vec3 color = diffuse * ambient(n) + gloss * mix(background(reflect(ray, n)), ambient(n), rough);
  color *= open;
  for (int i = ZERO; i < ${LIGHT_COUNT}; i++) {
    Light light = lightAt(i, p);
    float facing = max(dot(n, light.toward), 0.0);
#if RELAYED
    facing *= lit[i];
#else
#if SHADOWS
    if (facing > 0.0) facing *= shadow(p, light.toward, light.range, light.softness${TIMES_FIRMNESS});
#endif
#endif
    vec3 halfway = normalize(light.toward - 0.999 * ray);
    float peak = dot(n, halfway) * dot(n, halfway) * (spread - 1.0) + 1.0, edge = max(dot(halfway, light.toward), 0.3);
    color += light.color * facing * (diffuse + specular * spread / (4.0 * peak * peak * edge * edge));
  }
#if EMITS
  color += ${EMISSION};
#endif
  return color;
}

// Leaves ordinary colours alone, rolls bright ones off towards white, and applies gamma.
vec3 toDisplay(vec3 color) {
  float peak = max(max(color.r, color.g), max(color.b, 0.8)), kept = 1.0 - 0.04 / (peak - 0.6);
  color = mix(vec3(kept), color * kept / peak, 1.0 / (1.0 + 0.2 * (peak - kept)));
  return pow(max(color, 0.0), vec3(1.0 / 2.2));
}
