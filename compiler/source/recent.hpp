#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <string_view>

namespace sdfc {

std::uint64_t digestOf(std::string_view bytes, std::uint64_t seed = 0);

/// What was made of the last few files, by the digest of their bytes. An editor compiles at every key, and
/// must not decode a photograph each time.
template <class Made>
class Recent {
public:
  template <class Maker>
  std::shared_ptr<const Made> get(std::uint64_t digest, const Maker& make) {
    constexpr std::size_t most = 8;
    const std::lock_guard alone(mutex);
    const auto known = std::ranges::find(entries, digest, &Entry::first);
    if (known != entries.end()) return known->second;
    if (entries.size() == most) entries.pop_front();
    return entries.emplace_back(digest, std::make_shared<const Made>(make())).second;
  }

private:
  using Entry = std::pair<std::uint64_t, std::shared_ptr<const Made>>;
  std::mutex mutex;
  std::deque<Entry> entries;
};

} // namespace sdfc
