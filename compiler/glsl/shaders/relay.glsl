// A driver compiles the scene anew at each place that calls it, and this scene is long.
// So a ray's march, its probes and its shadows are tasks that take turns at one call.
struct Task { int kind; Beam beam; mat4x3 offsets; float softness, light; };

const int MARCH = 0, PROBE = 1, SHADOW = 2;

Task marchTask(vec3 origin, vec3 ray, float end) {
  return Task(MARCH, beamAlong(origin, ray, end, 2.0 * tolerance(end)), mat4x3(0.0), 1.0, 1.0);
}

Task probeTask(vec3 p, mat4x3 offsets, float reach) {
  return Task(PROBE, beamAlong(p, vec3(0.57735), 0.0, ${AIM_GROWTH}reach), offsets, 1.0, 1.0);
}

Task shadowTask(vec3 origin, vec3 ray, float end, float softness) {
  float light = 1.0;
  end = min(end, ${RAY_END});
${GROUND_SHADOWS}
  return Task(SHADOW, beamAlong(origin, ray, end, ${AIM_GROWTH}penumbraWidth(end, softness)), mat4x3(0.0), softness, light);
}

// The distance to the hit, the field at the four offsets, or the closest miss as a share of the penumbra's width.
vec4 perform(Task task) {
#if AIMS
  vec2 span = aim(task.beam);
#else
  vec2 span = vec2(0.0, task.beam.end);
#endif
  March m = marchOver(max(span.x, task.kind == SHADOW ? 0.12 * OCCLUSION_REACH : 0.0), span.y);
  vec4 found = vec4(task.light);
  bool goesOn = task.kind == PROBE || m.t < m.end;
  int steps = task.kind == MARCH ? STEPS : task.kind == PROBE ? 4 : SHADOW_STEPS;
  for (int i = ZERO; i < steps && goesOn; i++) {
    vec3 p = task.beam.origin + (task.kind == PROBE ? task.offsets[0] : task.beam.ray * (m.t + m.stride));
    float d = ${FIELD}p);
    if (task.kind == MARCH) {
      goesOn = advance(m, ${NEXT_STEP});
    } else if (task.kind == PROBE) {
      found = vec4(found.yzw, ${WITH_GROUNDS});
      task.offsets = mat4x3(task.offsets[1], task.offsets[2], task.offsets[3], vec3(0.0));
    } else {
      float width = penumbraWidth(m.t, task.softness);
      found.x = min(found.x, d / width);
      m.t += max(${SAFE_STEP} - 0.3 * width, 0.15 * width);
      goesOn = m.t < m.end && found.x > 0.05;
    }
  }
  return task.kind == MARCH ? vec4(m.hit) : found;
}

// The field's gradient at the last hit, and in w how open the surface is to the sky.
vec4 surveyed;

// Finds the hit, the gradient there, each light's shadow, and the occlusion. That comes last
// and reaches back to the hit, so that `surface` can use what its aim has marked.
float trace(vec3 origin, vec3 ray) {
  const int firstShadow = 2, firstOcclusion = firstShadow + ${LIGHT_COUNT};
  float end = ${RAY_END}, t = end, open = 1.0;
${GROUND_HITS}
  vec3 slope = vec3(0.0, 1e-9, 0.0);
  for (int i = ZERO; i < firstOcclusion + OCCLUSION_SAMPLES / 4; i++) {
    vec3 p = origin + ray * t, n = normalize(slope);
    vec4 h = (vec4(4 * (i - firstOcclusion)) + vec4(1, 2, 3, 4)) * OCCLUSION_REACH / float(OCCLUSION_SAMPLES);
    float fine = 0.3 * tolerance(t);
    Task task = marchTask(origin, ray, t);
    if (i == 1) {
      task = probeTask(p, CORNERS * fine, 10.0 * fine);
    } else if (i >= firstOcclusion) {
      task = probeTask(p + n * OCCLUSION_REACH, outerProduct(n, h - OCCLUSION_REACH), OCCLUSION_REACH + 10.0 * fine);
    } else if (i >= firstShadow) {
      Light light = lightAt(i - firstShadow, p);
      lit[i - firstShadow] = 0.0;
      if (dot(n, light.toward) <= 0.0) continue;
      task = shadowTask(p, light.toward, light.range, light.softness${TIMES_SLOPE});
    }
    vec4 found = perform(task);
    if (i == 0) t = min(t, found.x);
    else if (i == 1) slope += CORNERS * found / (4.0 * fine);
    else if (i >= firstOcclusion) open -= dot(clamp(1.0 - found / h${OVER_FIRMNESS}, 0.0, 1.0), vec4(0.9)) / float(OCCLUSION_SAMPLES);
    else lit[i - firstShadow] = smoothstep(0.05, 1.0, found.x);
    if (t >= end) return NOTHING;
  }
  surveyed = vec4(slope, open);
  return t;
}
