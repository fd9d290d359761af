#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace sdfc {

/// Finds nodes by their hash. It is one flat array, because a large graph spends its time on cache misses.
template <class Id>
class IdIndex {
public:
  std::optional<Id> find(std::size_t hash, const auto& matches) const {
    const std::uint32_t key = keyOf(hash);
    for (std::size_t at = key; slotAt(at).key != 0; ++at)
      if (slotAt(at).key == key && matches(slotAt(at).id)) return slotAt(at).id;
    return std::nullopt;
  }

  Id add(std::size_t hash, Id id) {
    if (2 * ++count > slots.size())
      for (const Slot slot : std::exchange(slots, std::vector<Slot>(2 * slots.size())))
        if (slot.key != 0) place(slot);
    place({keyOf(hash), id});
    return id;
  }

private:
  struct Slot {
    /// 0 in a free slot.
    std::uint32_t key = 0;
    Id id{};
  };

  static std::uint32_t keyOf(std::uint64_t hash) {
    return static_cast<std::uint32_t>((hash ^ hash >> 32) * 0x9e3779b97f4a7c15U >> 32) | 1U << 31;
  }
  const Slot& slotAt(std::size_t at) const { return slots[at & (slots.size() - 1)]; }
  void place(Slot slot) {
    std::size_t at = slot.key;
    while (slotAt(at).key != 0) ++at;
    slots[at & (slots.size() - 1)] = slot;
  }

  std::vector<Slot> slots = std::vector<Slot>(64);
  std::size_t count = 0;
};

} // namespace sdfc
