// Black through violet, red and yellow to white, doubling at even intervals up to `most`.
vec3 heat(float count, float most) {
  float x = clamp(log2(1.0 + count) / log2(most), 0.0, 1.0);
  x *= x;
  return vec3(smoothstep(0.0, 0.6, x), smoothstep(0.4, 0.9, x), 0.5 * sin(min(6.0 * x, 3.14)) + smoothstep(0.8, 1.0, x));
}

#if REFLECTS
// The light along a ray, which mirrors pass on. `depth` is the distance to the first hit.
vec3 radiance(vec3 origin, vec3 ray, out float depth) {
  vec3 color = vec3(0.0), weight = vec3(1.0);
  for (int bounce = ZERO; bounce <= BOUNCES && max(weight.r, max(weight.g, weight.b)) > 0.01; bounce++) {
    float t = trace(origin, ray);
    if (bounce == 0) depth = t;
    if (t == NOTHING) break;
    vec4 around = ${SURVEY};
    vec3 p = origin + ray * t, n = normalize(around.xyz);
    Surface s = surface(p, n);
#if HAZE
    float clarity = ${CLARITY};
    color += weight * (1.0 - clarity) * ${HAZE_COLOR};
    weight *= clarity;
#endif
    float grazing = pow(1.0 - min(abs(dot(n, ray)), 0.999), 5.0);
    float mirror = mix(${MIRROR}, min(4.0 * ${MIRROR}, 1.0), grazing);
    color += weight * (1.0 - mirror) * shade(p, n, ray, around.w, s${SLOPE_FIRMNESS});
    weight *= mirror + (1.0 - mirror) * ${METALLIC} * (1.0 - ${ROUGHNESS}) * ${COLOR};
    origin = p + n * tolerance(t);
    ray = reflect(ray, n);
  }
  return color + weight * ${SKY}(ray);
}
#else
// The light along a ray, and the distance to its hit.
vec3 radiance(vec3 origin, vec3 ray, out float t) {
  t = trace(origin, ray);
  if (t == NOTHING) return ${SKY}(ray);
  vec4 around = ${SURVEY};
  vec3 p = origin + ray * t, n = normalize(around.xyz);
#if HAZE
  return mix(${HAZE_COLOR}, shade(p, n, ray, around.w${SURFACE}${SLOPE_FIRMNESS}), ${CLARITY});
#else
  return shade(p, n, ray, around.w${SURFACE}${SLOPE_FIRMNESS});
#endif
}
#endif

// What the screen shows for a ray, and the distance to its hit, which is negative for a miss.
vec3 render(vec3 origin, vec3 ray, out float t) {
#if ANIMATED
  animate();
#endif
#if SHADED
  vec3 color = toDisplay(radiance(origin, ray, t));
#endif
#if SILHOUETTE
  t = trace(origin, ray);
  vec3 color = vec3(t < NOTHING);
#endif
#if NORMALS
  t = trace(origin, ray);
  vec3 color = t < NOTHING ? 0.5 + 0.5 * normalize(survey(origin + ray * t, t).xyz) : vec3(0.0);
#endif
#if DEPTH
  t = trace(origin, ray);
  vec3 color = vec3(t < NOTHING ? 0.5 - atan((t - distance(origin, ${TARGET})) / (0.5 * ${SIZE})) / 3.2 : 0.0);
#endif
#if COUNTS_STEPS
  stepsTaken = 0.0;
  t = trace(origin, ray);
#ifdef RAW_STEPS
  return vec3(stepsTaken);
#endif
  vec3 color = heat(stepsTaken, 400.0);
#endif
#if COUNTS_EVALS
  evals = 0.0;
  radiance(origin, ray, t);
#ifdef RAW_EVALS
  return vec3(evals);
#endif
  vec3 color = heat(evals, 20000.0);
#endif
#if SLICE
  // Blue inside and red outside, with contours and a white line at zero.
  t = -1.0;
  float d = ${NEARBY}(origin), pixel = max(fwidth(d), 1e-15), contour = ${CONTOUR};
  vec3 color = (d < 0.0 ? vec3(0.2, 0.45, 0.95) : vec3(0.9, 0.3, 0.2)) * (1.0 - 0.5 * exp(-0.5 * abs(d) / contour));
  color *= 0.7 + 0.3 * smoothstep(0.0, 1.2 * pixel, abs(d - contour * round(d / contour)));
  color = mix(vec3(1.0), color, smoothstep(0.7 * pixel, 1.7 * pixel, abs(d)));
#endif
  if (t == NOTHING) t = -1.0;
  return color;
}

// The camera's right, up and backward directions, turned about its target by a yaw and a pitch.
mat3 cameraAxes(vec3 offset, vec3 up, vec2 turn) {
  vec3 side = cross(up, offset);
  float pitch = clamp(atan(dot(up, offset), length(side)) + turn.y, -1.5707, 1.5707);
  if (length(side) < 1e-6 * length(offset)) side = cross(up, abs(up.z) < 0.9 ? vec3(0, 0, 1) : vec3(1, 0, 0));
  side = rotateAbout(normalize(side), up, turn.x);
  vec3 back = cos(pitch) * cross(side, up) + sin(pitch) * up;
  return mat3(side, cross(back, side), back);
}

#if HOST_CONTROLS
uniform vec3 viewOrbit;
#endif

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
#if ANIMATED
  animate();
#endif
  vec3 target = ${TARGET}, offset = ${OFFSET};
#if HOST_CONTROLS
  offset *= exp2(-viewOrbit.z);
  mat3 axes = cameraAxes(offset, ${UP}, viewOrbit.xy);
#else
  mat3 axes = cameraAxes(offset, ${UP}, (0.5 - mousePosition()) * vec2(6.2831853, 2.5));
#endif
  float t, zoom = 2.0 * tan(0.5 * ${FOV}) / iResolution.y;
#if ANTIALIAS
  vec3 color = vec3(0.0);
  for (int i = ZERO; i < ANTIALIAS * ANTIALIAS; i++) {
    vec2 within = (vec2(i % ANTIALIAS, i / ANTIALIAS) + 0.5) / float(ANTIALIAS) - 0.5;
    vec2 uv = (fragCoord + within - 0.5 * iResolution.xy) * zoom;
    color += render(${RAY}, t);
  }
  fragColor = vec4(color / float(ANTIALIAS * ANTIALIAS), 1.0);
#else
  vec2 uv = (fragCoord - 0.5 * iResolution.xy) * zoom;
  fragColor = vec4(render(${RAY}, t), 1.0);
#endif
}
