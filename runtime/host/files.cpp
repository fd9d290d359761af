#include "runtime/host/files.hpp"

#include <fmt/format.h>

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

void printOut(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

std::string extensionOf(const fs::path& path) {
  std::string extension = path.extension();
  for (char& c : extension) c = char(std::tolower(static_cast<unsigned char>(c)));
  return extension;
}

Draft::Draft() {
  if (!opened) throw std::system_error(errno, std::generic_category(), "cannot make a temporary file");
}

std::string Draft::path() const { return "/dev/fd/" + std::to_string(fileno(file())); }

} // namespace sdfview
