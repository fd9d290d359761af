#pragma once

#include "compiler/analysis/bounds.hpp"

namespace sdfc {

/// The least and the greatest size of the features of a paint that repeats, in this frame and this copy.
struct PatternSize {
  ExprId finest, coarsest;
};

/// Set if the paint repeats across its shape, so that it would shimmer where a pixel holds several periods.
std::optional<PatternSize> patternOf(Graph& graph, Bounds& bounds, const Shape& material, double sceneSize);

/// Whether a formula may have a sharp edge, as through `step` or `floor`.
bool jumpsWithPoint(const Graph& graph, ExprId formula);

} // namespace sdfc
