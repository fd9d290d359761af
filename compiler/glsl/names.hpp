#pragma once
// Users' names, made safe for GLSL.

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace sdfc {

/// Whether GLSL, in any dialect that we write, or a host keeps the name for itself.
bool isReserved(std::string_view name);

/// The name itself wherever GLSL allows it.
std::string legalName(std::string_view name);

class Names {
public:
  void take(std::string name) { taken.insert(std::move(name)); }
  bool isTaken(const std::string& name) const { return taken.contains(name); }
  /// A legal name like `wanted` that nothing else has, not even a function's own variables.
  std::string fresh(std::string_view wanted);

private:
  std::set<std::string> taken;
  std::map<std::string, int> lastNumber;
};

} // namespace sdfc
