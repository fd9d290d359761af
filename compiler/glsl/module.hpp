#pragma once
// A shader as top-level definitions, of which it keeps those that it uses.

#include "compiler/glsl/body.hpp"
#include "compiler/glsl/files.hpp"
#include "compiler/glsl/names.hpp"
#include "compiler/glsl/tokens.hpp"

namespace sdfc {

/// In the order in which they are printed.
enum class Section : std::uint8_t {
  Params,
  Constants,
  Settings,
  Declarations,
  Formulas,
  Motion,
  Scene,
  Paint,
  Shapes,
  Buffers,
  Marching,
  Light,
  Picture,
  Data
};

struct PlacedDefinition {
  Section section;
  Definition definition;
};

class Module {
public:
  /// Any number of definitions. They may use others that are added later.
  void add(Section section, std::string_view code);
  /// One that is kept or dropped as a whole.
  void add(Section section, Definition definition) { entries.push_back({section, std::move(definition)}); }
  void add(Section section, const Function& function, Body body);

  /// The fixed files of these names in a folder, with their switches decided.
  void addFiles(Section section, std::string_view folder, std::initializer_list<std::string_view> files,
                const Switches& switches);

  std::vector<const Definition*> definitionsUnder(const std::vector<std::string>& roots) const;
  /// In place of the one that defines `original`, or beside it if it has another name.
  void replace(const std::string& original, Definition definition);

  /// The definitions that `roots` reach, each after those that it uses, with the marks taken off their names.
  /// `prefix` goes before every global name.
  std::string link(const std::vector<std::string>& roots, std::string_view prefix = {}) const;

  /// The same for several passes. What more than one of them uses, or `shared` reaches, stands once in
  /// `common`, unless it reads an input that Shadertoy's Common tab lacks.
  struct Passes {
    std::string common;
    std::vector<std::string> own;
  };
  Passes linkPasses(const std::vector<std::vector<std::string>>& roots,
                    const std::vector<std::string>& shared) const;

  /// Every name in the definitions that `roots` reach.
  std::set<std::string> namesUnder(const std::vector<std::string>& roots) const;
  /// Of all that was added so far.
  std::uint32_t digest() const;

  Names names;
  /// What stands under the heading of a section.
  std::map<Section, std::string> notes;

private:
  using Entry = PlacedDefinition;
  using Entries = std::vector<const Entry*>;
  Entries reached(const std::vector<std::string>& roots) const;
  /// One text for each part, with the same spelling of names in all.
  std::vector<std::string> printed(const std::vector<Entries>& parts, std::string_view prefix) const;

  std::vector<Entry> entries;
};

} // namespace sdfc
