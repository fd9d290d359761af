#pragma once
// The order of a shader's text: by sections, with the scene as early as GLSL allows.

#include "compiler/glsl/module.hpp"

#include <unordered_map>

namespace sdfc {

using PlacedDefinitions = std::vector<const PlacedDefinition*>;

/// Finds definitions by name. The first of a name counts.
class Definers {
public:
  explicit Definers(const PlacedDefinitions& all);
  const PlacedDefinition* of(std::string_view name) const { return byName.at(name); }
  PlacedDefinitions usedBy(std::string_view code) const;

private:
  std::unordered_map<std::string_view, const PlacedDefinition*> byName;
};

/// Each under its section's heading, and after what it uses or a prototype of that. All are from one module.
std::string laidOut(PlacedDefinitions all, const std::map<Section, std::string>& notes,
                    const std::function<std::string(const Definition&)>& spelled);

} // namespace sdfc
