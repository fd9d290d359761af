#pragma once

#include <filesystem>
#include <map>
#include <vector>

namespace sdfview {

/// Notices saves by looking paths up again and again, which follows renames, links and files that come and
/// go.
class Watcher {
public:
  /// Call just before reading the files, so that a save during a long compile is not missed.
  void beginReading();
  /// The files that were then read.
  void watch(const std::vector<std::filesystem::path>& files);
  /// True once a change has been still for a moment, so that a half-written file is not read.
  bool changed();

private:
  /// The time of a file's last change or renaming, in nanoseconds, or 0 where there is none.
  using Stamps = std::map<std::filesystem::path, long long>;
  Stamps current() const;

  Stamps read, seen;
  long long readingSince = 0, nextLook = 0;
};

} // namespace sdfview
