#include "compiler/mesh/export/lost_parts.hpp"

#include <algorithm>
#include <optional>

namespace sdfc {
namespace {

/// In cells, as are all lengths here.
constexpr double hair = 1e-3, thickEnough = 1.5;

/// A sample this far inside belongs to a thick part.
constexpr float thickDepth = 0.6F;

bool hasSampleWithin(const Samples& samples, Int3 point, int reach, float depth, float sign) {
  const Lattice around{Int3(2 * reach + 1)};
  for (std::size_t i = 0; i < around.count(); ++i)
    if (const Int3 at = point + around.pointAt(i) - reach;
        minOf(at) >= 0 && sign * samples.valueAt(at) < -depth)
      return true;
  return false;
}

/// Follows the field from a point of the lattice into the solid nearby, and out again.
struct ThinProbe {
  const Samples& samples;
  FieldEvaluator& evaluator;
  ShapeId shape;
  /// -1 to look for gaps, which are the thin parts of the air.
  float sign;

  double fieldAt(Vec3 place) const {
    return sign * evaluator.field(shape, samples.position(place)) / samples.cell;
  }

  Vec3 gradientAt(Vec3 place, double field) const {
    Vec3 gradient;
    for (int axis = 0; axis < 3; ++axis)
      gradient[axis] = (fieldAt(place + Vec3(stepAlong(axis)) * (hair / 10)) - field) / (hair / 10);
    return gradient;
  }

  /// Whether the solid grows thicker a little to one side, as it does where a cut grazes it.
  bool swellsBeside(Vec3 middle, Vec3 outward, double thickness) const {
    constexpr double aside = 2, step = 0.05;
    const Vec3 u = glm::normalize(
                   glm::cross(outward, std::abs(outward.x) < 0.7 ? Vec3(1, 0, 0) : Vec3(0, 1, 0))),
               v = glm::cross(outward, u);
    std::vector<Vec3> line;
    for (const Vec3 way : {u, v, -u, -v, u + v, u - v, v - u, -u - v}) {
      line.clear();
      for (int i = -24; i <= 24; ++i)
        line.push_back(samples.position(middle + aside * glm::normalize(way) + i * step * outward));
      const auto inside = std::ranges::count_if(evaluator.fields(shape, line),
                                                [&](double field) { return sign * field < 0; });
      const double growth = step * static_cast<double>(inside - 1) - thickness;
      // A gap that opens all at once has only reached its mouth.
      if (growth > step && (sign > 0 || growth < 0.5)) return true;
    }
    return false;
  }

  /// `valleys` has a bit for each axis along which the field dips at the point.
  std::optional<LostPart> from(Int3 point, int valleys) const {
    Vec3 entry = point, outward(0);
    double field = fieldAt(entry);
    for (int round = 0; round < 4 && field >= 0; ++round) {
      const Vec3 gradient = gradientAt(entry, field), size = glm::abs(gradient);
      const int axis = size.x == maxOf(size) ? 0 : size.y == maxOf(size) ? 1 : 2;
      if (round == 0 && (valleys >> axis & 1) == 0) return std::nullopt;
      outward = glm::normalize(gradient);
      entry -= outward * (field / glm::length(gradient) + hair);
      if (!(glm::distance(entry, Vec3(point)) < 1)) return std::nullopt;
      field = fieldAt(entry);
    }
    if (!(field < 0)) return std::nullopt;

    double in = 0, out = thickEnough / 4;
    for (; fieldAt(entry - outward * out) < 0; out += thickEnough / 4) {
      if (out >= thickEnough) return std::nullopt;
      in = out;
    }
    for (int round = 0; round < 8; ++round) {
      const double middle = (in + out) / 2;
      (fieldAt(entry - outward * middle) < 0 ? in : out) = middle;
    }
    const Vec3 exit = entry - outward * out;
    // The two sides of a thin part are about parallel. Where faces are flush, there is only a film of
    // rounding.
    if (!(glm::dot(glm::normalize(gradientAt(exit, fieldAt(exit))), outward) < -0.99) || in < 4 * hair)
      return std::nullopt;
    // What is thicker than a cell slips through only if it is a rod, and then none of it is sampled.
    if (out > 1 && hasSampleWithin(samples, point, 1, 0, sign)) return std::nullopt;
    const Vec3 centre = (entry + exit) / 2.0;
    if (hasSampleWithin(samples, point, 7, thickDepth, sign) && swellsBeside(centre, outward, out))
      return std::nullopt;
    return LostPart{samples.position(centre), out * samples.cell, sign < 0};
  }
};

int valleysAt(const Samples& samples, const Samples::Block& block, Int3 at, float value, float sign) {
  int valleys = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const float before = sign * samples.valueAt(block, at - stepAlong(axis));
    if (before < value) continue;
    const float after = sign * samples.valueAt(block, at + stepAlong(axis));
    if (after >= value && before + after > 2.6F * value) valleys |= 1 << axis;
  }
  return valleys;
}

} // namespace

std::vector<LostPart> lostParts(Samples& samples) {
  std::vector<std::vector<LostPart>> found(samples.blocks.size());
  samples.forEachBlock("looking for thin parts", [&](std::size_t index, FieldEvaluator& evaluator) {
    const Samples::Block& block = samples.blocks[index];
    constexpr std::size_t enoughInABlock = 4;
    for (std::size_t i = 0; i < block.values.size() && found[index].size() < enoughInABlock; ++i) {
      const float value = std::abs(block.values[i]), sign = block.values[i] < 0 ? -1 : 1;
      if (std::isinf(value)) continue;
      const Int3 at = Lattice{Int3(Samples::side)}.pointAt(i);
      if (minOf(block.first + at) == 0) continue;
      const int valleys = valleysAt(samples, block, at, value, sign);
      if (valleys == 0 || (sign > 0 && hasSampleWithin(samples, block.first + at, 2, thickDepth, sign)))
        continue;
      const ThinProbe probe{samples, evaluator, block.shape, sign};
      if (const auto lost = probe.from(block.first + at, valleys)) found[index].push_back(*lost);
    }
    if (found[index].size() == 1) found[index][0].isSpeck = true;
  });
  std::vector<LostPart> all;
  for (const std::vector<LostPart>& part : found) all.insert(all.end(), part.begin(), part.end());
  std::ranges::stable_sort(all, {}, &LostPart::thickness);
  return all;
}

} // namespace sdfc
