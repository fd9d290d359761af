// A solid that stands for part of a shape that shines. `lean` says how much brighter it is from the end of each axis.
const int ELLIPSOID = 0, CYLINDER = 1, BOX = 2;
struct AreaLight { vec3 centre, size, radiance, lean; mat3 axes; int solid; bool endsLuminaire; };

AreaLight areaLight(vec3 centre, vec3 size, vec3 x, vec3 y, vec3 radiance, vec3 lean, float solid, bool endsLuminaire) {
  return AreaLight(centre, size + 1e-9, max(radiance, 0.0), lean, mat3(x, y, cross(x, y)), int(solid), endsLuminaire);
}
