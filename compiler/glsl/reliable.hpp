#pragma once
// The language's maths in forms that every GPU gets right. Software renderers hide most of these faults.

#include "compiler/glsl/term.hpp"

#include <functional>

namespace sdfc {

/// An operation from `Op::Less` on. `named` must turn a term into one that is cheap to write twice.
Term reliably(Op op, std::vector<Term> args, const std::function<Term(const Term&)>& named);

/// The coordinate axis that a unit vector lies along, either way.
std::optional<int> axisAlong(Vec3 direction);
Term rotation(const Term& vector, const Term& axis, const Term& angle);

} // namespace sdfc
