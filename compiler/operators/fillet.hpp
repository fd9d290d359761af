#pragma once

#include "compiler/library/call.hpp"

namespace sdfc {

/// A blend of the kind `Fillet`, held back wherever its operands have faces in one plane. `sharp` is the same
/// combination with no blend.
ShapeId withFlatFaces(Call& call, ShapeId blend, const Operator& sharp);

} // namespace sdfc
