#pragma once
// Users' names, made safe for GLSL.
//
// Until a shader is linked, a param's name starts with `@`, and any other that comes from the scene with `$`.
// Where a param meets one of the shader's own names, the shader's gives way. A `$` name gives way to both.

#include "compiler/glsl/tokens.hpp"

#include <map>
#include <set>

namespace sdfc {

/// Whether GLSL, in any dialect that we write, or a host keeps the name for itself.
bool isReserved(std::string_view name);

/// The name itself wherever GLSL allows it.
std::string legalName(std::string_view name);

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
