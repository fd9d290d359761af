#include "compiler/source/write_file.hpp"

#include "compiler/source/wording.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <fstream>
#include <random>

namespace sdfc {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const fs::path& path, int code) {
  throw std::system_error(code, std::generic_category(), "cannot write " + ticked(path.string(), 300));
}

/// 0, or the reason for the failure.
int writeInto(const fs::path& path, std::string_view bytes, std::ios::openmode mode) {
  std::ofstream stream(path, std::ios::binary | mode);
  stream.write(bytes.data(), std::ssize(bytes));
  stream.close();
  return stream ? 0 : errno;
}

/// /dev/stdout and its like lead to a file that is already open, and that must not be swapped for another.
bool isOpenDescriptor(const fs::path& path) {
  return path.native().starts_with("/proc/") || path.native().starts_with("/dev/fd/");
}

} // namespace

void writeFile(const fs::path& path, std::string_view bytes) {
  std::error_code failure;
  const fs::file_status status = fs::status(path, failure);
  if (!fs::status_known(status)) refuse(path, failure.value());
  fs::path target = path;
  while (!isOpenDescriptor(target) && fs::is_symlink(target))
    target = target.parent_path() / fs::read_symlink(target);
  if (fs::exists(status) && (isOpenDescriptor(target) || !fs::is_regular_file(status))) {
    if (const int code = writeInto(target, bytes, std::ios::app)) refuse(path, code);
    return;
  }
  if (fs::exists(status) && access(target.c_str(), W_OK) != 0) refuse(path, errno);

  std::random_device random;
  const fs::path draft = target.parent_path() / fmt::format(".sdfc-{:08x}{:08x}", random(), random());
  failure.assign(writeInto(draft, bytes, std::ios::trunc), std::generic_category());
  if (!failure && fs::exists(status)) fs::permissions(draft, status.permissions(), failure);
  if (!failure) fs::rename(draft, target, failure);
  if (!failure) return;
  std::error_code ignored;
  fs::remove(draft, ignored);
  refuse(path, failure.value());
}

} // namespace sdfc
