#pragma once
// GLSL as top-level definitions, of which a shader keeps those that it uses.

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace sdfc {

/// What a template's `#if FLAG` and `#if !FLAG` test, and what its `${NAME}` stand for.
struct Blanks {
  std::map<std::string, bool, std::less<>> flags;
  std::map<std::string, std::string, std::less<>> texts;
};

/// A line with only a blank that is empty is dropped. Other conditionals, such as `#ifdef`, are kept.
std::string fillIn(std::string_view pattern, const Blanks& blanks);

/// The names that some GLSL declares at its top level.
std::vector<std::string> globalNames(std::string_view code);

/// Gives identifiers new names, leaving comments and swizzles alone. `@name` becomes `name` and is never
/// renamed.
std::string renamed(std::string_view code, const std::map<std::string, std::string, std::less<>>& names);

class Linker {
public:
  /// Starts a part of the shader, whose heading is printed if anything in it is.
  void section(std::string heading);
  /// Definitions apart by blank lines, each after those that it uses.
  void add(std::string_view code);
  /// The definitions that `roots` reach, in the order given.
  std::string link(std::vector<std::string> roots) const;

private:
  struct Definition {
    std::string code;
    std::size_t section;
  };

  std::vector<std::string> headings{""};
  std::vector<Definition> definitions;
  std::multimap<std::string, std::size_t, std::less<>> definers;
  std::set<std::string, std::less<>> functions;
};

} // namespace sdfc
