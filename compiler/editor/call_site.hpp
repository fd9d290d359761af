#pragma once
// The call that the cursor is in. It is found from tokens, since a call that is being typed has no tree.

#include "compiler/editor/analysis.hpp"

namespace sdfc::editor {

struct Signature {
  struct Part {
    std::string_view name;
    /// Its place in the label.
    std::size_t begin = 0, end = 0;
    bool byName = false, isRest = false, spreads = false;
  };
  std::string label;
  std::vector<Part> parameters;
};

/// Nothing unless the binding is known to be a function.
std::optional<Signature> signatureOf(const Analysis& analysis, const Binding& binding);

struct CallSite {
  const Binding* callee = nullptr;
  Signature signature;
  /// How many positional arguments come before the cursor's, with the `x` of `x.f()`.
  std::size_t positionals = 0;
  /// The names of the other arguments, on both sides of the cursor, and whether any is before it.
  std::vector<std::string_view> names;
  bool followsNamed = false;
  /// The name of the cursor's own argument, if it has one.
  std::string_view currentName;
  /// False where the cursor is in other brackets, within an argument.
  bool isInnermost = false;

  /// Past the last parameter if none fits.
  std::size_t activeParameter() const;
};

std::optional<CallSite> callSiteAt(const Analysis& analysis, std::uint32_t offset);

} // namespace sdfc::editor
