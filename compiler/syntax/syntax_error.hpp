#pragma once

#include "compiler/source/problem.hpp"

#include <string_view>

namespace sdfc {

/// Works out why parsing stopped at `at`, where the grammar wanted `expected`.
/// `bracket` is the innermost open one, if any.
Problem explainSyntaxError(std::string_view text, Span at, std::string_view expected, Span bracket);

} // namespace sdfc
