#include "shader/glsl/hooks/scene.glsl"
#include "shader/glsl/segment.glsl"
#include "accel/repeats/hooks/cell_walk.glsl"

// A ray along each axis of the grid, in cells, and mirrored so that it heads up. Copy n covers n + low to n + high.
struct Course { vec3 way, start, rate, low, high, least, most; };

Course courseOf(Segment s, float margin) {
  vec3 way = sign(nonzero(s.direction)), a = way * (COPY_LOW - margin), b = way * (COPY_HIGH + margin);
  return Course(way, way * s.origin / GRID_SPACING, abs(nonzero(s.direction)) / GRID_SPACING, min(a, b) / GRID_SPACING,
                max(a, b) / GRID_SPACING, min(way * GRID_FIRST, way * GRID_LAST), max(way * GRID_FIRST, way * GRID_LAST));
}

vec3 firstCopy(Course c, float t) { return max(ceil(c.start + c.rate * t - c.high), c.least); }
vec3 lastCopy(Course c, float t) { return min(floor(c.start + c.rate * t - c.low), c.most); }

// The part of a span that is level with copy n along an axis.
vec2 beside(Course c, int axis, float n, vec2 span) {
  vec2 own = (n + vec2(c.low[axis], c.high[axis]) - c.start[axis]) / c.rate[axis];
  return vec2(max(span.x, own.x), min(span.y, own.y));
}

// Marches one copy inside its own box, and shortens the segment to what is left to search.
void meetCopy(int kind, Ray ray, float width, Subset subset, vec3 cell, inout Segment segment, inout float end, inout float part,
              inout float lit, inout vec4 samples) {
  vec3 place = cell * GRID_SPACING;
  vec2 span = throughCopy(segment, cell, place);
  if (span.x > span.y) return;
  ray.origin -= place, subset.cell = cell;
  marchPart(kind, ray, span, width, subset, end, lit, samples);
  if (kind == CROSSING && end < segment.end) segment.end = end, part = 0.0;
  if (kind == SHADOW && lit <= 0.05) segment.end = -1.0;
}

// Walks the cells of the grid from near to far.
void meetCells(int kind, Ray ray, float width, Subset subset, inout float end, inout float part, inout float lit, inout vec4 samples) {
  ray.origin -= GRID_ORIGIN;
  Segment segment = segmentOf(kind, ray, end, width, COPY_GROWTH);
  if (!CULLING) segment = segmentAlong(segment.origin, segment.direction, segment.end, segment.margin + mostOf(COPY_HIGH - COPY_LOW), segment.flare);
  vec2 span = throughBox(segment, GRID_LOW, GRID_HIGH);
  if (span.x > span.y) return;
  Course c = courseOf(segment, marginUpTo(segment, span.y));
  vec3 n = vec3(0.0);
  for (n.x = firstCopy(c, span.x).x; n.x <= lastCopy(c, min(span.y, segment.end)).x && segment.end >= 0.0; n.x++) {
    vec2 slab = beside(c, 0, n.x, span);
    for (n.z = firstCopy(c, slab.x).z; n.z <= lastCopy(c, min(slab.y, segment.end)).z; n.z++) {
#if STOREYS
      vec2 row = beside(c, 2, n.z, slab);
      for (n.y = firstCopy(c, row.x).y; n.y <= lastCopy(c, min(row.y, segment.end)).y; n.y++)
#endif
      meetCopy(kind, ray, width, subset, c.way * n, segment, end, part, lit, samples);
      if (n.z >= lastCopy(c, min(slab.y, segment.end)).z) break; // This spares a software renderer an idle last round.
    }
  }
}
