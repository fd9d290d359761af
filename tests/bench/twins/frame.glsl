// The marcher and the lighting of every twin. The lighting has sdfc's formulas, so that the pictures can be compared.
// A twin defines STAGE, SUNS, BOUNCES, TOP (the solid's greatest height), STRIDE (the step factor), and
//   float solid(vec3 p)                        the field without the ground
//   vec2 bounds(vec3 o, vec3 d, float pad)     the span of a ray within `pad` of the solid
//   Finish finish(vec3 p, vec3 n, bool ground)
// The ground is flat at FLOOR, or with HILLS the twin has meetGround, groundNormal and groundGap of its own.
// With CELL, the solid is a grid of that spacing, and `enter(cell)` chooses the copy that `solid` and `bounds` describe.
// With POSED, `pose()` runs once before anything else.
// With ROUGH, the field is no distance, and shading allows for how slowly it rises from the hit.
float rise = 1.0;

#ifndef HILLS
// Where the solid may begin, and where the ground is met.
vec2 meetGround(vec3 o, vec3 d, float spread) { return vec2(0.0, d.y < 0.0 ? (FLOOR - o.y) / d.y : STAGE.far); }
vec3 groundNormal(vec3 p) { return vec3(0, 1, 0); }
float groundGap(vec3 p) { return p.y - FLOOR; }
#endif

bool meetWithin(vec3 o, vec3 d, vec2 span, float spread, out float t) {
  t = span.x;
  for (int i = 0; i < 200 && t < span.y; i++) {
    float gap = solid(o + d * t);
    if (gap < spread * t + 1e-4) {
      t += min(gap, 0.0); // A steep field steps inside.
      break;
    }
    t += STRIDE * gap;
  }
  return t < span.y;
}

float clearanceWithin(vec3 o, Sun sun, vec2 span, float least) {
  for (float t = span.x; t < span.y && least > 0.05;) {
    float gap = solid(o + sun.toward * t), width = sun.softness * min(t, STAGE.penumbraReach);
    least = min(least, gap / (rise * width));
    t += max(STRIDE * gap, 0.3 * rise * width + 0.005);
  }
  return least;
}

#ifdef CELL
struct Walk { vec2 cell, exits; float t; };

Walk walkFrom(vec3 o, vec3 d, float t) {
  vec2 cell = round((o.xz + d.xz * t) / CELL);
  return Walk(cell, (cell * CELL - o.xz) / d.xz + 0.5 * CELL / abs(d.xz), t);
}

// Passes over the cells whose copy the ray misses, so that neighbouring pixels do their marching together.
vec2 nextSpan(inout Walk walk, vec3 o, vec3 d, vec2 range, float pad) {
  vec2 span = NO_SPAN;
  while (span.x >= span.y && walk.t < range.y) {
    enter(walk.cell);
    span = both(bounds(o, d, pad), range);
    walk.t = min(walk.exits.x, walk.exits.y);
    vec2 crossed = step(walk.exits, walk.exits.yx);
    walk.cell += crossed * sign(d.xz);
    walk.exits += crossed * CELL / abs(d.xz);
  }
  return span;
}
#endif

bool meetSolid(vec3 o, vec3 d, vec2 range, float spread, out float t) {
#ifdef CELL
  range = both(range, layerSpan(o, d, -1e3, TOP));
  for (Walk walk = walkFrom(o, d, range.x); walk.t < range.y;)
    if (meetWithin(o, d, nextSpan(walk, o, d, range, 0.01), spread, t)) return true;
  return false;
#else
  return meetWithin(o, d, both(bounds(o, d, 0.01), range), spread, t);
#endif
}

float sunlight(vec3 p, Sun sun) {
#ifdef HILLS
  float headroom = HEADROOM;
#else
  float headroom = TOP - p.y;
#endif
  vec2 range = vec2(0.12 * STAGE.occlusionReach, headroom / (sun.toward.y - 0.5 * sun.softness));
  // The outermost fifth of a penumbra is too faint to see.
  float pad = 0.8 * sun.softness * min(range.y, STAGE.penumbraReach), least = 1.0;
#ifdef CELL
  for (Walk walk = walkFrom(p, sun.toward, 0.0); walk.t < range.y && least > 0.05;)
    least = clearanceWithin(p, sun, nextSpan(walk, p, sun.toward, range, pad), least);
#else
  least = clearanceWithin(p, sun, both(bounds(p, sun.toward, pad), range), least);
#endif
  return smoothstep(0.05, 1.0, least);
}

vec3 solidNormal(vec3 p, float size) {
  const vec2 e = vec2(1, -1);
  vec3 gradient = e.xxx * solid(p + size * e.xxx) + e.xyy * solid(p + size * e.xyy) +
                  e.yxy * solid(p + size * e.yxy) + e.yyx * solid(p + size * e.yyx);
#ifdef ROUGH
  rise = min(length(gradient) / (4.0 * size), 1.0);
#endif
  return normalize(gradient);
}

