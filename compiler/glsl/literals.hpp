#pragma once
// Constants as people write them: angles in degrees, and colours with their hex.

#include "compiler/glsl/term.hpp"

namespace sdfc {

/// If the angle is a short number of degrees, which it hardly ever is by chance.
std::optional<double> degreesOf(double radians);

/// To four decimals, with the nearest hex beside it. One that is too bright for that is a multiple of such.
Term colorTerm(Vec3 linear);

/// As an angle or a colour, if its value shows that it was written as one.
Term constantTerm(const Numbers& numbers);

} // namespace sdfc
