#include "shader/glsl/hooks/scene.glsl"
#include "shader/glsl/segment.glsl"

// Marches one shape of the table inside its own box, and shortens the segment to what is left to search.
void meetInstance(int kind, Ray ray, float width, Subset subset, int i, inout Segment segment, inout float end, inout float part,
                  inout float lit, inout vec4 samples) {
  mat2x3 box = instanceRow(i).box; // A driver reads only as much of the row as this takes.
  vec2 span = CULLING ? throughBox(segment, box[0], box[1]) : vec2(0.0, segment.end);
  if (span.x > span.y) return;
  subset.row = instanceRow(i);
  marchPart(kind, ray, span, width, subset, end, lit, samples);
  if (kind == CROSSING && end < segment.end) segment.end = end, part = float(i);
  if (kind == SHADOW && lit <= 0.05) segment.end = -1.0;
}
