#include "shader/glsl/march.glsl"
#include "shader/glsl/segment.glsl"
#include "accel/repeats/hooks/cell_walk.glsl"

// A ray along each axis of the grid, in cells, and mirrored so that it heads up. Copy n covers n + low to n + high.
struct Course { vec3 way, start, rate, low, high, least, most; };

Course courseOf(Segment s) {
  vec3 way = sign(s.perUnit), a = way * (COPY_LOW - s.margin), b = way * (COPY_HIGH + s.margin);
  return Course(way, way * s.origin / GRID_SPACING, abs(1.0 / s.perUnit) / GRID_SPACING, min(a, b) / GRID_SPACING,
                max(a, b) / GRID_SPACING, min(way * GRID_FIRST, way * GRID_LAST), max(way * GRID_FIRST, way * GRID_LAST));
}

vec3 firstCopy(Course c, float t) { return max(ceil(c.start + c.rate * t - c.high), c.least); }
vec3 lastCopy(Course c, float t) { return min(floor(c.start + c.rate * t - c.low), c.most); }

// The part of a span that is level with copy n along an axis.
vec2 beside(Course c, int axis, float n, vec2 span) {
  vec2 own = (n + vec2(c.low[axis], c.high[axis]) - c.start[axis]) / c.rate[axis];
  return vec2(max(span.x, own.x), min(span.y, own.y));
}

#if SUBSETS
// Marches one copy inside its own box, and shortens the segment to what is left to search.
void meetCopy(Query query, vec3 cell, inout Segment segment, inout vec4 found) {
  vec3 place = cell * GRID_SPACING;
  vec2 span = throughCopy(segment, cell, place);
  if (span.x > span.y) return;
  query.ray.origin -= place, query.subset.isCopy = true, query.subset.cell = cell;
  found = march(query, span, found);
  if (query.kind == CROSSING && found.x < segment.end) segment.end = found.x, found.y = 0.0;
  if (query.kind == SHADOW && found.x <= 0.05) segment.end = -1.0;
}

// Walks the cells of the grid from near to far.
vec4 meetCells(Query query, vec4 found) {
  query.ray.origin -= GRID_ORIGIN;
  Segment segment = segmentOf(query, COPY_GROWTH);
  Course c = courseOf(segment);
  vec2 span = throughBox(segment, GRID_LOW, GRID_HIGH);
  if (span.x > span.y) return found;
  vec3 n = vec3(0.0);
  for (n.x = firstCopy(c, span.x).x; n.x <= lastCopy(c, min(span.y, segment.end)).x && segment.end >= 0.0; n.x++) {
    vec2 slab = beside(c, 0, n.x, span);
    for (n.z = firstCopy(c, slab.x).z; n.z <= lastCopy(c, min(slab.y, segment.end)).z; n.z++) {
#if STOREYS
      vec2 row = beside(c, 2, n.z, slab);
      for (n.y = firstCopy(c, row.x).y; n.y <= lastCopy(c, min(row.y, segment.end)).y; n.y++)
#endif
      meetCopy(query, c.way * n, segment, found);
    }
  }
  return found;
}
#endif
