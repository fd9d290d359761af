#include "shader/glsl/light/area_light.glsl"
#include "shader/glsl/light/glass.glsl"
#include "shader/glsl/light/volumes.glsl"

const vec3 GLASS_LOW = vec3(0), GLASS_HIGH = vec3(1), VOLUME_LOW = vec3(0), VOLUME_HIGH = vec3(1), HALO_LOW = vec3(0), HALO_HIGH = vec3(1);
const float HALO = 0.1, HALO_REACH = 0.1, HALO_SLOPE = 1.0;
const int AREA_LIGHTS_IN_ALL = 1, FIRST_BUNDLE = 1, OWN_SHADOWS = 1;
const bool VOLUME_IS_ENDLESS = false, KEEPS_BUNDLES = true;

// Its faces are softened over `width`.
Glass glassAt(vec3 p, float width) { return noGlass(); }
Medium mediumAtEye(Ray ray) { return OPEN_AIR; }

// For paths; and for the live picture, over a step, whose density is read `share` of the way through.
Volume volumeAt(vec3 p) { return clearAir(); }
Volume volumeAlong(vec3 p, vec3 way, float width, float share) { return clearAir(); }
float finestStride() { return 0.1; }

// The glow of the nearest shape with a halo, and its field.
vec4 emitterNear(vec3 p) { return vec4(0.0); }

// Of endless lights, it numbers those about p.
AreaLight areaLightAt(int k, vec3 p) { return areaLight(p, p, p, p, p, p, 0.0, true); }
