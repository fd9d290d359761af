// A fillet's field is k less the distance to the centre of a ball of radius k that touches two operands. Among their
// tangent planes, that centre has a closed form. A plane is its normal, and its field at the point that is asked about.
// Flush faces end the fillet: a ball rests on them, and nothing may be nearer its centre than they are.
struct Fillet { vec4 blend, nearest, second; vec3 offset, foot, along, centre; float k, side, sharp, gap, room, field, flush; };
struct FilletOperand { vec4 taps, plane; };

vec3 unitOf(vec3 v) { return v / max(length(v), 1e-30); }
vec4 noPlane() { return vec4(0.0, 0.0, 0.0, 1e30); }

// The tangent plane of the fillet between two planes, whose normals count as no farther apart than `leastCosine`.
vec4 filletPlanes(vec4 a, vec4 b, float k, float leastCosine) {
  float cosine = max(dot(a.xyz, b.xyz), leastCosine), u = k - a.w, v = k - b.w, x = u - cosine * v, y = v - cosine * u;
  if (x <= 0.0 || y <= 0.0 || cosine > 0.9999) return a.w < b.w ? a : b;
  return vec4(unitOf(x * a.xyz + y * b.xyz), k - sqrt((x * u + y * v) / (1.0 - cosine * cosine)));
}

// `side` is 1 where the air is outside the operands, and -1 where it is inside them.
Fillet startFillet(float k, float side) {
  Fillet f;
  f.blend = f.nearest = f.second = noPlane();
  f.offset = f.foot = f.along = f.centre = vec3(0.0);
  f.k = k, f.side = side, f.sharp = f.gap = f.room = f.field = 1e30, f.flush = -1e30;
  return f;
}

// A round is four taps for a gradient, and one for a ball on that plane. The gradients are at the point, on each side
// along the seam, and at the centre. Closer taps would make them noisy in single precision.
vec3 filletTap(Fillet f, int tap) { return f.offset + 0.005 * f.k * vec3(tap % 5 == 1, tap % 5 == 2, tap % 5 == 3); }

// `d` is the operand's field at this tap.
void addToFillet(inout Fillet f, inout FilletOperand own, int tap, float d) {
  vec4 taps = own.taps = vec4(own.taps.y, own.taps.z, own.taps.w, d), first = own.plane;
  if (tap == 0) f.gap = min(f.gap, f.sharp + d), f.sharp = min(f.sharp, d);
  if (tap % 5 == 4) f.room = min(f.room, d);
  if (tap % 5 != 3) return;
  vec4 plane = taps.x > 8.0 * f.k ? noPlane() : vec4(unitOf(vec3(taps.y, taps.z, taps.w) - taps.x), taps.x);
  f.second = plane.w < f.nearest.w ? f.nearest : plane.w < f.second.w ? plane : f.second;
  f.nearest = plane.w < f.nearest.w ? plane : f.nearest;
  // The plane at the centre is the better one where the operand curves away. In a hollow, it may be another face's.
  float curved = clamp((plane.w - first.w - dot(first.xyz, f.offset)) / (0.002 * f.k), 0.0, 1.0);
  plane.w -= dot(plane.xyz, f.offset);
  if (tap == 3 || tap == 18) own.plane = tap == 3 ? plane : mix(first, plane, curved);
  // An acute edge would be cut so deeply that the solid's other faces matter, and a plane tells nothing of those.
  f.blend = filletPlanes(f.blend, own.plane, f.k, f.side > 0.0 ? -0.9999 : 0.0);
}

// Moves on to the next tap, unless the sharp field is known to hold.
bool endsFillet(inout Fillet f, int tap) {
  vec4 blend = f.blend, nearest = f.nearest, second = f.second;
  if (tap == 3) {
    f.field = blend.w;
    f.centre = blend.xyz * min(f.k - blend.w, 1.5 * f.k);
    // Where the seam ends, a step along it from just under the nearest surface comes out over the flush face.
    f.foot = -(nearest.w + 0.01 * f.k) * nearest.xyz;
    float chord = length(nearest.w * nearest.xyz - second.w * second.xyz);
    f.along = max(0.25 * chord, 0.05 * f.k) * unitOf(cross(nearest.xyz, second.xyz));
  }
  if (tap % 5 == 3) f.room = nearest.w - dot(nearest.xyz, f.offset) + f.k, f.offset = f.k * nearest.xyz;
  if (tap % 5 == 4) {
    f.flush = max(f.flush, f.room - f.k);
    f.offset = tap == 4 ? f.foot + f.along : tap == 9 ? f.foot - f.along : f.centre;
    f.blend = f.nearest = f.second = noPlane();
  }
  if (tap == 18) f.field = max(f.field, blend.w);
  return tap == 0 ? !(f.gap < 2.0 * f.k && f.sharp > -3.0 * f.k) : tap > 2 && max(f.field, f.flush) >= f.sharp;
}

float filletField(Fillet f) {
  if (max(f.field, f.flush) >= min(f.sharp, 1e30)) return f.sharp;
  // Beside a flat end, the ball's field would overstate, since the ball sinks into that end.
  float rolled = f.field - (f.sharp - f.field) * 12.0 * max(f.flush, 0.0) / f.k;
  // Tangent planes tell less of a surface that is farther away, so out in the air it claims less.
  float air = max(f.side * rolled, 0.0), depth = f.sharp - rolled;
  rolled *= 1.0 - 0.3 * air / (air + 0.02 * f.k) * depth / (depth + 0.01 * air);
  // Deep inside, it goes over to the sharp field.
  return min(f.sharp, max(max(rolled, f.flush), 0.5 * f.sharp - 1.5 * f.k));
}
