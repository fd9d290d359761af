// The seam: all that lighting and views can ask of a scene. `trace` answers.
#include "shader/glsl/basics.glsl"
#include "shader/glsl/hooks/settings.glsl"
#include "shader/glsl/hooks/subset.glsl"

struct Ray { vec3 origin, direction; float start, near, spread; }; // within near + spread * t of a surface is on it
const int CROSSING = 0, SHADOW = 1, NORMAL = 2, OCCLUSION = 3;
#if SUBSETS
struct Query { int kind; Ray ray; float end, width; Subset subset; };
#if LAYERS

// Shadows and occlusion are of opaque shapes alone.
Query ask(int kind, Ray ray, float end, float width) {
  Query query = Query(kind, ray, end, width, allShapes());
  if (kind == SHADOW || kind == OCCLUSION) query.subset.medium = ALL_LAYERS;
  return query;
}

#else
Query ask(int kind, Ray ray, float end, float width) { return Query(kind, ray, end, width, allShapes()); }
#endif
#else
struct Query { int kind; Ray ray; float end, width; };
Query ask(int kind, Ray ray, float end, float width) { return Query(kind, ray, end, width); }
#endif
float tolerance(Ray ray, float t) { return ray.near + ray.spread * t; }
float penumbraWidth(Query query, float t) { return query.width * min(t, PENUMBRA_REACH); }
const mat4x3 CORNERS = mat4x3(1, 1, 1, -1, 1, -1, -1, -1, 1, 1, -1, -1); // of the tetrahedron that a NORMAL samples
