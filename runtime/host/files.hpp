#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace sdfview {

std::string readFile(const std::filesystem::path& path);
void writeFile(const std::filesystem::path& path, std::string_view bytes);

/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

/// A file that is written beside its destination, so that a failed run leaves the destination as it was.
class PendingFile {
public:
  explicit PendingFile(const std::filesystem::path& path);
  PendingFile(const PendingFile&) = delete;
  ~PendingFile();

  const std::filesystem::path& path() const { return draft; }
  void commit();

private:
  std::filesystem::path destination, draft;
};

} // namespace sdfview
