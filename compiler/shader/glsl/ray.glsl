#include "shader/glsl/sampling.glsl"
#include "shader/glsl/hooks/settings.glsl"
#include "shader/glsl/hooks/subset.glsl"

// A point of a ray that is within near + spread * t of a surface is on it.
struct Ray { vec3 origin, direction; float start, near, spread; };

// The way that the camera looks.
vec3 viewDirection = vec3(0.0, 0.0, -1.0);

// What `trace` can be asked.
const int CROSSING = 0, SHADOW = 1, NORMAL = 2, OCCLUSION = 3;

// Of the tetrahedron that a normal is read from.
const mat4x3 CORNERS = mat4x3(1, 1, 1, -1, 1, -1, -1, -1, 1, 1, -1, -1);
