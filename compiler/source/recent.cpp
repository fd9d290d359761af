#include "compiler/source/recent.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace sdfc {

std::uint64_t digestOf(std::string_view bytes, std::uint64_t seed) {
  return XXH64(bytes.data(), bytes.size(), seed);
}

} // namespace sdfc
