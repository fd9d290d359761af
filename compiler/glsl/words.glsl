// Word i % 4. For a live index into a vector, browsers on Windows would call a function with a switch in it.
uint wordOf(uvec4 words, int i) {
  uvec2 pair = (i & 2) == 0 ? words.xy : words.zw;
  return (i & 1) == 0 ? pair.x : pair.y;
}
