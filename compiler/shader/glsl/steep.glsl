#include "shader/glsl/basics.glsl"
#include "shader/glsl/hooks/settings.glsl"
#include "shader/glsl/hooks/subset.glsl"

// A field d that is steeper than a distance comes with a limit on the step.
float safeStep(float d, float limit) { return limit < 0.0 ? limit : min(d, limit); }

// A slope's bound may be far too high, so only the field itself ends a march, and steps stay a share of `near`.
// A ray that has spent half of its steps trusts the field more and more, rather than stopping in mid-air.
float marchStep(float d, float limit, float near, int taken) {
  float haste = max(2.0 * float(taken) / float(STEPS) - 1.0, 0.0);
  return d < near ? safeStep(d, limit) : min(d, max(max(limit, 0.4 * near), d * haste * haste));
}

// How far a field of d can be trusted, if its slope grows with every unit that is travelled.
float stepUnder(float d, float slope, float growth) { return 2.0 * d / (slope + sqrt(slope * slope + 4.0 * growth * abs(d))); }

// The field of something that was scaled unevenly, and how it rises along each axis.
struct Probe { float d; vec3 rise; int count; };

Probe startProbe() { return Probe(0.0, vec3(1.0, 0.0, 0.0), 1); }
float probeStep(Probe probe) { return 0.02 * probe.d + 1e-5 * SIZE; }
vec3 probeOffset(Probe probe, int i) { return (vec3(equal(ivec3(i), ivec3(1, 3, 5))) - vec3(equal(ivec3(i), ivec3(2, 4, 6)))) * probeStep(probe); }

// `most` is the greatest scale over the least. It magnifies any error in the rise, so the differences are central.
void addToProbe(inout Probe probe, int i, float d, float most, Subset subset) {
  if (i == 0) probe.d = d, probe.count = most > 2.0 && d > 0.0 && d < subset.reach && subset.near > 0.0 ? 7 : 1;
  else if ((i & 1) == 1) probe.rise = vec3(probe.rise.yz, d);
  else probe.rise.z = 0.5 * (probe.rise.z - d) / probeStep(probe);
}

// The way to the nearest point before the scaling, as long as it is after. Up to a ratio of 2, the mean factor will do.
float unflattened(Probe probe, float most) {
  float own = min(sqrt(1.0 + most * most * max(1.0 - dot(probe.rise, probe.rise), 0.0)), most);
  return probe.d * mix(sqrt(min(most, 2.0)), own, probe.count > 1 ? min(2.0 * most - 4.0, 1.0) : 0.0);
}
