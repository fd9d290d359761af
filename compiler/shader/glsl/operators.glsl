#include "primitives/glsl/blends.glsl"
#include "primitives/glsl/noise.glsl"

vec3 rotateX(vec3 p, float a) { return vec3(p.x, cos(a) * p.y - sin(a) * p.z, sin(a) * p.y + cos(a) * p.z); }

vec3 rotateY(vec3 p, float a) { return vec3(cos(a) * p.x + sin(a) * p.z, p.y, cos(a) * p.z - sin(a) * p.x); }

vec3 rotateZ(vec3 p, float a) { return vec3(cos(a) * p.x - sin(a) * p.y, sin(a) * p.x + cos(a) * p.y, p.z); }

// By an angle's cosine and sine.
vec3 turnX(vec3 p, vec2 a) { return vec3(p.x, a.x * p.y - a.y * p.z, a.y * p.y + a.x * p.z); }

// By an angle's cosine and sine.
vec3 turnY(vec3 p, vec2 a) { return vec3(a.x * p.x + a.y * p.z, p.y, a.x * p.z - a.y * p.x); }

// By an angle's cosine and sine.
vec3 turnZ(vec3 p, vec2 a) { return vec3(a.x * p.x - a.y * p.y, a.y * p.x + a.x * p.y, p.z); }

vec3 rotateAbout(vec3 p, vec3 axis, float a) { return mix(dot(axis, p) * axis, p, cos(a)) + sin(a) * cross(axis, p); }

// Undoes the rotation of a quaternion of any length.
vec3 unrotate(vec3 p, vec4 q) { return p + 2.0 / dot(q, q) * cross(q.xyz, cross(q.xyz, p) - q.w * p); }

// Mirrors v if p is behind the plane.
vec3 mirrorBehind(vec3 v, vec3 p, vec3 normal) { return dot(p, normal) < 0.0 ? reflect(v, normal) : v; }

vec3 foldBehind(vec3 p, vec3 normal) { return p - 2.0 * min(dot(p, normal), 0.0) * normal; }

float extrude(float d, float z, float halfHeight, float rounding) {
  vec2 beyond = vec2(d, abs(z) - halfHeight) + rounding;
  return min(max(beyond.x, beyond.y), 0.0) + length(max(beyond, 0.0)) - rounding;
}

float bevelled(float d, float z, float halfHeight, float chamfer) {
  return max(extrude(d, z, halfHeight, 0.0), (d + abs(z) - halfHeight + chamfer) * 0.70710678);
}

// For a point that lies `gap` beyond the one where the field was read.
float withGap(float d, float gap) { return gap > 0.0 ? length(vec2(d, gap)) : d; }

float mitre(float d, vec3 p, vec3 back, float backOffset, vec3 front, float frontOffset) {
  vec2 past = vec2(dot(p, back) - backOffset, dot(p, front) - frontOffset);
  vec2 raised = max(d + 2.0 * vec2(length(back.xy), length(front.xy)) * past, past + min(d, 0.0));
  return max(d, max(raised.x, raised.y));
}

// From 0 to 1, and the same whenever the seeds are.
float randomOf(float seed) { return hashToUnit(hashSeed(0u, seed)); }
float randomOfPair(float a, float b) { return hashToUnit(hashSeed(hashSeed(0u, a), b)); }

float morph(float a, float b, float t) { return t <= 0.0 ? a : t >= 1.0 ? b : mix(a, b, t); }

float smaxQuadratic(float a, float b, float k) { return -sminQuadratic(-a, -b, k); }
float smaxChamfer(float a, float b, float k) { return -sminChamfer(-a, -b, k); }
float smaxCubic(float a, float b, float k) { return -sminCubic(-a, -b, k); }
float smaxQuartic(float a, float b, float k) { return -sminQuartic(-a, -b, k); }
float smaxFillet(float a, float b, float k) { return -sminFillet(-a, -b, k); }
float smaxExp(float a, float b, float k) { return -sminExp(-a, -b, k); }
float smaxRoot(float a, float b, float k) { return -sminRoot(-a, -b, k); }
float smaxStairs(float a, float b, float k, float steps) { return -sminStairs(-a, -b, k, steps); }
