// The volumes at a point, or along one step of a ray.
#include "shader/glsl/light/optics.glsl"

// The live picture steps through them by `stride`, lights them `at` that far along the step, and the nearest is `gap` away.
// `scale` is the stride of the body that is there, or zero if that has no size.
// For the path tracer, their density is at most `bound` for `gap` ahead.
struct Volume { float density, anisotropy, scale, gap, stride, at, bound; vec3 color, emission; };
Volume clearAir() { return Volume(0.0, 0.0, 0.0, NOTHING, NOTHING, 0.0, 0.0, vec3(0.0), vec3(0.0)); }

void thicken(inout Volume volume, float density, vec3 color, vec3 emission, float anisotropy, float scale) {
  if (!(density > 0.0)) return;
  volume.density += density;
  float share = density / volume.density;
  volume.color = mix(volume.color, clamp(color, 0.0, 1.0), share);
  volume.emission = mix(volume.emission, max(emission, 0.0), share);
  volume.anisotropy = mix(volume.anisotropy, clamp(anisotropy, -0.99, 0.99), share);
  volume.scale = mix(volume.scale, scale, share);
}

// The step for a body of this size, which is zero if it has none.
float strideFor(float diagonal, float thickness) {
  if (diagonal == 0.0) diagonal = thickness = NOTHING;
  float view = distance(CAMERA_POSITION, CAMERA_TARGET);
  diagonal = min(diagonal, 7.0 * view);
  return max(max(min(diagonal / 56.0, thickness / 12.0), diagonal / 160.0), 1e-5 * view);
}

// The part of a step that lies in a shape, however thin. Each end is sphere traced four times, and then follows the secant.
struct Chord { float from, to, gap, last; int probes; };
const int CHORD_PROBES = 10;
Chord wholeStep(float width) { return Chord(0.0, width, 0.0, 0.0, 0); }
float nextProbe(Chord chord) { return chord.probes < 5 ? chord.from : chord.to; }

// Takes the distance at that probe, and says whether it is settled.
bool narrow(inout Chord chord, float d) {
  bool isNearEnd = chord.probes < 5, hasArrived = d <= 1e-4 * (chord.to - chord.from);
  float move = hasArrived || chord.probes % 5 < 4 ? max(d, 0.0) : d / max(1.0 - d / chord.last, 0.02);
  if (chord.probes == 0) chord.gap = d;
  if (isNearEnd) chord.from += move;
  else chord.to -= move;
  chord.last = d, chord.probes = !hasArrived ? chord.probes + 1 : isNearEnd ? 5 : CHORD_PROBES;
  return chord.probes == CHORD_PROBES || chord.to - chord.from <= max(-d, 0.0);
}

// Takes note of a shape, and gives the share of the step that lies in it.
float cover(inout Volume volume, Chord chord, float stride, float width) {
  volume.gap = min(volume.gap, chord.gap);
  volume.stride = min(volume.stride, max(stride, 0.25 * (chord.gap - width)));
  return (chord.to - chord.from) / width;
}

// A box's bound on the density counts from a few of its mean free paths away, and until then limits the step.
float boundOfCore(inout Volume volume, vec3 p, vec3 low, vec3 high, float density) {
  float gap = length(max(max(low - p, p - high), 0.0));
  if (gap * density < 2.0) return density;
  volume.gap = min(volume.gap, gap);
  return 0.0;
}

// The same for a shape that is d away. It says whether the point is inside.
bool approach(inout Volume volume, float d, float stride, float densest) {
  if (d < stride && d * densest < 4.0) volume.bound += max(densest, 0.0);
  else volume.gap = min(volume.gap, d);
  return d < 0.0;
}
