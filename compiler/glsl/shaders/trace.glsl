float trace(vec3 origin, vec3 ray) {
  float end = ${RAY_END}, t = end;
${GROUND_HITS}
#if AIMS
  vec2 span = aim(beamAlong(origin, ray, t, 2.0 * tolerance(t)));
  t = min(t, march(origin, ray, span.x, span.y));
#endif
#if UNAIMED
  t = min(t, march(origin, ray, 0.0, t));
#endif
#if PARTS
  Beam beam = beamAlong(origin, ray, t, 2.0 * tolerance(t));
${WALK} {
    PartRow row = partRow(i);
    vec2 inside = crossing(beam, row.box[0], row.box[1]);
    if (inside.x <= inside.y) beam.end = t = min(t, marchPart(row, origin, ray, inside.x, inside.y));
  }
#endif
  return t < end ? t : NOTHING;
}

float shadow(vec3 origin, vec3 ray, float end, float softness) {
  float start = 0.12 * OCCLUSION_REACH, light = 1.0;
  end = min(end, ${RAY_END});
${GROUND_SHADOWS}
#if AIMS
  vec2 span = aim(beamAlong(origin, ray, end, ${AIM_GROWTH}penumbraWidth(end, softness)));
  light = penumbra(origin, ray, max(span.x, start), span.y, softness, light);
#endif
#if UNAIMED
  light = penumbra(origin, ray, start, end, softness, light);
#endif
#if PARTS
  Beam beam = beamAlong(origin, ray, end, ${PART_GROWTH}penumbraWidth(end, softness));
${WALK} {
    PartRow row = partRow(i);
    vec2 inside = crossing(beam, row.box[0], row.box[1]);
    if (inside.x <= inside.y) light = penumbraPart(row, origin, ray, max(inside.x, start), inside.y, softness, light);
    if (light <= 0.05) beam.end = -1.0;
  }
#endif
  return smoothstep(0.05, 1.0, light);
}

// The field at four points around p, as far as shapes within reach of p make it.
vec4 probe(vec3 p, mat4x3 offsets, float reach) {
#if MASKS
  // `surface` uses these marks too, so every probe reaches back to the hit.
  aim(beamAlong(p, vec3(0.57735), 0.0, ${AIM_GROWTH}reach));
#endif
  vec4 d = vec4(NOTHING);
#if INLINE_SHAPES
  for (int i = ZERO; i < 4; i++) d[i] = ${NEARBY}(p + offsets[i]);
#endif
#if PARTS
  Beam beam = beamAlong(p, vec3(1.0), 0.0, ${PART_GROWTH}reach);
  nearestPart = -1;
${WALK} {
    PartRow row = partRow(i);
    if (crossesBox(beam, row.box)) {
      float before = d.x;
      for (int j = ZERO; j < 4; j++) d[j] = min(d[j], partField(row, p + offsets[j]));
      if (d.x < before) nearestPart = i;
    }
  }
#endif
  return d;
}

// The field's gradient, from the corners of a tetrahedron, and in w how open the surface is to the sky:
// less where the field rises more slowly along the normal than the distance does. One loop keeps the code small.
vec4 survey(vec3 p, float t) {
  vec3 slope = vec3(0.0, 1e-9, 0.0);
  float open = 1.0, fine = 0.3 * tolerance(t);
  for (int i = ZERO; i <= ${OCCLUSION_PROBES}; i++) {
    vec3 n = normalize(slope);
    vec4 h = (vec4(4 * i) - vec4(3, 2, 1, 0)) * OCCLUSION_REACH / float(OCCLUSION_SAMPLES);
    float lift = i == 0 ? 0.0 : OCCLUSION_REACH;
    vec4 d = probe(p + n * lift, i == 0 ? CORNERS * fine : outerProduct(n, h - lift), lift + 10.0 * fine);
#if PARTS
    if (i == 0) hitPart = nearestPart;
#endif
    if (i == 0) slope += CORNERS * d / (4.0 * fine);
    else open -= dot(clamp(1.0 - d / h${OVER_FIRMNESS}, 0.0, 1.0), vec4(0.9)) / float(OCCLUSION_SAMPLES);
  }
  return vec4(slope, open);
}
