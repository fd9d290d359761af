#pragma once

#include <cstdint>

namespace sdfc {

/// A range of bytes in one source file.
struct Span {
  static constexpr std::uint32_t noFile = UINT32_MAX;
  std::uint32_t file = noFile;
  std::uint32_t begin = 0, end = 0;
};

} // namespace sdfc
