#include "compiler/mesh/export/crossings.hpp"

#include <numeric>

namespace sdfc {
namespace {

/// In cells.
constexpr double tolerance = 2e-4, gradientStep = 1e-4;
constexpr int mostRounds = 24;

/// A root between two places with opposite signs, found by false position with the Illinois halving.
struct Bracket {
  std::array<double, 2> place{0, 1}, value{};
  int lastMoved = -1;

  double guess() const {
    const double share = value[0] / (value[0] - value[1]);
    return glm::mix(place[0], place[1],
                    std::isfinite(value[0] - value[1]) && std::isfinite(share) ? share : 0.5);
  }

  void narrow(double at, double found) {
    const int moved = (found < 0) == (value[0] < 0) ? 0 : 1;
    if (moved == lastMoved) value.at(1 - moved) /= 2;
    place.at(moved) = at;
    value.at(moved) = found;
    lastMoved = moved;
  }
};

} // namespace

std::vector<Crossing> crossingsOf(const Samples& samples, const Samples::Block& block,
                                  FieldEvaluator& evaluator) {
  const Lattice local{Int3(Samples::side)};
  std::vector<Crossing> crossings;
  std::vector<Bracket> brackets;
  for (std::size_t i = 0; i < local.count(); ++i) {
    const Int3 at = local.pointAt(i);
    for (std::uint8_t axis = 0; axis < 3; ++axis) {
      const float from = block.values[i], to = samples.valueAt(block, at + stepAlong(axis));
      if ((from < 0) == (to < 0)) continue;
      crossings.push_back({block.first + at, axis, from < 0});
      brackets.push_back({.value = {from, to}});
    }
  }

  std::vector<double> residues(crossings.size());
  std::vector<std::size_t> open(crossings.size());
  std::iota(open.begin(), open.end(), 0);
  std::vector<Vec3> points;
  for (int round = 0; round < mostRounds && !open.empty(); ++round) {
    points.clear();
    for (const std::size_t i : open) {
      crossings[i].along = static_cast<float>(brackets[i].guess());
      points.push_back(samples.position(crossings[i].place()));
    }
    const std::vector<double> fields = evaluator.fields(block.shape, points);
    for (std::size_t n = 0; n < open.size(); ++n)
      brackets[open[n]].narrow(crossings[open[n]].along, residues[open[n]] = fields[n] / samples.cell);
    std::erase_if(open, [&](std::size_t i) {
      return std::abs(residues[i]) < tolerance || brackets[i].place[1] - brackets[i].place[0] < tolerance;
    });
  }

  points.clear();
  for (const Crossing& crossing : crossings)
    for (int axis = 0; axis < 3; ++axis)
      points.push_back(samples.position(crossing.place() + Vec3(stepAlong(axis)) * gradientStep));
  const std::vector<double> nearby = evaluator.fields(block.shape, points);
  for (std::size_t i = 0; i < crossings.size(); ++i) {
    const Vec3 normal = glm::normalize(
        Vec3(nearby[3 * i], nearby[3 * i + 1], nearby[3 * i + 2]) / samples.cell - residues[i]);
    const bool isUsable = std::isfinite(normal.x + normal.y + normal.z);
    crossings[i].normal =
        isUsable ? normal : Vec3(stepAlong(crossings[i].axis) * (crossings[i].startsInside ? 1 : -1));
  }
  return crossings;
}

} // namespace sdfc
