#pragma once

#include "compiler/plan/plan.hpp"

namespace sdfc {

/// Set if the paint repeats across its shape, so that it would shimmer where a pixel holds several periods.
std::optional<PatternSize> patternOf(Bounds& bounds, const Shape& material, double sceneSize);

} // namespace sdfc
