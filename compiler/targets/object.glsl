#include "shader/glsl/examine.glsl"
#include "targets/hooks/object.glsl"

// What a ray met, `t` along it, for the host to light. Colours are linear, and `exposure` is what occlusion leaves of the ambient light.
struct Contact { float t; vec3 normal, color, emission; float roughness, metallic, exposure; };

// A pixel is `width + spread * t` wide, and `direction` has length 1.
Ray pixelRay(vec3 origin, vec3 direction, float most, float width, float spread) {
#if ANIMATED
  animate();
#endif
  FAR = most, viewDirection = direction;
  return Ray(origin, direction, 0.0, 1e-5 * SIZE + 0.08 * width, max(0.08 * spread, 3e-7));
}

// The first hit. Its `t` is -1 if the ray goes `most`.
Contact meet(vec3 origin, vec3 direction, float most, float width, float spread) {
  Ray ray = pixelRay(origin, direction, most, width, spread);
  Hit hit = examine(ray);
  if (hit.t == NOTHING || hit.t > most) return Contact(-1.0, -direction, vec3(0.0), vec3(0.0), 1.0, 0.0, 1.0);
  Material m = materialAt(hit, ray);
  // A black metal adds nothing to what is unlit.
  Contact contact = Contact(m.shadowOnly > 0.5 ? -1.0 : hit.t, hit.normal, m.color * (1.0 - m.unlit), m.color * m.unlit, m.roughness, m.unlit, hit.exposure);
#if BUMPS
  contact.normal = m.normal;
#endif
#if FINISHES
  contact.color = mix(contact.color, vec3(1.0), m.mirror * (1.0 - m.metallic));
  contact.metallic = max(contact.metallic, max(m.metallic, m.mirror)), contact.emission += m.emission;
#endif
  return contact;
}

// For a shadow map: the far side of the first solid that a ray meets, as back faces would give it, or -1.
float farSide(vec3 origin, vec3 direction, float most, float width, float spread) {
  // A shadow map's texels are large, so a hit must be nearer to the surface.
  Ray ray = pixelRay(origin, direction, most, 0.2 * width, 0.2 * spread);
  float part, t = castRay(ray, part);
  if (t == NOTHING || t > most) return -1.0;
  float pixel = max(width + spread * t, 10.0 * toleranceAt(ray, t));
  t += pixel;
  float inside = t;
  // Any depth inside the solid is right, so the steps may run out.
  for (int i = ZERO; i < 32 && t < most; i++) {
    float d = map(origin + direction * t);
    if (d > 0.1 * pixel) break;
    inside = t;
    t += max(-d, pixel);
  }
  return inside;
}
