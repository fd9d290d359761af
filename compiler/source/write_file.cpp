#include "compiler/source/write_file.hpp"

#include "compiler/source/interrupts.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <deque>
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

/// A file's new contents, kept beside it under another name until they are put in its place.
class Draft {
public:
  explicit Draft(const FileContents& wanted) : file(wanted), target(wanted.path) {}
  Draft(const Draft&) = delete;
  ~Draft() {
    if (draft.empty()) return;
    const Uninterrupted moment;
    std::error_code ignored;
    fs::remove(draft, ignored);
    moment.drafts().remove(draft);
  }

  void prepare() {
    std::error_code failure;
    const fs::file_status status = fs::status(file.path, failure);
    if (!fs::status_known(status)) refuse(file.path, failure.value());
    if (fs::is_directory(status)) refuse(file.path, EISDIR);
    while (!isOpenDescriptor(target) && fs::is_symlink(target))
      target = target.parent_path() / fs::read_symlink(target);
    if (fs::exists(status) && (isOpenDescriptor(target) || !fs::is_regular_file(status))) return;
    if (fs::exists(status) && access(target.c_str(), W_OK) != 0) refuse(file.path, errno);

    std::random_device random;
    draft = target.parent_path() / fmt::format(".sdfc-{:08x}{:08x}", random(), random());
    failure.assign(create(), std::generic_category());
    // This mode never makes the file, so it cannot bring back one that a signal has just removed.
    if (!failure) failure.assign(writeInto(draft, file.bytes, std::ios::in), std::generic_category());
    // Only root may give a file away, so others keep at least its group.
    if (struct stat old{};
        stat(target.c_str(), &old) == 0 && chown(draft.c_str(), old.st_uid, old.st_gid) != 0)
      std::ignore = chown(draft.c_str(), static_cast<uid_t>(-1), old.st_gid);
    if (!failure && fs::exists(status)) fs::permissions(draft, status.permissions(), failure);
    if (failure) refuse(file.path, failure.value());
  }

  /// A device or a pipe, which has no draft.
  bool isStream() const { return draft.empty(); }

  void commit() const {
    std::error_code failure;
    if (isStream())
      failure.assign(writeInto(target, file.bytes, std::ios::app), std::generic_category());
    else
      fs::rename(draft, target, failure);
    if (failure) refuse(file.path, failure.value());
  }

private:
  int create() const {
    const Uninterrupted moment;
    moment.drafts().push_back(draft);
    return writeInto(draft, {}, std::ios::trunc);
  }

  const FileContents& file;
  fs::path target, draft;
};

} // namespace

void writeFile(const fs::path& path, std::string_view bytes) { writeFiles({{path, bytes}}); }

void rewriteFile(const fs::path& path, std::string_view bytes) {
  if (fs::hard_link_count(path) < 2) return writeFile(path, bytes);
  // A draft shows that there is room.
  const FileContents file{path, bytes};
  Draft{file}.prepare();
  const Uninterrupted moment;
  if (const int code = writeInto(path, bytes, std::ios::in)) refuse(path, code);
  fs::resize_file(path, bytes.size());
}

void writeFiles(const std::vector<FileContents>& files) {
  std::deque<Draft> drafts;
  for (const FileContents& file : files) drafts.emplace_back(file).prepare();
  // Streams go first, because they can still fail.
  for (const Draft& draft : drafts)
    if (draft.isStream()) draft.commit();
  const Uninterrupted together;
  for (const Draft& draft : drafts)
    if (!draft.isStream()) draft.commit();
}

void requireWritable(const fs::path& path) {
  const FileContents nothing{path, {}};
  Draft(nothing).prepare();
}

} // namespace sdfc
