#pragma once

#include <map>
#include <string>

namespace sdfc {

/// The names that `key` takes, with their codes in Shadertoy's keyboard texture.
const std::map<std::string, int>& keyCodes();

} // namespace sdfc
