#include "compiler/mesh/zip.hpp"

#include <zlib.h>

#include <cstdint>
#include <stdexcept>

namespace sdfc {
namespace {

/// Numbers of one width, with the low byte first.
std::string fields(int width, std::initializer_list<std::uint64_t> numbers) {
  std::string bytes;
  for (const std::uint64_t number : numbers)
    for (int i = 0; i < width; ++i) bytes += static_cast<char>(number >> 8 * i & 0xff);
  return bytes;
}

std::string deflated(const std::string& bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                bytes.size(), 3) != Z_OK)
    throw std::bad_alloc();
  // ZIP wants the stream without zlib's own header and checksum.
  return packed.substr(2, size - 6);
}

} // namespace

std::string zipped(const std::vector<ZipEntry>& entries) {
  constexpr std::uint64_t version = 20, firstDayOf1980 = 0x21;
  std::string archive, directory;
  for (const auto& [name, bytes] : entries) {
    if (bytes.size() >= UINT32_MAX)
      throw std::runtime_error("the model is past the limit of 4 GiB for a 3MF file");
    const std::string packed = deflated(bytes);
    const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    const std::string facts = fields(2, {version, 0, Z_DEFLATED, 0, firstDayOf1980}) +
                              fields(4, {checksum, packed.size(), bytes.size()}) +
                              fields(2, {name.size(), 0});
    directory.append("PK\1\2").append(fields(2, {version})).append(facts).append(fields(2, {0, 0, 0}));
    directory.append(fields(4, {0, archive.size()})).append(name);
    archive.append("PK\3\4").append(facts).append(name).append(packed);
  }
  return archive + directory + "PK\5\6" + fields(2, {0, 0, entries.size(), entries.size()}) +
         fields(4, {directory.size(), archive.size()}) + fields(2, {0});
}

} // namespace sdfc
