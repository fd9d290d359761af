#pragma once

#include <cstdint>
#include <vector>

namespace sdfc {

/// To read a constant array at a run-time index, glslang first copies all of it into a local variable. This
/// makes each such array one global that starts with its values.
std::vector<std::uint32_t> withoutTableCopies(const std::vector<std::uint32_t>& words);

} // namespace sdfc
