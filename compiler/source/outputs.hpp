#pragma once

#include <filesystem>
#include <span>

namespace sdfc {

/// Whether both names lead to one plain file, or would once it was written.
bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b);

/// Throws if a command's output would replace one of its inputs, or a scene.
void refuseToReplace(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs);

} // namespace sdfc
