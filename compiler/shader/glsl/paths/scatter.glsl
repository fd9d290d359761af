// How light scatters at one vertex of a path.
#include "shader/glsl/paths/emitters.glsl"
#include "shader/glsl/paths/sampler.glsl"

const int OPAQUE = 0, CLEAR = 1, SCATTERS = 2, MOTE = 3; // No path goes on from a mote.

// `side` is the true normal, or zero in the air. `facet` was drawn from the GGX normals that the eye sees.
// `alpha` is their spread, or in the air the anisotropy. `gloss` is a metal's colour, or negative for a coat's strength.
struct Vertex { int kind; vec3 p, side, n, eye, facet, gloss, matte; float alpha, eta; };

Vertex matteVertex(vec3 p, vec3 side) { return Vertex(OPAQUE, p, side, side, side, side, vec3(-1e-9), vec3(1.0), 0.0, 1.0); }
Vertex volumeVertex(vec3 p, vec3 way, float g) { return Vertex(SCATTERS, p, vec3(0.0), way, -way, way, vec3(0.0), vec3(1.0), g, 1.0); }

// Smith's share of the facets that are not hidden.
float unmasked(float cosine, float alpha) {
  return cosine > 0.0 ? 2.0 * cosine / (cosine + sqrt(alpha * alpha + (1.0 - alpha * alpha) * cosine * cosine)) : 0.0;
}

// The density of visible facets, over the cosine between the facet and the eye.
float facetDensity(Vertex v, vec3 facet) {
  vec3 aside = cross(v.n, facet);
  float up = dot(v.n, facet), peak = dot(aside, aside) / v.alpha + v.alpha * up * up, cosine = max(dot(v.n, v.eye), 1e-4);
  return up > 0.0 ? unmasked(cosine, v.alpha) / (3.14159265 * peak * peak * cosine) : 0.0;
}

// By a spherical cap (Dupuy and Benyoub).
vec3 visibleFacet(vec3 n, vec3 eye, float alpha, vec2 chance) {
  vec3 stretched = normalize(mix(n * dot(n, eye), eye, alpha));
  vec3 halfway = withinCap(n, 1.0 + dot(n, stretched), chance) + stretched;
  return normalize(mix(n * (dot(n, halfway) + 1e-6), halfway, alpha));
}

vec3 glossAt(Vertex v, float cosine) {
  cosine = clamp(cosine, 0.0, 1.0);
  return v.gloss.x < 0.0 ? vec3(min(-v.gloss.x * fresnel(cosine, v.eta), 1.0)) : mix(v.gloss, vec3(1.0), pow(max(1.0 - cosine, 1e-6), 5.0));
}

vec3 facetWeight(Vertex v) { return glossAt(v, dot(v.eye, v.facet)) * unmasked(dot(v.n, reflect(-v.eye, v.facet)), v.alpha); }
bool isSharp(Vertex v) { return v.alpha < 0.004; }

vec3 shadingNormal(Hit hit, Material m) {
#if BUMPS
  return m.normal;
#else
  return hit.normal;
#endif
}

// The denoiser is guided by what such a surface shows, too.
bool showsImage(Material m) {
  float share = max(m.metallic, m.mirror);
#if GLASS
  share = max(share, m.transmission);
#endif
  return share > 0.7 && m.blur < 0.15;
}

// The colour that it takes out of a surface's light.
vec3 albedoOf(Material m) { return mix(m.color, vec3(1.0), m.mirror); }

// Takes the material as one of its parts, by chance: a mirror, a metal, glass or a coat over a matte colour.
// What the facet does not reflect goes to the matte part, so that white loses no light.
Vertex surfaceVertex(Hit hit, Material m, vec3 way, float chance, float leastRoughness) {
  Vertex v = matteVertex(hit.p, hit.normal);
  v.eye = -way, v.eta = 1.0 / max(m.ior, 0.01);
  v.n = shadingNormal(hit, m);
  v.n = normalize(v.n + max(0.01 - dot(v.n, v.eye), 0.0) * v.eye);
  vec3 color = clamp(m.color, 0.0, 1.0);
  float mirror = mirrorShare(m.mirror, dot(v.n, v.eye));
  float metal = mix(mirror, 1.0, m.metallic), rough = clamp(chance < mirror ? m.blur : m.roughness, leastRoughness, 1.0);
#if GLASS
  if (chance >= metal && chance < mix(metal, 1.0, m.transmission)) v.kind = CLEAR;
#endif
  v.alpha = rough * rough;
  v.facet = visibleFacet(v.n, v.eye, v.alpha, nextPair());
  v.gloss = chance < mirror ? vec3(1.0) : chance < metal ? color : vec3(-max(m.specular, 1e-9));
  v.matte = chance < metal ? v.gloss * (glossAt(v, dot(v.eye, v.facet)) - facetWeight(v)) : color * (1.0 - facetWeight(v));
  return v;
}

