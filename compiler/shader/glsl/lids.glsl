#include "shader/glsl/steep.glsl"
#include "shader/glsl/hooks/scene.glsl"

// Where a cut takes a face away, the field still falls towards that face and rises beyond it: a lid.
// A lid has no inside. `Trail` is what a march remembers to tell one from a surface.
struct Trail { float t, d, slope, arrival, clearance, judgedTo; bool isLid; };

// Less than this is rounding.
float skinAt(vec3 p, float t) { return SKIN + 2.4e-7 * (t - leastOf(-abs(p))); }

// The stride for a ray that has arrived: to just inside a surface, or through a lid.
float creep(inout Trail trail, float t, float d, float near, float skin) {
  float slope = trail.arrival < NOTHING ? (d - trail.d) / max(t - trail.t, 1e-30) : -1.0;
  trail = Trail(t, d, slope, min(trail.arrival, max(t + d - near, 0.0)), 1.0, 0.0, false);
  return slope < 0.0 ? min((max(d, 0.0) + 2.0 * skin) / -slope, 4.0 * (near + skin)) : near + skin;
}

// Looks at the face nearest to p, and twice behind it. At a lid the field rises at once, and is never below zero.
void judge(inout Trail trail, Query query, vec3 p, float d, float skin) {
  float stencil = 0.02 * abs(d) + 4.0 * skin, past = 0.25 * abs(d) + 20.0 * skin, bend = 0.0;
  vec3 corner = vec3(1.0), gradient = vec3(0.0, 1e-9, 0.0);
  vec2 behind = vec2(0.0);
  for (int i = ZERO; i < 6; i++) {
    float depth = d / max(length(gradient), 0.3) + past * float(i - 3);
    float value = field(query, p + (i < 4 ? corner * stencil : -normalize(gradient) * depth));
    float rise = i < 4 ? (value - d) / (4.0 * stencil) : 0.0;
    gradient += corner * rise;
    bend += rise;
    behind = vec2(behind.y, value);
    corner = vec3(-corner.y, corner.x, -corner.z);
  }
  bool isSmooth = abs(bend) < 0.1 || d > 0.0 && bend < 0.0; // On a crease, the gradient means nothing.
  float atFace = min(behind.x, 2.0 * behind.x - behind.y), doubt = 0.004 * past + 2.0 * skin;
  trail.judgedTo = isSmooth ? trail.t + 3.0 * d : 0.0;
  trail.isLid = !isSmooth || atFace > -doubt && behind.y > min(behind.x, 0.5 * d) - doubt;
}

// The field for shading, which wants at least `needed`. At a lid, the light stays as it was.
float withoutLids(inout Trail trail, Query query, vec3 p, float t, float d, float needed) {
  float slope = (d - trail.d) / max(t - trail.t, 1e-30), skin = skinAt(p, t);
  bool isSameFace = trail.isLid ? abs(abs(slope) - abs(trail.slope)) < 0.1 : slope > trail.slope - 0.1;
  trail = Trail(t, d, slope, NOTHING, trail.clearance, isSameFace ? trail.judgedTo : 0.0, trail.isLid);
  bool matters = d < 0.97 * needed && d > -skin;
  if (matters && t >= trail.judgedTo) judge(trail, query, p, d, skin);
  if (matters && trail.isLid) return max(d, trail.clearance * needed);
  trail.clearance = query.kind == OCCLUSION ? d / needed : 1.0;
  return d;
}
