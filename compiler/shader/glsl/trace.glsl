#include "shader/glsl/cells.glsl"

#if INSTANCES
// A CROSSING's y names the shape of the table that was hit, and its z that shape's leaf of the tree.
#endif
#if SUBSETS
// It leaves the query's subset narrowed to the shapes that it came near.
vec4 trace(inout Query query) {
#else
vec4 trace(Query query) {
#endif
  float end = query.end = min(query.end, rayEnd(query.ray.origin));
  vec4 found = vec4(query.kind == SHADOW ? 1.0 : NOTHING);
#if SUBSETS
#if INSIDE
#if LAYERS
  if (query.kind == CROSSING && query.subset.medium == 0 && map(query.ray.origin) < -query.ray.near) {
#else
  if (query.kind == CROSSING && map(query.ray.origin) < -query.ray.near) {
#endif
    query.subset.isInside = true;
    return march(query, vec2(0.0, end), found);
  }
#endif
#endif
#if PLANES
#if CONES
  if (query.kind != CROSSING || query.width == 0.0) found = meetPlanes(query, found); // Cones pass them by.
#else
  found = meetPlanes(query, found);
#endif
  if (query.kind == CROSSING) query.end = min(end, found.x);
#endif
#if CULLS
#if SUBSETS
  vec2 span = cull(query);
#if GLASS
  if (query.kind == CROSSING && query.subset.medium > 0) span = vec2(0.0, query.end); // The way out is just beyond the box.
#endif
  found = march(query, extra(query.ray.origin) < NOTHING ? vec2(0.0, query.end) : span, found);
#else
  found = march(query, extra(query.ray.origin) < NOTHING ? vec2(0.0, query.end) : cull(query), found);
#endif
#else
  found = march(query, vec2(0.0, query.end), found);
#endif
#if SUBSETS
#if CELLS
  if (query.kind == CROSSING) query.end = min(end, found.x);
  if (query.kind != SHADOW || found.x > 0.05) found = meetCells(query, found);
#endif
#endif
#if INSTANCES
  if (query.kind == CROSSING) query.end = min(end, found.x);
  found = meetInstances(query, found);
#endif
  return query.kind == CROSSING && found.x >= end ? vec4(NOTHING) : found;
}
