#pragma once

#include <filesystem>
#include <string>

namespace sdfview {

std::string readFile(const std::filesystem::path& path);
/// Throws unless the folder that `path` is in can be written, so that long work can fail before it starts.
void requireFolderFor(const std::filesystem::path& path);

/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

} // namespace sdfview
