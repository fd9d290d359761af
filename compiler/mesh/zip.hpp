#pragma once

#include <string>
#include <vector>

namespace sdfc {

struct ZipEntry {
  std::string name, bytes;
};

/// The bytes of a ZIP archive. They hold no time, so they are the same in every run.
std::string zipped(const std::vector<ZipEntry>& entries);

} // namespace sdfc
