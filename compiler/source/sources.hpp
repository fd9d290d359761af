#pragma once

#include "compiler/source/span.hpp"

#include <deque>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sdfc {

/// From 1. Columns count characters.
struct LineColumn {
  int line = 0, column = 0;
};

struct SourceFile {
  std::filesystem::path path;
  /// Without a byte order mark.
  std::string text;
  std::vector<std::uint32_t> lineStarts;

  LineColumn placeOf(std::uint32_t offset) const;
  int lineOf(std::uint32_t offset) const;
};

/// The files of one compile. References to them stay valid.
class Sources {
public:
  /// Throws if the text is too long or is not UTF-8.
  std::uint32_t add(std::filesystem::path path, std::string text);
  /// A failure to read is blamed on `request`.
  std::uint32_t read(const std::filesystem::path& path, Span request = {});
  /// Records that the result depends on the file, and opens it.
  std::ifstream open(const std::filesystem::path& path, Span request);
  /// All of a file that is no scene.
  std::string bytesOf(const std::filesystem::path& path, int mostMebibytes, Span request);
  void dependOn(const std::filesystem::path& path);
  /// The file that `name` means where `span` was written.
  std::filesystem::path relativeTo(Span span, std::string_view name) const;

  const SourceFile& operator[](std::uint32_t file) const { return files[file]; }
  std::string_view textOf(Span span) const;
  /// Every file that was read or looked for.
  const std::vector<std::filesystem::path>& dependencies() const { return touched; }

  /// `read` asks this before the disk, so that an editor can give the text that it has not saved.
  std::function<std::optional<std::string>(const std::filesystem::path&)> provider;

private:
  std::deque<SourceFile> files;
  std::vector<std::filesystem::path> touched;
};

/// The same for every name of one file.
std::filesystem::path identityOf(const std::filesystem::path& path);

/// Reads to the end, or to just past the limit on source files.
std::string readSourceText(std::istream& stream);

} // namespace sdfc
