#include "shader/glsl/query.glsl"

float map(vec3 p) { return NOTHING; }
float extra(vec3 p) { return NOTHING; }

// The field as far as the query needs it, and the limit on the step where it is steep.
float field(Query query, vec3 p) { return NOTHING; }
float steepField(Query query, vec3 p, out float limit) { return limit = NOTHING; }

// How far a ray from here can go and still meet something.
float rayEnd(vec3 origin) { return FAR; }

// Narrows the query's subset, and returns the stretch of the ray that needs marching.
vec2 cull(inout Query query) { return vec2(0.0, query.end); }

// These lower `found` by the planes, and by the shapes in the table.
vec4 meetPlanes(Query query, vec4 found) { return found; }
vec4 meetInstances(Query query, vec4 found) { return found; }
