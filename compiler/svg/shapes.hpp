#pragma once

#include "compiler/outline/pen.hpp"
#include "compiler/source/span.hpp"
#include "compiler/svg/style.hpp"

#include <optional>

namespace sdfc::svg {

/// The lines of a `path`, a `rect` or the like, and nothing for any other element. Percentages are of
/// `viewport`.
std::optional<std::vector<Line>> linesOf(std::string_view tag, const Style& attributes, Vec2 viewport,
                                         Span request);

} // namespace sdfc::svg
