#pragma once

#include "compiler/plan/plan.hpp"
#include "compiler/shader/site.hpp"

namespace sdfc {

/// The level up to which the present step needs a field.
Term neededLevel(const Need& need);

/// The least that a field can be at a point outside its envelope's box. Inside, it is below the envelope's
/// level.
Term leastWithin(const Envelope& envelope, const Term& point, int dimensions);

/// What `exact` writes if the step needs it, and else the envelope's value at `point`.
Term fenced(const Fence& fence, const Term& point, int dimensions, const Site& site,
            const std::function<Term()>& exact);

} // namespace sdfc
