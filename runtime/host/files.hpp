#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

namespace sdfview {

std::string readFile(const std::filesystem::path& path);
/// To standard output, at once. Throws if it cannot be written.
void printOut(std::string_view text);

/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

/// A file for another program to write. It has no name, so it is gone however this one ends.
class Draft {
public:
  Draft();
  std::FILE* file() const { return opened.get(); }
  /// By which a child process opens it.
  std::string path() const;

private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened{std::tmpfile(), std::fclose};
};

} // namespace sdfview
