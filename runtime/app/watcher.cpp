#include "runtime/app/watcher.hpp"

#include <sys/stat.h>

#include <chrono>
#include <utility>

namespace sdfview {
namespace {

using std::chrono::nanoseconds;
constexpr long long lookInterval = nanoseconds(std::chrono::milliseconds(60)).count();

long long now() { return nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count(); }

long long stampOf(const std::filesystem::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return 0;
  return status.st_ctim.tv_sec * 1'000'000'000LL + status.st_ctim.tv_nsec;
}

} // namespace

void Watcher::beginReading() {
  read = current();
  readingSince = now();
}

void Watcher::watch(const std::vector<std::filesystem::path>& files) {
  Stamps next;
  for (const auto& path : files) {
    const long long stamp = stampOf(path);
    // A file met for the first time may have been saved since it was read.
    next[path] = read.contains(path) ? read[path] : stamp < readingSince ? stamp : -1;
  }
  read = next;
}

bool Watcher::changed() {
  if (now() < nextLook && now() > nextLook - lookInterval) return false;
  nextLook = now() + lookInterval;
  const Stamps before = std::exchange(seen, current());
  return seen != read && seen == before;
}

Watcher::Stamps Watcher::current() const {
  Stamps stamps = read;
  for (auto& [path, stamp] : stamps) stamp = stampOf(path);
  return stamps;
}

} // namespace sdfview
