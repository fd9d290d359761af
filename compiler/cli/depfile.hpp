#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace sdfc::cli {

/// The rule that makes `target` depend on `files`, for Make or Ninja. Throws on a name that Make cannot read.
std::string depfileText(const std::string& target, std::span<const std::filesystem::path> files);

} // namespace sdfc::cli
