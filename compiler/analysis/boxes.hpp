#pragma once
// Boxes around boxes that have been moved. All of them take infinite sides.

#include "compiler/analysis/interval.hpp"

namespace sdfc {

/// Every sum of a point in one and a point in the other.
Box shiftedBox(const Box& box, const Box& offsets);
Box negatedBox(const Box& box);
Box scaledBox(const Box& box, const Range& factors);
Box turnedBox(const Box& box, const Range& quaternion);
/// Turned by every angle in `angles`.
Box sweptBox(const Box& box, const Range& axis, Interval angles);
Box reflectedBox(const Box& box, const Range& normal);
/// Its slice at z = 0.
Box flatBox(Box box);

/// The longest half-extent that is finite, or 0.
double finiteSize(const Box& box);

/// The box, with each endless side brought in to `reach` from its other side or from the origin.
Box finitePart(const Box& box, double reach);

} // namespace sdfc
