#include "compiler/image/decode.hpp"

#include "compiler/source/problem.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>
#include <stb_image.h>
#include <tinyexr.h>

#include <cstring>
#include <memory>
#include <optional>
#include <span>

namespace sdfc {
namespace {

using Format = Bitmap::Format;
using namespace std::string_view_literals;

constexpr int longestSide = 16'384;
constexpr double mostPixels = 8'192.0 * 8'192, brightestShared = 65'408;

/// From 1 to 8, as EXIF numbers the ways in which a camera can be held.
int orientationOf(std::string_view file) {
  const bool isPng = file.starts_with("\x89PNG");
  const std::string_view head = file.substr(0, file.find(isPng ? "IDAT"sv : "\xff\xdb\0"sv)),
                         mark = isPng ? "eXIf"sv : "Exif\0\0"sv;
  if (head.find(mark) == std::string_view::npos) return 1;
  const std::string_view tiff = file.substr(head.find(mark) + mark.size());
  const auto number = [&](std::size_t at, std::size_t bytes) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < bytes && at < tiff.size() && bytes <= tiff.size() - at; ++i)
      value = value << 8 | static_cast<unsigned char>(tiff[at + (tiff[0] == 'M' ? i : bytes - 1 - i)]);
    return value;
  };
  constexpr std::uint32_t orientationTag = 0x112;
  const std::size_t list = number(4, 4);
  for (std::size_t i = 0, count = number(list, 2); i < count; ++i)
    if (const std::size_t entry = list + 2 + 12 * i; number(entry, 2) == orientationTag)
      return std::clamp(static_cast<int>(number(entry + 8, 2)), 1, 8);
  return 1;
}

/// stb_image reads on past the end of a file, and this notes that it did.
struct ByteStream {
  std::string_view rest;
  bool isRadiance = false, ranOut = false;
};

constexpr stbi_io_callbacks fromByteStream{
    [](void* self, char* data, int size) {
      auto& stream = *static_cast<ByteStream*>(self);
      const std::size_t count = stream.rest.copy(data, size);
      stream.rest.remove_prefix(count);
      stream.ranOut |= count == 0 && size > 0;
      if (count > 0 || !stream.isRadiance) return static_cast<int>(count);
      // Zeros would be runs of no length, for ever. Line ends close a header, and fill a row.
      std::memset(data, '\n', size);
      return size;
    },
    [](void* self, int count) {
      std::string_view& rest = static_cast<ByteStream*>(self)->rest;
      rest.remove_prefix(std::min<std::size_t>(count, rest.size()));
    },
    [](void* self) { return static_cast<int>(static_cast<ByteStream*>(self)->rest.empty()); }};

template <class Part>
using Decoded = std::unique_ptr<Part, void (*)(void*)>;

/// The channels that hold red, green, blue and alpha. With no alpha, the last is -1.
using ExrPlanes = std::array<int, 4>;

std::optional<ExrPlanes> planesOf(const EXRHeader& header) {
  ExrPlanes planes{-1, -1, -1, -1};
  for (int i = 0; i < header.num_channels; ++i) {
    if (header.pixel_types[i] == TINYEXR_PIXELTYPE_UINT) continue;
    if (header.num_channels == 1) return ExrPlanes{0, 0, 0, -1};
    for (int part = 0; part < 4; ++part)
      if (header.channels[i].name == "RGBA"sv.substr(part, 1)) planes[part] = i;
  }
  if (std::min({planes[0], planes[1], planes[2]}) < 0) return std::nullopt;
  return planes;
}

std::vector<float> interleaved(const EXRHeader& header, const EXRImage& image, const ExrPlanes& planes) {
  std::vector<float> parts(std::size_t{4} * image.width * image.height, 1);
  const auto place = [&](unsigned char** channels, Int2 tile, Int2 sides) {
    const glm::i64vec2 corner = glm::i64vec2(tile) * glm::i64vec2(sides);
    for (auto y = std::max<std::int64_t>(corner.y, 0); y < corner.y + sides.y && y < image.height; ++y)
      for (auto x = std::max<std::int64_t>(corner.x, 0); x < corner.x + sides.x && x < image.width; ++x)
        for (int part = 0; part < 4 && planes[part] >= 0; ++part)
          parts[4 * (y * image.width + x) + part] =
              reinterpret_cast<const float*>(channels[planes[part]])[(y - corner.y) * sides.x + x - corner.x];
  };
  if (!header.tiled) place(image.images, Int2(0), {image.width, image.height});
  for (const EXRTile& tile : std::span(image.tiles, image.num_tiles))
    place(tile.images, {tile.offset_x, tile.offset_y}, {header.tile_size_x, header.tile_size_y});
  return parts;
}

