#include "shader/glsl/picture/develop.glsl"
#include "shader/glsl/hooks/radiance.glsl"

#if UNDEVELOPED
vec3 render(Ray ray, out float t) { return finite(radiance(ray, t)); }
#else
vec3 render(Ray ray, out float t) { return develop(radiance(ray, t)); }
#endif
