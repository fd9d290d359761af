// Each outline gets its own copy of the file beside this folder, with its name in place of `outline`.
const vec2 outlineCorner = vec2(0.0);
const float outlineUnit = 1.0;
const int outlineFirstLeaf = 2;
uvec4 outlineWord(int i) { return uvec4(0u); }