class ImageReader {
public:
  ImageReader(std::string_view bytes, Bitmap::Content held, const std::string& called, Span place)
      : file(bytes), content(held), name(called), request(place) {}

  Bitmap read() {
    if (file.starts_with("\x76\x2f\x31\x01")) return readExr();
    const bool isRadiance = file.starts_with("#?");
    if (!isRadiance && !file.starts_with("\x89PNG") && !file.starts_with("\xff\xd8"))
      throw CompileError(request, fmt::format("{} is not a PNG, JPEG, HDR or EXR image", name),
                         file.substr(0, 1000).find("<svg") != std::string_view::npos
                             ? "`svg` reads an SVG file"
                             : "save it as one of those; a HEIC, WebP or AVIF file cannot be read");
    const int length = static_cast<int>(file.size());
    stbi_info_from_memory(data(), length, &size.x, &size.y, nullptr);
    // That gives no size for a PNG that is too large.
    if (file.size() > 24 && file.substr(12, 4) == "IHDR")
      for (int i = 0; i < 2; ++i)
        size[i] = (data()[16 + 4 * i] & 127) << 24 | data()[17 + 4 * i] << 16 | data()[18 + 4 * i] << 8 |
                  data()[19 + 4 * i];
    checkSize();
    if (!isRadiance) orientation = orientationOf(file);
    if (isRadiance) return fromNumbers(load(stbi_loadf_from_callbacks).get(), 1);
    if (content == Bitmap::Content::Data && stbi_is_16_bit_from_memory(data(), length))
      return fromNumbers(load(stbi_load_16_from_callbacks).get(), 65535);
    return fromBytes(load(stbi_load_from_callbacks).get());
  }

private:
  const unsigned char* data() const { return reinterpret_cast<const unsigned char*>(file.data()); }

  [[noreturn]] void refuse(std::string_view reason) const {
    throw CompileError(request, fmt::format("{} is damaged: {}", name, printable(reason.substr(0, 100))),
                       "save it again");
  }

  void checkSize() const {
    if (std::max(size.x, size.y) > longestSide || 1.0 * size.x * size.y > mostPixels)
      throw CompileError(request,
                         fmt::format("{} is {} by {} pixels, which is past the limit of {} along a side "
                                     "and {} in all",
                                     name, size.x, size.y, withCommas(longestSide),
                                     withCommas(static_cast<std::uint64_t>(mostPixels))),
                         "scale it down");
  }

  template <class Part>
  Decoded<Part> load(Part* (*loader)(const stbi_io_callbacks*, void*, int*, int*, int*, int)) {
    ByteStream stream{file, file.starts_with("#?")};
    Decoded<Part> parts(loader(&fromByteStream, &stream, &size.x, &size.y, nullptr, 4), stbi_image_free);
    if (stream.ranOut) refuse("it ends too soon");
    if (!parts || size.x < 1 || size.y < 1) refuse("it cannot be decoded");
    return parts;
  }

