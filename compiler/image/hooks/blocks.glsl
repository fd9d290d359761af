const ivec2 bitmapFullSize = ivec2(8), bitmapBlock = ivec2(4);
const int bitmapBits = 4, bitmapStarts[2] = int[](0, 4);
uvec4 bitmapWord(int i) { return uvec4(0u); }

// A word's colour on the curve that spaces them evenly, and a colour from that.
vec4 bitmapEnd(uint word) { return vec4(0.0); }
vec4 bitmapColor(vec4 even) { return even; }
