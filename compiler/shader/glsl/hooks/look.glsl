#include "shader/glsl/footprint.glsl"
#include "shader/glsl/hit.glsl"

// n is the normal of what is lit, or zero in the air.
Light lightAt(int i, vec3 p, vec3 n) { return sun(p, vec3(1.0), 0.1); }
Light sunOrLamp(int i, vec3 p) { return sun(p, vec3(1.0), 0.1); }
vec3 background(vec3 ray) { return ray; }
vec3 ambient(vec3 n) { return n; }

// Of a panorama: what its suns leave of it, blurred over an angle; the turn to its own directions and back; and its tree.
vec3 blurredSky(vec3 ray, float blur) { return ray; }
vec3 intoPanorama(vec3 ray) { return ray; }
vec3 fromPanorama(vec3 ray) { return ray; }
uint skyNode(int i) { return 0u; }

// How much of an endless scene has given way to the background at this distance, and how much of a surface there.
float fadeAt(float t) { return 0.0; }
float fadeOfHit(Ray ray, float t) { return 0.0; }

const bool FADES_OUT = false;
const int MOST_FORKS = 1, SKY_SAMPLES = 8, SKY_SPOTS = 1;

// The fog's colour and density, the share of light that passes through t of it, and the background behind it.
vec3 fogColor(vec3 ray) { return FOG_COLOR; }
float fogAt(vec3 p) { return FOG_DENSITY; }
float clarity(Ray ray, float t) { return 1.0; }
vec3 sky(Ray ray) { return background(ray.direction); }

// Gives the light that a ray gathers up to t, and lowers the weight of what lies beyond.
vec3 throughAir(Ray ray, float t, inout vec3 weight, bool isFromEye) { return vec3(0.0); }

// It has only the fields that the switches let lighting read.
struct Material { vec3 color, emission, normal; float roughness, unlit, shadowOnly, metallic, mirror, specular, ior, transmission, subsurface, blur; };

Material materialAt(Hit hit, Ray ray) {
  Material m;
  return m;
}
