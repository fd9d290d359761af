#pragma once

#include "compiler/editor/workspace.hpp"

#include <stdexcept>

namespace sdfc::editor {

/// Says why a name cannot be renamed.
struct RenameRefusal : std::runtime_error {
  using runtime_error::runtime_error;
};

/// Where one definition's name is written in one file.
struct NameUses {
  SourceFile file;
  std::set<std::uint32_t> offsets;
};
/// By the identity of each file.
using UsesByFile = std::map<std::filesystem::path, NameUses>;

/// The mention at the cursor. Throws `RenameRefusal` unless it is of a name that a scene defines.
const Mention& renamable(const Analysis& analysis, std::uint32_t offset);
/// In this scene, and in those nearby that import the definition's file. The definition is among them.
UsesByFile usesOf(const Workspace& workspace, const Analysis& analysis, const Binding& binding);
/// The same, but it throws `RenameRefusal` if putting the new name there would change what any name means.
UsesByFile usesToRename(const Workspace& workspace, const Analysis& analysis, const Binding& binding,
                        std::string_view newName);

} // namespace sdfc::editor
