#include "shader/glsl/march.glsl"
#include "shader/glsl/segment.glsl"

#if SUBSETS
// Marches one shape of the table inside its own box, and shortens the segment to what is left to search.
void meetInstance(Query query, int i, inout Segment segment, inout vec4 found) {
  query.subset.isInstance = true;
  query.subset.row = instanceRow(i);
  vec2 span = throughBox(segment, query.subset.row.box[0], query.subset.row.box[1]);
  if (span.x > span.y) return;
  found = march(query, span, found);
  if (query.kind == CROSSING && found.x < segment.end) {
    segment.end = found.x;
    found.y = float(i);
  }
  if (query.kind == SHADOW && found.x <= 0.05) segment.end = -1.0;
}
#endif
