#pragma once

#include <cstdint>
#include <string_view>

namespace sdfc {

/// Where parsing goes on after the statement that starts at `start` and has a fault at `fault`: at the next
/// statement, at the `}` of the block that it is in, or at the end of the text.
std::uint32_t endOfBrokenStatement(std::string_view text, std::uint32_t start, std::uint32_t fault,
                                   bool isInBlock);

} // namespace sdfc