// The density of the glossy part's rays in this direction, and the weight that each has.
float glossDensity(Vertex v, vec3 way, out vec3 weight) {
  bool isThrough = dot(way, v.side) < 0.0;
  vec3 facet = normalize((isThrough ? v.eta : 1.0) * v.eye + way + 1e-9 * v.n);
  if (dot(facet, v.n) < 0.0) facet = -facet;
  float toEye = dot(v.eye, facet), toLight = dot(way, facet), density = facetDensity(v, facet);
  weight = v.kind == CLEAR ? vec3(1.0) : glossAt(v, toEye) * unmasked(dot(v.n, way), v.alpha);
  if (v.kind != CLEAR) return isThrough ? 0.0 : 0.25 * density;
  float share = fresnel(max(toEye, 0.0), v.eta), bend = v.eta * toEye + toLight;
  return !isThrough ? 0.25 * share * density : toEye > 0.0 && toLight < 0.0 ? (share - 1.0) * density * toEye * toLight / max(bend * bend, 1e-9) : 0.0;
}

float matteDensity(Vertex v, vec3 way) {
  if (v.kind >= SCATTERS) return phase(v.alpha, dot(v.n, way)) / 12.566371;
  return v.kind == OPAQUE && dot(way, v.side) > 0.0 ? max(dot(v.n, way), 0.0) / 3.14159265 : 0.0;
}

// The weight of a ray that was aimed at a light with this density. Each part shares it with its own rays.
vec3 lightWeight(Vertex v, vec3 way, float density) {
  vec3 weight = vec3(0.0);
  float matte = matteDensity(v, way), glossy = v.kind >= SCATTERS || isSharp(v) ? 0.0 : glossDensity(v, way, weight);
  if (v.kind == MOTE) return v.matte * matte / density;
  return (v.matte * matte * shareOf(density, matte) + weight * glossy * shareOf(density, glossy)) / density;
}

// Draws the way on, and gives its weight. Its density is NOTHING if no ray at a light could have stood for it.
vec3 scatter(Vertex v, float pick, vec2 chance, out vec3 way, out float density, out bool isMatte) {
  vec3 glossy = v.kind == SCATTERS ? vec3(0.0) : facetWeight(v), unused;
  float share = v.kind == CLEAR ? 1.0 : brightness(glossy) / max(brightness(glossy + v.matte), 1e-30), sense = 1.0;
  isMatte = pick >= share;
  if (v.kind == SCATTERS) {
    float g = v.alpha, root = (1.0 - g * g) / (1.0 - g + 2.0 * g * chance.x);
    way = withinCap(v.n, abs(g) < 0.01 ? 2.0 * chance.x : clamp(1.0 - (1.0 + g * g - root * root) / (2.0 * g), 0.0, 2.0), vec2(1.0, chance.y));
  } else if (isMatte) {
    way = about(v.n, vec3(sqrt(chance.x) * onCircle(chance.y), sqrt(1.0 - chance.x)));
  } else if (v.kind == CLEAR && pick >= fresnel(max(dot(v.eye, v.facet), 0.0), v.eta)) {
    way = refract(-v.eye, v.facet, v.eta), sense = -1.0;
  } else {
    way = reflect(-v.eye, v.facet);
  }
  density = isMatte ? matteDensity(v, way) : isSharp(v) ? NOTHING : glossDensity(v, way, unused);
  if (sense * dot(way, v.side) < 0.0) way = reflect(way, v.side), density = NOTHING;
  return v.kind == CLEAR ? vec3(1.0) : isMatte ? v.matte / (1.0 - share) : glossy / share;
}
