#pragma once
// The standard library: the scene files in this folder, which are built into the compiler.

#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace sdfc {

struct StandardFile {
  /// It names no file on disk.
  std::filesystem::path path;
  std::string_view text;
};

/// By the name in an `import`, such as `std/motion`.
std::optional<StandardFile> standardFile(std::string_view name);
bool isStandard(const std::filesystem::path& path);
/// Their names, for a message.
std::string standardFileList();

/// A function, with the comment above it. Its example is the comment after it that starts with `Example:`.
struct StandardEntry {
  std::string file, name, signature, doc, example;
};

std::span<const StandardEntry> standardEntries();
const StandardEntry* standardEntry(std::string_view name);

} // namespace sdfc
