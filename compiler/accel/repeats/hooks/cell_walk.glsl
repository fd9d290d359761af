#include "shader/glsl/segment.glsl"

// An axis with one copy has 0 as its first and last. The boxes are around one copy in its cell, and around all.
const vec3 GRID_ORIGIN = vec3(0), GRID_SPACING = vec3(1), GRID_FIRST = vec3(0), GRID_LAST = vec3(9);
const vec3 COPY_LOW = vec3(0), COPY_HIGH = vec3(1), GRID_LOW = vec3(0), GRID_HIGH = vec3(10);
const float COPY_GROWTH = 1.0;

// Moves `place` from the middle of a cell to its copy, if the segment crosses that copy's box.
vec2 throughCopy(Segment segment, vec3 cell, inout vec3 place) { return vec2(0.0); }
