// The colours of an SVG file. Each layer has a row of words: its box, where its tree starts, its first leaf, and its colour. With bit
// 15 set, it has the row of its gradient in place of a colour. A row with no tree is a box round as many rows as its last word says.
#include "outline/edge.glsl"
#include "shader/glsl/layers.glsl"
#include "svg/hooks/drawing.glsl"

vec4 outlineBytes(uint word) { return vec4(uvec4(word) >> uvec4(0, 8, 16, 24) & 255u) / 255.0; }

// Two rows take p to the gradient's own space, and end with its focus. Each stop has its offset, its colour, their count, and flags.
vec4 outlineInk(vec2 p, int row) {
  vec4 x = uintBitsToFloat(outlineWord(row)), y = uintBitsToFloat(outlineWord(row + 1));
  uvec4 first = outlineWord(row + 2);
  vec2 focus = vec2(x.w, y.w), q = vec2(dot(x.xy, p) + x.z, dot(y.xy, p) + y.z) - focus;
  float lean = dot(q, focus), room = 1.0 - dot(focus, focus), from = uintBitsToFloat(first.x);
  float t = (first.w & 1u) == 1u ? (sqrt(lean * lean + room * dot(q, q)) + lean) / room : q.x;
  if (first.w > 1u) t = first.w < 4u ? fract(t) : 1.0 - abs(mod(t, 2.0) - 1.0);
  vec4 color = outlineBytes(first.y);
  for (int i = 1; i < int(first.z); i++) {
    uvec4 stop = outlineWord(row + 2 + i);
    color = mix(color, outlineBytes(stop.y), clamp((t - from) / max(uintBitsToFloat(stop.x) - from, 1e-6), 0.0, 1.0));
    from = uintBitsToFloat(stop.x);
  }
  return color;
}

// For a pixel with these sides.
vec4 outline(vec2 p, vec2 along, vec2 across) {
  p = (p - outlineCorner) / outlineUnit;
  float width = max(0.5 * (length(along) + length(across)) / outlineUnit, 200.0), d = 1e9, reach = 4.0 * width;
  vec4 color = vec4(0.0);
  for (int i = ZERO; i < outlineRows; i++) {
    uvec4 layer = outlineWord(i);
    vec2 gap = max(max(vec2(layer.xy >> 16) * 32.0 - p, p - vec2(layer.xy & 65535u) * 32.0), 0.0);
    if (length(gap) > min(max(d, 0.0), reach) + 2.0 * width) {
      if (layer.z == 0u) i += int(layer.w);
    } else if (layer.z > 0u) {
      float own = outlineEdge(p, int(layer.z >> 16), int(layer.z & 32767u));
      vec4 ink = outlineBytes(layer.w);
#if GRADIENTS
      if ((layer.z & 32768u) > 0u) ink = outlineInk(p, int(layer.w));
#endif
      color = layered(color, vec4(fromSrgb(ink.rgb), ink.a), vec2(d, own), width);
      d = min(d, own);
    }
    // With no layer in reach, it looks again, and farther.
    if (i == outlineRows - 1 && d > reach) {
      reach = d < 1e9 ? d + width : 16.0 * reach;
      d = 1e9;
      color = vec4(0.0);
      i = reach < 1e9 ? -1 : i;
    }
  }
  return color;
}

vec4 outlineLevel(vec2 p, int level) { return outline(p, vec2(0.0), vec2(0.0)); }
