// Bright light, averaged over three grids of cells. They stand one above another in their buffer.
#include "shader/glsl/basics.glsl"
#include "shader/glsl/hooks/picture.glsl"

// The side of a grid's cells in pixels, and its first row.
ivec2 gridOf(int level) {
  int side = max(int(iResolution.y / 64.0 + 0.5), 2), rows = int(iResolution.y) / side + 1;
  return level == 0 ? ivec2(side, 0) : level == 1 ? ivec2(3 * side, rows) : ivec2(9 * side, rows + rows / 3 + 1);
}

vec4 gatherBloom(ivec2 at) {
  ivec2 grid = gridOf(at.y < gridOf(1).y ? 0 : at.y < gridOf(2).y ? 1 : 2), corner = (at - ivec2(0, grid.y)) * grid.x;
  ivec2 size = min(ivec2(iResolution.xy) - corner, grid.x);
  int skip = grid.x / 96 + 1;
  vec4 sum = vec4(0.0);
  for (int y = ZERO; y < size.y && size.x > 0; y += skip)
    for (int x = ZERO; x < size.x; x += skip) {
      vec3 color = keptPicture(corner + ivec2(x, y)).rgb;
      float peak = max(mostOf(color), 1e-6);
      sum += vec4(color / peak * min(peak * smoothstep(0.5, 2.0, peak), 20.0), 1.0);
    }
  return sum / max(sum.w, 1.0);
}

// Each grid is read through a cubic B-spline, which hides its cells.
vec3 bloomAt(vec2 place) {
  vec3 sum = vec3(0.0);
  for (int i = ZERO; i < 48; i++) {
    ivec2 grid = gridOf(i / 16);
    vec2 at = place / float(grid.x) - 0.5, cell = floor(at) + vec2(i & 3, i >> 2 & 3) - 1.0, away = abs(cell - at);
    vec2 outer = max(2.0 - away, 0.0), inner = max(1.0 - away, 0.0), weight = (outer * outer * outer - 4.0 * inner * inner * inner) / 6.0;
    sum += weight.x * weight.y * bloomCell(clamp(ivec2(cell), ivec2(0), (ivec2(iResolution.xy) - 1) / grid.x) + ivec2(0, grid.y));
  }
  return sum / 3.0;
}
