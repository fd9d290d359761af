#pragma once
// A constant rotation, as the turns about axes that someone would have written.

#include "compiler/glsl/term.hpp"

#include <functional>

namespace sdfc {

/// Undoes the rotation of a unit quaternion.
Term unturned(const Term& vector, Vec4 turn, const std::function<Term(double angle)>& spelled);

} // namespace sdfc