  Bitmap readExr() {
    const char* complaint = nullptr;
    const auto require = [&](int status) {
      if (status == TINYEXR_SUCCESS) return;
      const std::string reason = complaint ? complaint : "it cannot be decoded";
      FreeEXRErrorMessage(complaint);
      if (status == TINYEXR_ERROR_INVALID_DATA) refuse("it ends too soon, or cannot be decoded");
      throw CompileError(
          request, fmt::format("cannot read {}: {}", name, ticked(reason.substr(0, reason.find('\n')), 100)),
          "save it again as one layer, with ZIP or PIZ compression");
    };
    EXRVersion version;
    EXRHeader header;
    InitEXRHeader(&header);
    const std::unique_ptr<EXRHeader, int (*)(EXRHeader*)> freed(&header, FreeEXRHeader);
    require(ParseEXRVersionFromMemory(&version, data(), file.size()));
    require(ParseEXRHeaderFromMemory(&header, &version, data(), file.size(), &complaint));
    const auto& window = header.data_window;
    size = glm::clamp(Vec2(window.max_x, window.max_y) - Vec2(window.min_x, window.min_y) + 1.0, 0.0, 2e9);
    checkSize();
    if (size.x < 1 || size.y < 1) refuse("it has no pixels");
    const std::optional<ExrPlanes> planes = planesOf(header);
    if (!planes)
      throw CompileError(request, fmt::format("{} has no R, G and B channels of half or full floats", name),
                         "save it again as one layer");
    std::replace(header.requested_pixel_types, header.requested_pixel_types + header.num_channels,
                 TINYEXR_PIXELTYPE_HALF, TINYEXR_PIXELTYPE_FLOAT);
    EXRImage image;
    InitEXRImage(&image);
    // On a damaged file tinyexr frees this many planes. LoadEXRFromMemory leaves it at 0, and leaks them.
    image.num_channels = header.num_channels;
    require(LoadEXRImageFromMemory(&image, &header, data(), file.size(), &complaint));
    const std::unique_ptr<EXRImage, int (*)(EXRImage*)> freedImage(&image, FreeEXRImage);
    std::vector<float> parts = interleaved(header, image, *planes);
    // OpenEXR keeps colours multiplied by alpha.
    for (std::size_t at = 0; content == Bitmap::Content::Picture && at < parts.size(); at += 4)
      for (int i = 0; i < 3 && parts[at + 3] > 0; ++i) parts[at + i] /= parts[at + 3];
    return fromNumbers(parts.data(), 1);
  }

  Int2 shownSize() const { return orientation > 4 ? Int2(size.y, size.x) : size; }

  /// Where the file has a texel's first part.
  std::size_t indexOf(Int2 at) const {
    at.y = shownSize().y - 1 - at.y;
    if (orientation > 4) std::swap(at.x, at.y);
    if (orientation == 2 || orientation == 3 || orientation >= 7) at.x = size.x - 1 - at.x;
    if (orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7)
      at.y = size.y - 1 - at.y;
    return 4 * (static_cast<std::size_t>(at.y) * size.x + at.x);
  }

  Bitmap fromBytes(const unsigned char* parts) const {
    const Int2 shown = shownSize();
    Bitmap::Bytes turned(std::size_t{4} * size.x * size.y);
    unsigned char* next = turned.data();
    for (int y = 0; y < shown.y; ++y)
      for (int x = 0; x < shown.x; ++x, next += 4) std::memcpy(next, parts + indexOf({x, y}), 4);
    return {content == Bitmap::Content::Picture ? Format::Srgb8 : Format::Linear8, shown, std::move(turned),
            content};
  }

  /// In the smallest format that holds them.
  template <class Part>
  Bitmap fromNumbers(const Part* parts, double unit) const {
    const auto texel = [&](std::size_t index) {
      Vec4 value(parts[index], parts[index + 1], parts[index + 2], parts[index + 3]);
      for (int i = 0; i < 4; ++i) value[i] = std::isfinite(value[i]) ? value[i] / unit : 0;
      return content == Bitmap::Content::Picture ? glm::max(value, 0.0) : value;
    };
    bool isGrey = true, isShared = content == Bitmap::Content::Picture;
    for (std::size_t index = 0; index < std::size_t{4} * size.x * size.y; index += 4) {
      const Vec4 value = texel(index);
      isGrey &= value == Vec4(Vec3(value.x), 1);
      isShared &= value.w == 1 && maxOf(value) <= brightestShared;
    }
    const Format format = isGrey ? Format::Grey32 : isShared ? Format::SharedExponent : Format::Float32;
    return {format, shownSize(), [&](Int2 at) { return texel(indexOf(at)); }, content};
  }

  std::string_view file;
  Bitmap::Content content;
  const std::string& name;
  Span request;
  /// As the file has it.
  Int2 size{0};
  int orientation = 1;
};

} // namespace

Bitmap decodeImage(std::string_view bytes, Bitmap::Content content, const std::string& name, Span request) {
  return ImageReader(bytes, content, name, request).read();
}

} // namespace sdfc
