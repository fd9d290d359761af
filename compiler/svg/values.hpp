#pragma once
// The text of SVG's attributes.

#include "compiler/primitives/geometry.hpp"

#include <glm/mat3x3.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sdfc::svg {

/// Of the plane: it takes (x, y, 1).
using Transform = glm::dmat3;

Transform movedBy(Vec2 offset);
Transform scaledBy(Vec2 factors);

std::string_view trimmed(std::string_view text);

/// In user units. `whole` is what 100% stands for.
std::vector<double> lengthsIn(std::string_view text, double whole = 1);
double lengthOf(std::string_view text, double whole, double otherwise = 0);

Transform transformOf(std::string_view text);

/// In sRGB, with alpha.
std::optional<Vec4> colorOf(std::string_view text);

/// What `#id` or `url(#id)` names. It is empty for anything in another file.
std::string idIn(std::string_view reference);

} // namespace sdfc::svg
