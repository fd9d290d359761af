#pragma once

#include "compiler/plan/plan.hpp"

namespace sdfc {

/// The correction for a shape, if it needs one. Warns where no slope can be proven.
std::optional<StepBound> boundSteps(const Scene& scene, Bounds& bounds, Slopes& slopes, ShapeId id,
                                    const Look& look, std::vector<Problem>& warnings);

} // namespace sdfc
