// Follows an unoptimized shader, and judges another's hits by its `map` alone. Only the sign of `map` says where a
// surface is: a steep field's is small far from any, and a flush cut's falls to zero in mid-air.
// A long march takes many draws, because drivers cut long loops short.
uniform highp sampler3D claimedDepths, claimedNormals, progress;

const float RIGHT = 0.0, HOLE = 1.0, GHOST = 2.0, BAD_NORMAL = 3.0, UNDECIDED = 4.0;
const int STEPS_PER_DRAW = 500;
const float STEP_SHARE = 0.125;
// In hit tolerances. Four are a third of a pixel.
const float LEAST_STEP = 0.25, DEPTH_SLACK = 4.0;
const float NORMAL_SLACK = radians(5.0);

float roundingAt(vec3 p) { return 1e-6 * (distance(CAMERA_POSITION, CAMERA_TARGET) + length(p)); }

// Walks downhill from a hit. It must get inside within the slack, and meet the claimed normal on the way, unless it
// starts on a crease, where there is no one normal. `side` is -1 for a ray that starts in a solid.
float verdictOnHit(vec3 p, vec3 normal, float near, float side) {
  bool entered = false, agrees = false;
  float stencil = exp2(ceil(log2(max(0.4 * near, roundingAt(p)))));
  for (int i = min(iFrame, 0); i <= int(DEPTH_SLACK / LEAST_STEP) && !(entered && agrees); i++) {
    float here = 0.0;
    vec3 gradient = vec3(0.0, 1e-18, 0.0), bend = vec3(0.0);
    for (int j = min(iFrame, 0); j < 7; j++) {
      vec3 axis = vec3(equal(ivec3((j + 1) / 2), ivec3(1, 2, 3))) * (j % 2 == 0 ? 1.0 : -1.0);
      float d = map(p + stencil * axis);
      if (j == 0) here = d;
      gradient += axis * (d - here) / stencil;
      bend += abs(axis) * (d - here) / stencil;
    }
    bool onCrease = i == 0 && length(bend) > NORMAL_SLACK * length(gradient);
    entered = entered || side * here < 0.0;
    agrees = agrees || onCrease || dot(normalize(gradient), normal) > cos(NORMAL_SLACK);
    p -= side * normalize(gradient) * max(LEAST_STEP * near, roundingAt(p));
  }
  return !entered ? GHOST : agrees ? RIGHT : BAD_NORMAL;
}

// Gives how far the march has come, and the verdict.
vec2 judge(Ray ray, ivec3 pixel) {
  vec2 state = texelFetch(progress, pixel, 0).xy;
  if (state.y != UNDECIDED) return state;
  float t = state.x, claimed = texelFetch(claimedDepths, pixel, 0).x;
  float side = map(ray.origin) < 0.0 ? -1.0 : 1.0;
  float end = claimed < NOTHING ? claimed - DEPTH_SLACK * (ray.near + ray.spread * claimed) : FAR;
  for (int i = min(iFrame, 0); i < STEPS_PER_DRAW && t < end; i++) {
    vec3 p = ray.origin + ray.direction * t;
    float d = side * map(p);
    if (d < -roundingAt(p)) return vec2(t, HOLE);
    t += max(STEP_SHARE * d, max(LEAST_STEP * (ray.near + ray.spread * t), roundingAt(p)));
  }
  if (t < end) return vec2(t, UNDECIDED);
  if (claimed >= NOTHING) return vec2(t, RIGHT);
  vec3 normal;
  for (int i = 0; i < 3; i++) normal[i] = texelFetch(claimedNormals, ivec3(pixel.xy, i), 0).x;
  return vec2(t, verdictOnHit(ray.origin + ray.direction * claimed, normal, (ray.near + ray.spread * claimed), side));
}
