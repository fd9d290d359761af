#include "runtime/host/files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

namespace sdfview {
namespace fs = std::filesystem;
namespace {

[[noreturn]] void fail(std::string_view verb, const fs::path& path, int code = errno) {
  throw std::runtime_error(fmt::format("cannot {} `{}`: {}", verb, path.string(), std::strerror(code)));
}

} // namespace

std::string readFile(const fs::path& path) {
  if (fs::is_directory(path)) fail("read", path, EISDIR);
  std::ifstream file(path, std::ios::binary);
  if (!file) fail("read", path);
  return {std::istreambuf_iterator<char>(file), {}};
}

void requireFolderFor(const fs::path& path) {
  if (!fs::exists(path) && access(fs::absolute(path).parent_path().c_str(), W_OK) != 0) fail("write", path);
}

std::string extensionOf(const fs::path& path) {
  std::string extension = path.extension();
  for (char& c : extension) c = char(std::tolower(static_cast<unsigned char>(c)));
  return extension;
}

} // namespace sdfview
