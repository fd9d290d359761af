// A regular solid, folded onto half of one edge: x runs along the edge, z through its middle, y towards a face.
float sdFacet(vec3 p, vec2 normal, float middle, float halfEdge) {
  vec2 q = vec2(p.y, p.z - middle);
  return q.y * normal.x <= q.x * normal.y ? dot(q, normal) : length(vec3(max(p.x - halfEdge, 0.0), q));
}

// Sorting the heights along the four corners is the fold.
float sdTetrahedron(vec3 p, float radius) {
  float r = max(radius, 0.0), back = -p.y / 3.0 - 0.471404520791032 * p.z, across = 0.816496580927726 * abs(p.x);
  float front = 0.942809041582063 * p.z - p.y / 3.0;
  vec2 high = vec2(max(p.y, front), back + across), low = vec2(min(p.y, front), back - across);
  float a = max(high.x, high.y), m = min(high.x, high.y), n = max(low.x, low.y), d = min(low.x, low.y);
  vec3 q = vec3(vec2(a - max(m, n), min(m, n) - d) * 0.612372435695795, (a + max(m, n)) * 0.866025403784439);
  return sdFacet(q, vec2(0.816496580927726, 0.577350269189626), 0.577350269189626 * r, 0.816496580927726 * r);
}

float sdOctahedron(vec3 p, float radius) {
  vec3 q = abs(p);
  float a = max(q.x, max(q.y, q.z)), c = min(q.x, min(q.y, q.z)), b = q.x + q.y + q.z - a - c;
  float s = 0.707106781186548, r = s * max(radius, 0.0);
  return sdFacet(vec3(s * (a - b), c, s * (a + b)), vec2(0.577350269189626, 0.816496580927726), r, r);
}

// Reflects p into one of the 120 cells of icosahedral symmetry.
vec3 foldIcosahedral(vec3 p) {
  vec3 n = vec3(-0.5, -0.809016994374947, 0.309016994374947);
  p = abs(p);
  for (int i = 0; i < 3; i++) p = abs(p - 2.0 * min(dot(p, n), 0.0) * n);
  return p;
}

float sdDodecahedron(vec3 p, float radius) {
  vec3 q = foldIcosahedral(p);
  float r = max(radius, 0.0);
  return sdFacet(q.yxz, vec2(0.525731112119134, 0.85065080835204), 0.934172358962716 * r, 0.35682208977309 * r);
}

float sdIcosahedron(vec3 p, float radius) {
  vec3 q = foldIcosahedral(p);
  float r = max(radius, 0.0);
  return sdFacet(q, vec2(0.35682208977309, 0.934172358962716), 0.85065080835204 * r, 0.525731112119134 * r);
}
