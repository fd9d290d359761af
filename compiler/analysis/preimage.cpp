#include "compiler/analysis/preimage.hpp"

#include "compiler/analysis/boxes.hpp"

namespace sdfc {

Box preimageOf(const Box& target, const Box& within, const std::function<Box(const Box&)>& shiftsOf) {
  constexpr int slices = 12, passes = 2;
  const double horizon = 1e6 * maxOf(target.reach());
  // A smaller box has smaller shifts, which leave a smaller box.
  const auto narrowed = [&](Box box, int rounds) {
    for (int round = 0; round < rounds && !box.empty(); ++round) {
      const Box next = overlap(box, shiftedBox(target, negatedBox(shiftsOf(box))));
      const bool stalls = next.empty() || maxOf(box.half() - 1.02 * next.half()) <= 0;
      box = next;
      if (stalls) break;
    }
    return box;
  };

  Box box = narrowed(overlap(within, Box::around(Vec3(horizon))), 100);
  for (int pass = 0; pass < 3 * passes && !box.empty(); ++pass) {
    const int axis = pass % 3;
    const double low = box.low[axis], width = (box.high[axis] - low) / slices;
    Box kept;
    for (int i = 0; i < slices; ++i) {
      Box slice = box;
      slice.low[axis] = low + i * width;
      if (i + 1 < slices) slice.high[axis] = low + (i + 1) * width;
      kept = hull(kept, narrowed(slice, 2));
    }
    box = kept;
  }
  // What is still large may have been cut short by the horizon.
  return box.empty() || maxOf(box.reach()) < 1e-3 * horizon ? box : within;
}

} // namespace sdfc
