#pragma once

#include <string>
#include <string_view>

namespace sdfc {

/// Breaks the lines that are too long where a reader would. A comment that does not fit beside its code goes
/// above.
std::string wrapped(std::string_view code);

} // namespace sdfc
