#pragma once
// Makes a whole shader read as if it was written for its one scene.

#include "compiler/glsl/module.hpp"
#include "compiler/tidy/program.hpp"

namespace sdfc {

/// Of what `roots` reach: puts `values` in for those names, specializes for `kinds` if there are any, drops
/// what nothing reads, and gives each statement a line of its own.
void tidy(Module& module, const std::vector<std::string>& roots, const std::map<std::string, Term>& values,
          const Kinds& kinds);

} // namespace sdfc
