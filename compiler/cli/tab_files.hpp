#pragma once
// A folder with a file for each of Shadertoy's tabs.

#include "compiler/sdfc.hpp"
#include "compiler/source/write_file.hpp"

namespace sdfc::cli {

/// Whether the name after `-o` ends in a slash, or is that of a folder.
bool namesFolder(const std::string& output);

/// common.glsl, buffer_a.glsl and so on. They point into `tabs`.
std::vector<FileContents> tabFiles(const std::filesystem::path& folder, const std::vector<Tab>& tabs);

/// Writes all of `files` or none, making the folder if need be. Then it removes the tabs that an earlier run
/// left there and that are not among them or among the `inputs`.
void writeTabFolder(const std::filesystem::path& folder, const std::vector<FileContents>& files,
                    const std::vector<std::filesystem::path>& inputs);

} // namespace sdfc::cli
