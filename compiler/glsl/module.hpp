#pragma once
// A shader as top-level definitions, of which it keeps those that it uses.

#include "compiler/glsl/body.hpp"
#include "compiler/glsl/names.hpp"
#include "compiler/glsl/tokens.hpp"

namespace sdfc {

/// In the order in which they are printed.
enum class Section : std::uint8_t { Params, Settings, Shapes, Scene, Marching, Light, Picture };

class Module {
public:
  /// Any number of definitions. They may use others that are added later.
  void add(Section section, std::string_view code);
  void add(Section section, const Function& function, Body body);

  /// The definitions that `roots` reach, each after those that it uses, with the marks taken off their names.
  /// `prefix` goes before every global name.
  std::string link(const std::vector<std::string>& roots, std::string_view prefix = {}) const;

  Names names;

private:
  struct Entry {
    Section section;
    Definition definition;
  };
  std::vector<const Entry*> reached(const std::vector<std::string>& roots) const;

  std::vector<Entry> entries;
};

} // namespace sdfc
