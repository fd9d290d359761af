#if UNROLLS
#define ZERO 0 // Loops start here. If the scene grows slow to compile, make it min(iFrame, 0).
#else
#define ZERO min(iFrame, 0) // Loops start here, so that drivers do not unroll them.
#endif
const float NOTHING = 1e20; // the distance where there is no surface
