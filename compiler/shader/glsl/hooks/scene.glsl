#include "shader/glsl/query.glsl"

float map(vec3 p) { return NOTHING; }
float extra(vec3 p) { return NOTHING; }

// The field as far as the query needs it, and the limit on the step where it is steep.
float field(Query query, vec3 p) { return NOTHING; }
float steepField(Query query, vec3 p, out float limit) { return limit = NOTHING; }

// How far a ray from here can go and still meet something.
float rayEnd(vec3 origin) { return FAR; }

// Answers a query, and leaves its subset narrowed to the shapes that it came near. A CROSSING's y names the part that was hit.
vec4 trace(inout Query query) { return vec4(NOTHING); }
