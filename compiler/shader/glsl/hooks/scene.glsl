#include "shader/glsl/ray.glsl"

float map(vec3 p) { return NOTHING; }
float extra(vec3 p) { return NOTHING; }

// The field of a subset, and the limit on the step where it is steep.
float field(vec3 p, Subset subset) { return NOTHING; }
float steepField(vec3 p, Subset subset, out float limit) { return limit = NOTHING; }

// `march`, through the one copy or row that the subset names.
void marchPart(int kind, Ray ray, vec2 span, float width, Subset subset, inout float end, inout float lit, inout vec4 samples) {}

// How far a ray from here can go and still meet something.
float rayEnd(vec3 origin) { return FAR; }

// The seam: all that lighting and views can ask of a scene, along a ray up to `most`. It narrows the subset to the shapes that
// the ray came near.
// CROSSING sets `end` to the first hit or NOTHING, and `part` to what was hit. `width` is the share of its tolerance that a cone fills.
// SHADOW sets `lit`, for a light of that width.
// NORMAL sets `samples` to the field at the CORNERS, `width` from the origin, and OCCLUSION to that at four points from `start` to `most`.
// Those that are no nearer to a shape than to the origin may be left at NOTHING.
void trace(int kind, Ray ray, float most, float width, inout Subset subset, out float end, out float part, out float lit, out vec4 samples) {}
