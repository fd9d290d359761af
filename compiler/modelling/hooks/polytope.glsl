// Each hull gets its own copy of polytope.glsl, with its name in place of `polytope`.
const vec3 polytopeCorner = vec3(0.0), polytopeUnit = vec3(1.0), polytopeCentre = vec3(1.0);
const float polytopeDepth = 1.0;
const int polytopeFirstLeaf = 4;
uvec4 polytopeWord(int i) { return uvec4(0u); }
