#include "shader/glsl/light/matter.glsl"

const vec3 GLASS_LOW = vec3(0), GLASS_HIGH = vec3(1), HAZE_LOW = vec3(0), HAZE_HIGH = vec3(1), HALO_LOW = vec3(0), HALO_HIGH = vec3(1);
const float HAZE_STEP = 0.1, HALO = 0.1, HALO_REACH = 0.1, HALO_SLOPE = 1.0;
const int PIECES = 1, FIRST_GLOW = 1;

// The edges of both are softened over `width`.
Glass glassAt(vec3 p, float width) { return noGlass(); }
Haze hazeAt(vec3 p, float width) { return clearAir(); }

// The emission of the nearest shape with a halo, and its field.
vec4 glowAt(vec3 p) { return vec4(0.0); }

// Light i is made of the pieces from firstPiece(i) up to firstPiece(i + 1).
Piece pieceAt(int i) { return Piece(vec3(0.0), vec3(1.0), mat3(1.0), 1.0); }
int firstPiece(int i) { return 0; }
