#pragma once
// The nearest point of a whole surface.

#include "compiler/query/descent.hpp"

namespace sdfc {

/// How steep a field can be where it is within `level` of zero.
struct Steepness {
  double slope = 1, level = infinity;

  /// No surface is nearer than this to a point that has that value.
  double clearance(double value) const { return std::min(std::abs(value), level) / slope; }
};

/// Whether it is the nearest, given that nothing is within `least`.
bool isProved(const FieldFrom& field, const Foot& foot, double least);

/// Looks through `region` for what is nearer than both `found` and `most`, and puts the nearest in `found`.
/// Cells are dropped where the slope proves them empty, and a descent starts from each of those that remain
/// with a radius of 15% of the distance, or of the shape's size. Far parts of an endless shape count as
/// larger.
void searchNearer(const FieldFrom& field, Steepness steepness, const Box& region, bool isEndless,
                  double least, double most, std::optional<Foot>& found);

} // namespace sdfc
