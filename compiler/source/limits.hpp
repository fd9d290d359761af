#pragma once

#include "compiler/source/problem.hpp"

#include <cstdint>
#include <string_view>

namespace sdfc {

/// A size past which the compiler refuses a scene. Limits may only rise.
struct Limit {
  std::string_view name;
  std::uint64_t most;
  std::string_view unit, help;

  [[noreturn]] void refuse(Span span) const;
  void check(double amount, Span span) const {
    if (amount > static_cast<double>(most)) refuse(span);
  }
};

namespace limits {
constexpr Limit sourceFile{"source file", 64, " MiB", "split it, and `import` the parts"};
constexpr Limit nesting{"nesting", 4'096, " levels", "name the inner parts with `let`"};
inline Limit callDepth{"call depth", 10'000, " calls", "check that the recursion reaches its end"};
constexpr Limit listLength{"list length", 1'000'000, " items", "`repeat` makes copies without a list"};
constexpr Limit steps{"evaluation", 100'000'000, " steps", "look for a loop or recursion that runs away"};
constexpr Limit primitives{"primitives", 1'000'000, " once expanded",
                           "`repeat`, `repeat_radial` and `symmetry` make copies for free"};
constexpr Limit chain{"chain", 100'000, " operations, each on the result of the last",
                      "`union` and `smin` take whole lists"};
constexpr Limit operations{"operations", 20'000'000, " once expanded", "`repeat` makes copies for free"};
constexpr Limit distinctNodes{"distinct shapes and formulas", 8'000'000, "",
                              "`repeat` makes copies for free"};
constexpr Limit heldValues{"memory", 20'000'000, " values held at once", "build fewer or shorter lists"};
/// A browser has less.
inline Limit stack{"recursion", 512, " MiB of stack", "deep calls and deep nesting multiply: reduce either"};
constexpr Limit curves{"curves", 20'000, " in one text, path or SVG file",
                       "simplify it, or split it into several"};
constexpr Limit tangle{"tangle", 200'000, " places where curves cross", "simplify the path"};
constexpr Limit svgElements{"SVG", 100'000, " elements, with each `use` written out", "simplify it"};
constexpr Limit svgDepth{"SVG", 100, " elements within one another", "ungroup some"};
} // namespace limits

} // namespace sdfc
