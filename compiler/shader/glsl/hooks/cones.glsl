// The side of a tile in pixels, and how far its cone got in this frame.
const int TILE = 4;
float clearAhead(ivec2 tile) { return 0.0; }
