// Each group gets its own copy of the file beside this folder, with its name in place of `pruned`.
const vec3 prunedLowest = vec3(-1.0), prunedHighest = vec3(1.0), prunedLow = vec3(-1.0), prunedSide = vec3(0.5);
const vec3 prunedMostBlocks = vec3(4.0), prunedBlocks = vec3(4.0), prunedSplits = vec3(3.0);
const float prunedLevel = 0.1, prunedWidth = 0.05, prunedDepth = 0.05, prunedShare = 1.0;
const float prunedMostSplits = 4.0;
const int prunedRows = 100, prunedParts = 2, prunedTexels = 2, prunedBits = 10;

// A row's field: without its pose, in the pass that marks blocks, and in the later one that lists cells.
float prunedRawField(int i, vec3 p) { return 0.0; }
float prunedEarlyField(int i, vec3 p) { return 0.0; }
struct prunedRow { vec4 offset; };
prunedRow prunedRowAt(int i) { return prunedRow(vec4(0.0)); }
float prunedField(prunedRow row, vec3 p) { return 0.0; }

// What those passes wrote.
vec4 prunedMarks(int i) { return vec4(0.0); }
vec4 prunedList(int i) { return vec4(0.0); }
int prunedMarksRoom() { return 1000; }
int prunedListRoom() { return 1000; }
