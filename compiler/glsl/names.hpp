#pragma once
// Users' names, made safe for GLSL.
//
// Until a shader is linked, a param's name starts with `@`, and any other that comes from the scene with `$`.
// Where a param meets one of the shader's own names, the shader's gives way. A `$` name gives way to both.
// A local variable of the user's starts with a backtick, and gives way to all that its function uses.

#include "compiler/glsl/tokens.hpp"

#include <map>
#include <set>

namespace sdfc {

/// Whether GLSL, in any dialect that we write, or a host keeps the name for itself.
bool isReserved(std::string_view name);

/// The name itself wherever GLSL allows it.
std::string legalName(std::string_view name);

/// As a constant is written: `padColor` gives `PAD_COLOR`.
std::string capitalized(std::string_view name);

/// `frog` and `offset` give `frogOffset`.
std::string joinedName(std::string_view first, std::string_view second);

/// Whether it has no mark.
inline bool isOwnName(std::string_view name) { return name[0] != '@' && name[0] != '$' && name[0] != '`'; }
inline std::string localName(std::string_view wanted) { return '`' + legalName(wanted); }

class Names {
public:
  /// Returns the name with its mark.
  std::string param(const std::string& legal) { return '@' + *taken.insert(legal).first; }
  /// A marked, legal name like `wanted` that no other has.
  std::string fresh(std::string_view wanted);
  /// The start of a family of the shader's own names, as in `cells2List`.
  std::string freshStem(const std::string& wanted) {
    const int number = ++lastNumber['*' + wanted];
    return number == 1 ? wanted : wanted + std::to_string(number);
  }

private:
  std::set<std::string> taken;
  std::map<std::string, int> lastNumber;
};

/// How to spell the names in these definitions that change.
std::map<std::string, std::string, std::less<>> finalNames(const std::vector<const Definition*>& definitions,
                                                           std::string_view prefix);

} // namespace sdfc