float openness(vec3 p, vec3 n, bool ground) {
  if (ground) {
#ifdef CELL
    enter(round(p.xz / CELL));
#endif
    vec2 span = both(bounds(p, n, 0.8 * STAGE.occlusionReach), vec2(0.0, STAGE.occlusionReach));
    if (span.x >= span.y) return 1.0;
  }
  float closed = 0.0;
  for (int i = 1; i <= 4; i++) {
    float height = 0.25 * STAGE.occlusionReach * float(i);
    vec3 q = p + n * height;
    closed += clamp(1.0 - min(solid(q), ground ? height : groundGap(q)) / (rise * height), 0.0, 1.0);
  }
  return 1.0 - 0.225 * closed;
}

const vec3 HORIZON = vec3(0.62, 0.68, 0.76), ZENITH = vec3(0.16, 0.32, 0.7);
vec3 sky(vec3 d) { return mix(d.y > 0.0 ? ZENITH : vec3(0.13, 0.125, 0.115), HORIZON, exp(-5.0 * abs(d.y))); }

vec3 lightOn(vec3 p, vec3 n, vec3 d, Finish f, bool ground) {
  vec3 matte = f.color * (1.0 - f.metallic), shiny = mix(vec3(0.04), f.color, f.metallic);
  vec3 around = 0.02 + 0.3 * mix(0.4 * HORIZON.ggg, ZENITH + HORIZON, 0.5 + 0.5 * n.y);
  float polish = 1.0 - f.roughness, grazing = 1.0 - abs(dot(n, d)), lobe = f.roughness * f.roughness;
  grazing *= grazing * grazing * grazing * grazing;
  lobe *= lobe;
  vec3 sheen = mix(shiny, max(shiny, polish), grazing) * (1.0 - f.metallic * polish);
  vec3 sum = openness(p, n, ground) * (matte * around + sheen * mix(around, sky(reflect(d, n)), polish));
  for (int i = 0; i < SUNS.length(); i++) {
    Sun sun = SUNS[i];
    float cosine = dot(n, sun.toward);
    if (cosine <= 0.0) continue;
    vec3 between = normalize(sun.toward - d);
    float aligned = dot(n, between), falloff = (1.0 + aligned * aligned * (lobe - 1.0)) * max(dot(between, sun.toward), 0.3);
    sum += sun.color * cosine * sunlight(p, sun) * (matte + shiny * (0.25 * lobe / (falloff * falloff)));
  }
  return sum;
}

vec3 displayed(vec3 color) {
  float peak = max(max(color.r, color.g), max(color.b, 0.8)), kept = 1.0 - 0.04 / (peak - 0.6);
  color = mix(vec3(1.0), sqrt(color / peak), 1.0 / (1.0 + 0.25 * (peak - kept)));
  color *= kept * color;
  return max(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, min(12.92 * color, 0.04));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
#ifdef POSED
  pose();
#endif
  vec3 ahead = normalize(STAGE.target - STAGE.eye), right = normalize(vec3(-ahead.z, 0.0, ahead.x));
  float pixel = 2.0 * tan(radians(0.5 * STAGE.fov)) / iResolution.y, spread = 0.1 * pixel;
  vec2 screen = (fragCoord - 0.5 * iResolution.xy) * pixel;
  vec3 o = STAGE.eye, d = normalize(ahead + screen.x * right + screen.y * cross(right, ahead));
  vec3 sum = vec3(0.0), share = vec3(1.0);
  for (int bounce = 0; bounce <= BOUNCES; bounce++) {
    vec2 range = min(meetGround(o, d, spread), STAGE.far);
    float t;
    bool ground = !meetSolid(o, d, range, spread, t);
    if (ground) t = range.y;
    if (t >= STAGE.far) break;
    vec3 p = o + d * t, n;
    if (ground) n = groundNormal(p);
    else n = solidNormal(p, 2e-4 + 0.2 * spread * t);
    Finish f = finish(p, n, ground);
    float clear = STAGE.fog > 0.0 ? exp(-STAGE.fog * t) : 1.0, fade = smoothstep(0.15 * STAGE.far, STAGE.far, t);
    sum += share * mix(mix(HORIZON, lightOn(p, n, d, f, ground), clear), sky(d), fade);
    share *= f.color * (f.metallic * (1.0 - f.roughness) * clear * (1.0 - fade));
    if (f.metallic == 0.0) break;
    o = p + n * (3e-4 + spread * t);
    d = reflect(d, n);
  }
  fragColor = vec4(displayed(sum + share * sky(d)), 1.0);
}
