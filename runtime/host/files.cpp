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

void writeFile(const fs::path& path, std::string_view bytes) {
  PendingFile pending(path);
  std::ofstream file(pending.path(), std::ios::binary);
  file << bytes << std::flush;
  if (!file) fail("write", path);
  pending.commit();
}

std::string extensionOf(const fs::path& path) {
  std::string extension = path.extension();
  for (char& c : extension) c = char(std::tolower(static_cast<unsigned char>(c)));
  return extension;
}

PendingFile::PendingFile(const fs::path& path) : destination(fs::weakly_canonical(fs::absolute(path))) {
  if (fs::is_directory(destination)) fail("write", path, EISDIR);
  // A device or a pipe must not be replaced by a file.
  if (fs::is_other(destination)) {
    draft = destination;
    return;
  }
  draft = destination.parent_path() / fmt::format(".sdfview-{}{}", getpid(), path.extension().string());
  if (!std::ofstream(draft)) fail("write", path);
}

PendingFile::~PendingFile() {
  std::error_code ignored;
  if (draft != destination) fs::remove(draft, ignored);
}

void PendingFile::commit() {
  if (draft != destination) fs::rename(draft, destination);
}

} // namespace sdfview
