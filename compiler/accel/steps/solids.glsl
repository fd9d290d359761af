#include "shader/glsl/hooks/scene.glsl"

// Where a ray meets a solid that it is within from `enters` to `leaves`. One that starts just inside may get away.
float firstWithin(Ray ray, float enters, float leaves) { return enters <= leaves && (enters > 0.0 || leaves > ray.start) ? max(enters, 0.0) : NOTHING; }

float ballCrossing(Ray ray, vec3 centre, float radius) {
  float along = dot(centre - ray.origin, ray.direction), reach = radius + ray.near;
  vec3 aside = centre - ray.origin - along * ray.direction;
  float spare = reach * abs(reach) - dot(aside, aside), chord = spare < 0.0 ? -1.0 : sqrt(max(spare, 0.0));
  return firstWithin(ray, along - chord, along + chord);
}

float boxCrossing(Ray ray, vec3 centre, vec3 size) {
  vec3 perUnit = 1.0 / nonzero(ray.direction), middle = (centre - ray.origin) * perUnit, reach = (size + ray.near) * abs(perUnit);
  return firstWithin(ray, mostOf(middle - reach), leastOf(middle + reach));
}

float turnedBoxCrossing(Ray ray, vec3 centre, vec3 size, mat3 axes) {
  ray.origin = (ray.origin - centre) * axes, ray.direction *= axes;
  return boxCrossing(ray, vec3(0.0), size);
}
