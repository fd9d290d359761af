#include "compiler/mesh/volume/cache.hpp"

#include "compiler/source/write_file.hpp"

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <fstream>
#include <optional>

namespace sdfc {
namespace {

namespace fs = std::filesystem;

/// Raise it when a bake's result or an entry's layout changes.
constexpr int bakeVersion = 2;
constexpr std::uintmax_t mostCacheBytes = 1 << 30;
constexpr auto suffix = ".volume";

template <class T>
std::string_view bytesOf(const std::vector<T>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)};
}

/// Entries outlast the build, and `std::hash` may differ in the next one.
std::uint64_t hashOf(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

fs::path cacheFolder() {
  if (const char* chosen = std::getenv("SDFC_CACHE")) return chosen;
  if (const char* shared = std::getenv("XDG_CACHE_HOME"); shared && *shared) return fs::path(shared) / "sdfc";
  const char* home = std::getenv("HOME");
  return home && *home ? fs::path(home) / ".cache/sdfc" : fs::path();
}

/// It ties the body to the entry's name too, so that one entry cannot pass for another.
std::string checksumOf(const fs::path& entry, std::string_view body) {
  return fmt::format("{:016x}", hashOf(body) ^ hashOf(entry.filename().native()));
}

std::optional<Volume> load(const fs::path& entry, Volume volume) {
  std::error_code failure;
  const std::uintmax_t size = fs::file_size(entry, failure);
  const std::size_t gridBytes = bytesOf(volume.coarse).size(),
                    fixed = 16 + 4 * sizeof(double) + 2 * gridBytes;
  if (failure || size < fixed || size > fixed + volume.nodes.count() * sizeof(Volume::Brick))
    return std::nullopt;
  std::string bytes(size, '\0');
  std::ifstream(entry, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  std::string_view rest = std::string_view(bytes).substr(16);
  if (!bytes.starts_with(checksumOf(entry, rest))) return std::nullopt;

  const auto take = [&](auto& items) {
    const std::size_t count = bytesOf(items).size();
    std::copy_n(rest.data(), count, reinterpret_cast<char*>(items.data()));
    rest.remove_prefix(count);
  };
  std::vector<double> measures(4);
  volume.bricks.resize((size - fixed) / sizeof(Volume::Brick));
  take(measures);
  take(volume.coarse);
  take(volume.brickOf);
  take(volume.bricks);
  if (std::ranges::max(volume.brickOf) >= std::ssize(volume.bricks) ||
      std::ranges::min(volume.brickOf) < Volume::noBrick)
    return std::nullopt;
  volume.slope = measures[0];
  volume.detailReach = measures[1];
  volume.hasInside = measures[2] != 0;
  if (measures[3] != 0) volume.markThickened();
  fs::last_write_time(entry, fs::file_time_type::clock::now(), failure);
  return volume;
}

void dropLeastRecent(const fs::path& folder) {
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder))
    if (entry.path().extension() == suffix) entries.emplace_back(entry.last_write_time(), entry.path());
  std::ranges::sort(entries, std::greater());
  std::uintmax_t total = 0;
  for (const auto& [time, path] : entries)
    if ((total += fs::file_size(path)) > mostCacheBytes) fs::remove(path);
}

void save(const fs::path& entry, const Volume& volume) {
  const std::vector<double> measures{volume.slope, volume.detailReach, volume.hasInside ? 1.0 : 0.0,
                                     volume.isThickened ? 1.0 : 0.0};
  const std::string body = fmt::format("{}{}{}{}", bytesOf(measures), bytesOf(volume.coarse),
                                       bytesOf(volume.brickOf), bytesOf(volume.bricks));
  try {
    fs::create_directories(entry.parent_path());
    writeFile(entry, checksumOf(entry, body) + body);
    dropLeastRecent(entry.parent_path());
  } catch (const std::system_error&) {
    // The next run bakes again.
  }
}

} // namespace

Volume cachedBake(const TriangleMesh& mesh, int resolution, const Progress& progress) {
  const fs::path folder = cacheFolder();
  if (folder.empty()) return bake(mesh, resolution, progress);
  const fs::path entry =
      folder / fmt::format("{:016x}{:016x}-{}-v{}{}", hashOf(bytesOf(mesh.vertices)),
                           hashOf(bytesOf(mesh.triangles)), resolution, bakeVersion, suffix);
  if (std::optional<Volume> known = load(entry, Volume::around(mesh.box().reach(), resolution)))
    return std::move(*known);
  Volume volume = bake(mesh, resolution, progress);
  save(entry, volume);
  return volume;
}

} // namespace sdfc
