#pragma once

#include <filesystem>
#include <string>

namespace sdfview {

std::string readFile(const std::filesystem::path& path);
/// To standard output, at once. Throws if it cannot be written.
void printOut(std::string_view text);

/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

} // namespace sdfview
