// Each outline gets its own copy of the files beside this folder, with its name in place of `outline`.
const vec2 outlineCorner = vec2(0.0);
const float outlineUnit = 1.0;
const int outlineFirstLeaf = 2;
uvec4 outlineWord(int i) { return uvec4(0u); }

// Of a line: its whole length on the grid, and its cap, which is 0 for butt, 1 for round and 2 for square.
const float outlineLength = 1.0;
const int outlineCap = 1;
