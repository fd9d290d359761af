#pragma once
// Scenes of many like shapes, each of which needs something else from buffers.

#include <string>

namespace crowds {

/// `members` is a shape for each `i`, and may use `r(n)`, a number from 0 to 1, and `spot`, a place.
inline std::string of(const std::string& fold, const std::string& member, int count) {
  const std::size_t hole = fold.find('?');
  return "fn member(i) = {\n  fn r(n) = random(i, n)\n  let spot = [4 * r(0) - 2, 0.3 + r(1), 4 * r(2) - "
         "2]\n  " +
         member + "\n}\n" + fold.substr(0, hole) + "[member(i) for i in range(" + std::to_string(count) +
         ")]" + fold.substr(hole + 1) + "\nplane()\ncamera(position=[3, 4, 5], target=[0, 0.5, 0])\n";
}

/// Its lists are made once, and again when `size` changes.
inline const std::string still =
    "param size = 1 in [0.5, 1.5]\n" +
    of("smin(?, k=0.1)", "sphere(size * (0.08 + 0.08 * r(3))).translate(spot).paint([r(4), r(5), 0.3])", 300);

/// It is posed and pruned in every frame, which takes all four buffers.
inline const std::string moving = of("smin(?, k=0.1)",
                                     "sphere(0.08 + 0.08 * r(3)).translate(spot * [sin(time + 9 * r(4)), 1, "
                                     "cos(time * r(5))]).paint([r(4), r(5), 0.3])",
                                     300);

inline std::string scattered(int count) {
  return of("union(?)",
            "box(0.02 + 0.05 * r(3), 0.04, 0.02 + 0.05 * r(4)).rotate(6 * r(5), 6 * r(6), "
            "0).translate(spot).paint([r(7), r(8), r(9)])",
            count);
}

/// No table, but cones pay.
inline const std::string hills =
    "plane().displace(p => 2 * fbm(0.3 * p.xz, octaves=6))\nsphere(0.03).translate(2, 1.6, 3)\n"
    "camera(position=[4, 2, 6], target=[0, 0.5, 0])\n";

} // namespace crowds
