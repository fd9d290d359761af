#include "accel/hierarchy/hooks/columns.glsl"
#include "shader/glsl/buffers.glsl"
#include "shader/glsl/segment.glsl"

// Square columns cover the shapes as the sun sees them. A larger canvas has room for narrower ones.
struct Columns { mat2x3 axes; vec3 centre, counts; float side; };

Columns allColumns() {
  mat2x3 axes = mat2x3(about(COLUMN_WAY, vec3(1.0, 0.0, 0.0)), about(COLUMN_WAY, vec3(0.0, 1.0, 0.0)));
  vec2 size = (COLUMNS_HIGH - COLUMNS_LOW) * mat2x3(abs(axes[0]), abs(axes[1]));
  float room = float(columnListRoom()), rim = (size.x + size.y) / room;
  float side = max(2.0 * rim + sqrt(size.x * size.y / room), 0.125 * COLUMN_MARGIN);
  return Columns(axes, 0.5 * (COLUMNS_LOW + COLUMNS_HIGH), vec3(ceil(size / side), 1.0), side);
}

// The rows that come near a column. The count is -1 where there is no such list.
struct Column { ivec4 entries; int count; };

Segment columnSegment(int i) {
  Columns grid = allColumns();
  vec3 middle = grid.centre + grid.axes * ((placeIn(grid.counts, i) + 0.5 - 0.5 * grid.counts).xy * grid.side);
  float far = distance(COLUMNS_LOW, COLUMNS_HIGH), end = float(i) < grid.counts.x * grid.counts.y ? 2.0 * far : -1.0;
  return segmentAlong(middle - far * COLUMN_WAY, COLUMN_WAY, end, COLUMN_MARGIN + 0.72 * grid.side + 1e-5 * far, 0.0);
}

Column emptyColumn() { return Column(ivec4(0), 0); }

// A texel holds the count plus one, and then the rows. It holds 0 if they are too many.
const int LONGEST_COLUMN = 4 * (30 / COLUMN_BITS) - 1;

void addToColumn(inout Column column, int row) {
  int at = min(++column.count, LONGEST_COLUMN);
  column.entries |= (row << COLUMN_BITS * (at >> 2)) * ivec4(equal(ivec4(at & 3), ivec4(0, 1, 2, 3)));
  if (row >> COLUMN_BITS > 0) column.count = LONGEST_COLUMN + 1;
}

vec4 columnTexel(Column column) { return texelOf(column.count > LONGEST_COLUMN ? ivec4(0) : column.entries + ivec4(column.count + 1, 0, 0, 0)); }

int nextInColumn(inout Column column) {
  int entry = column.entries.x & (1 << COLUMN_BITS) - 1;
  column.entries = ivec4(column.entries.yzw, column.entries.x >> COLUMN_BITS);
  return entry;
}

// There is a list for a segment that stays in one column, and is no wider than the lists allow for.
Column columnOf(Segment s) {
  bool stays = s.end == 0.0 || distance(s.direction, COLUMN_WAY) < 2e-6;
  if (!stays || marginUpTo(s, s.end) > COLUMN_MARGIN) return Column(ivec4(0), -1);
  Columns grid = allColumns();
  vec2 place = floor((s.origin - grid.centre) * grid.axes / grid.side + 0.5 * grid.counts.xy);
  if (place != clamp(place, vec2(0.0), grid.counts.xy - 1.0)) return emptyColumn();
  Column column = Column(bitsIn(columnList(wholeOf(place.x + grid.counts.x * place.y))), 0);
  column.count = nextInColumn(column) - 1;
  return column;
}
