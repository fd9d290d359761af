#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace sdfc {

/// Replaces a file in one step, so that a failure leaves it as it was. It follows symbolic links, keeps the
/// file's mode, and writes straight into a device or a pipe. Throws `std::system_error`.
void writeFile(const std::filesystem::path& path, std::string_view bytes);
/// The same for an edit, which every hard link to the file must see.
void rewriteFile(const std::filesystem::path& path, std::string_view bytes);

struct FileContents {
  std::filesystem::path path;
  std::string_view bytes;
};

/// The same for several files. None is replaced until all have been written in full.
void writeFiles(const std::vector<FileContents>& files);

/// Throws what `writeFile` would for this path, and leaves it alone, so that long work can fail before it
/// starts.
void requireWritable(const std::filesystem::path& path);

} // namespace sdfc
