#include "compiler/plan/nearest_copies.hpp"

#include "compiler/analysis/boxes.hpp"
#include "compiler/scene/rotation.hpp"

#include <numbers>

namespace sdfc {
namespace {

/// A point in the repeat's space, and in that of its nearest copy.
struct Sample {
  Vec3 outer, inner;
};

/// Copies differ most at the walls between them, so half of the points are moved there.
Sample inGrid(Values values, Vec3 centre, Vec3 p, Dice& dice) {
  Sample sample{p, p};
  for (int i = 0; i < values.shape.dimensions; ++i) {
    const double spacing = values.vector(0)[i], last = std::max(std::floor(values.vector(1)[i]), 1.0) - 1;
    if (spacing == 0 || last == 0) continue;
    const double first = last < infinity ? -last / 2 * spacing : 0;
    const double place = dice() < 0.5 ? centre[i] + std::copysign(0.499, dice() - 0.5) * spacing : p[i];
    const double along = place + spacing * std::round(dice() * std::min(last, 4.0));
    const double nearest = std::round((along - centre[i]) / spacing);
    sample.outer[i] = first + along;
    sample.inner[i] = along - spacing * (last < infinity ? std::clamp(nearest, 0.0, last) : nearest);
  }
  return sample;
}

Sample inRing(Values values, double middle, Vec3 p, Dice& dice) {
  const Vec3 axis = radialAxis(values.shape.dimensions);
  const double sector = 2 * std::numbers::pi / std::max(std::floor(values.number(0)), 1.0);
  const double angle = std::atan2(axis.z == 1 ? p.y : -p.z, p.x) - middle;
  const double wanted = dice() < 0.5 ? std::copysign(0.499, angle) * sector : std::remainder(angle, sector);
  p = turned(turnAbout(axis, wanted - angle), p);
  return {p, p};
}

} // namespace

bool NearestCopies::decide(ShapeId repeat, Vec3 centre) {
  if (const auto found = known.find(repeat); found != known.end()) return found->second;
  const Shape& shape = scene.graph[repeat];
  const std::uint32_t read = fieldReads(scene.graph, repeat);
  if ((read | fieldReads(scene.graph, shape.child())) & (reads::anyCell | reads::column)) return false;

  constexpr double fewestSamples = 200, mostSamples = 600;
  const double each = 2 * work.of(repeat), samples = std::min(mostSamples, budget / 2 / each);
  if (samples < fewestSamples) return known[repeat] = false;
  budget -= samples * each;
  const std::vector<Instant> instants = manyInstants(scene, read);
  const int share = static_cast<int>(samples / std::sqrt(static_cast<double>(instants.size())));
  return known[repeat] = std::ranges::all_of(
             instants, [&](const Instant& instant) { return agreeAt(instant, repeat, centre, share); });
}

bool NearestCopies::agreeAt(const Instant& instant, ShapeId repeat, Vec3 centre, int samples) {
  FieldEvaluator cpu(scene, instant);
  const Shape& shape = scene.graph[repeat];
  const Values values{cpu, shape};
  const Box solid = [&] {
    const ExprRanges::CellScope cells(bounds.ranges, shape);
    return bounds.of(shape.child());
  }();
  const double size = finiteSize(solid);
  if (!(size > 0)) return false;
  for (int i = 0; i < samples; ++i) {
    Vec3 p = dice.within(finitePart(solid, 4 * size).grown(4 * size * std::pow(dice(), 5)));
    if (shape.dimensions == 2) p.z = 0;
    const Sample sample =
        shape.is(ops::repeat) ? inGrid(values, centre, p, dice) : inRing(values, centre.x, p, dice);
    const double whole = cpu.field(repeat, sample.outer), nearest = cpu.field(shape.child(), sample.inner);
    if (!(nearest <= whole + 1e-6 * (size + std::abs(whole)))) return false;
  }
  return true;
}

} // namespace sdfc
