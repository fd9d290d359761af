#include "compiler/image/bitmap.hpp"

#include <glm/gtc/packing.hpp>

#include <cstring>
#include <numbers>

namespace sdfc {
namespace {

using Format = Bitmap::Format;
using std::numbers::pi;

template <class Stored>
Stored storedAt(const unsigned char* bytes) {
  Stored value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

Vec4 decoded(Format format, const unsigned char* bytes) {
  static const auto linear = [] {
    std::array<double, 256> table{};
    for (int i = 0; i < 256; ++i) table.at(i) = linearFromSrgb(Vec3(i / 255.0)).x;
    return table;
  }();
  switch (format) {
  case Format::Srgb8: return {linear[bytes[0]], linear[bytes[1]], linear[bytes[2]], bytes[3] / 255.0};
  case Format::Linear8: return Vec4(bytes[0], bytes[1], bytes[2], bytes[3]) / 255.0;
  case Format::SharedExponent: return {glm::unpackF3x9_E1x5(storedAt<std::uint32_t>(bytes)), 1};
  case Format::Grey32: return {Vec3(storedAt<float>(bytes)), 1};
  default: return storedAt<glm::vec4>(bytes);
  }
}

/// Nine bits for each part, and five for the exponent. GLM's own packing stops at half of the range.
std::uint32_t withSharedExponent(Vec3 color) {
  int exponent = 0;
  std::frexp(std::max(maxOf(color) * 512 / 511, 0x1p-16), &exponent);
  exponent = std::min(exponent, 16);
  const glm::uvec3 parts(glm::clamp(glm::round(color * std::ldexp(1.0, 9 - exponent)), 0.0, 511.0));
  return parts.x | parts.y << 9 | parts.z << 18 | static_cast<std::uint32_t>(exponent + 15) << 27;
}

void encode(Format format, Vec4 value, unsigned char* bytes) {
  const auto store = [&](const auto& stored) { std::memcpy(bytes, &stored, sizeof stored); };
  switch (format) {
  case Format::Srgb8: return encode(Format::Linear8, {srgbFromLinear(value), value.w}, bytes);
  case Format::Linear8: return store(glm::u8vec4(glm::clamp(value, 0.0, 1.0) * 255.0 + 0.5));
  case Format::SharedExponent: return store(withSharedExponent(value));
  case Format::Grey32: return store(static_cast<float>(value.x));
  default: return store(glm::vec4(value));
  }
}

double wrapped(double at, double size, Wrap wrap) {
  if (wrap == Wrap::Repeat) at = glm::mod(at, size);
  if (wrap == Wrap::Mirror) at = size - 0.5 - std::abs(glm::mod(at + 0.5, 2 * size) - size);
  return at > 0 ? std::min(at, size - 1) : 0;
}

Wrap wrapAlong(int axis, Wrap wrap) {
  return wrap != Wrap::Panorama ? wrap : axis == 0 ? Wrap::Repeat : Wrap::Clamp;
}

} // namespace

Vec3 linearFromSrgb(Vec3 encoded) {
  for (int i = 0; i < 3; ++i)
    encoded[i] = encoded[i] < 0.04045 ? encoded[i] / 12.92 : std::pow((encoded[i] + 0.055) / 1.055, 2.4);
  return encoded;
}

Vec3 srgbFromLinear(Vec3 linear) {
  for (int i = 0; i < 3; ++i)
    linear[i] = linear[i] < 0.0031308 ? 12.92 * linear[i] : 1.055 * std::pow(linear[i], 1 / 2.4) - 0.055;
  return linear;
}

Vec2 panoramaPlace(Vec3 direction) {
  return {0.5 + std::atan2(direction.x, 0.0 - direction.z) / (2 * pi),
          0.5 + std::atan2(direction.y, std::hypot(direction.x, direction.z)) / pi};
}

Vec3 panoramaDirection(Vec2 place) {
  const double turn = 2 * pi * (place.x - 0.5), rise = pi * (place.y - 0.5);
  return {std::cos(rise) * std::sin(turn), std::sin(rise), -std::cos(rise) * std::cos(turn)};
}

Bitmap::Bitmap(Format stored, Int2 size, Bytes finest, Content held)
    : format(stored), content(held), full(size) {
  levels.push_back(std::move(finest));
  addLevels();
}

Bitmap::Bitmap(Format stored, Int2 size, const Painter& paint, Content held)
    : format(stored), content(held), full(size) {
  levels.emplace_back(bytesPerTexel(format) * size.x * size.y);
  for (int y = 0; y < size.y; ++y)
    for (int x = 0; x < size.x; ++x) put({x, y}, 0, paint({x, y}));
  addLevels();
}

Vec4 Bitmap::texel(Int2 at, int level) const {
  return decoded(format, &levels[level][bytesPerTexel(format) * (at.y * size(level).x + at.x)]);
}

void Bitmap::put(Int2 at, int level, Vec4 value) {
  encode(format, value, &levels[level][bytesPerTexel(format) * (at.y * size(level).x + at.x)]);
}

Vec4 Bitmap::at(Vec2 uv, Wrap wrap, int level) const {
  const Vec2 sides(size(level)), place = uv * sides - 0.5, first = glm::floor(place);
  Vec4 sum(0);
  for (int i = 0; i < 4; ++i) {
    const Vec2 corner = first + Vec2(i & 1, i >> 1), shares = 1.0 - glm::abs(place - corner);
    const Vec2 inside(wrapped(corner.x, sides.x, wrapAlong(0, wrap)),
                      wrapped(corner.y, sides.y, wrapAlong(1, wrap)));
    Vec4 value = texel(Int2(inside + 0.5), level);
    if (wrap == Wrap::Clear && inside != corner) value.w = 0;
    sum += shares.x * shares.y * value;
  }
  return sum;
}

Vec4 Bitmap::meanOver(Int2 at, Int2 ofSize, int level) const {
  const Vec2 ratio = Vec2(size(level)) / Vec2(ofSize), low = Vec2(at) * ratio, high = low + ratio;
  const Int2 end = glm::min(Int2(glm::ceil(high)), size(level));
  Vec4 sum(0);
  double weights = 0;
  for (int y = static_cast<int>(low.y); y < end.y; ++y)
    for (int x = static_cast<int>(low.x); x < end.x; ++x) {
      const Vec2 covered = glm::min(Vec2(x, y) + 1.0, high) - glm::max(Vec2(x, y), low);
      const Vec4 value = texel({x, y}, level);
      const double area = covered.x * covered.y,
                   weight = content == Content::Picture ? area * (value.w + 1e-6) : area;
      sum += Vec4(weight * Vec3(value), area * value.w);
      weights += weight;
    }
  return {Vec3(sum) / weights, sum.w / (ratio.x * ratio.y)};
}

void Bitmap::addLevels() {
  for (int level = 1; size(level - 1) != Int2(1); ++level) {
    const Int2 sides = size(level);
    levels.emplace_back(bytesPerTexel(format) * sides.x * sides.y);
    for (int y = 0; y < sides.y; ++y)
      for (int x = 0; x < sides.x; ++x) put({x, y}, level, meanOver({x, y}, sides, level - 1));
  }
  if (content == Content::Picture) colorWhatIsClear();
  extremes = {Vec4(infinity), Vec4(-infinity)};
  for (int y = 0; y < full.y; ++y)
    for (int x = 0; x < full.x; ++x) {
      const Vec4 value = texel({x, y});
      extremes = {glm::min(extremes.low, value), glm::max(extremes.high, value)};
    }
}

void Bitmap::colorWhatIsClear() {
  for (int level = levelCount() - 2; level >= 0; --level) {
    const Int2 sides = size(level);
    for (int y = 0; y < sides.y; ++y)
      for (int x = 0; x < sides.x; ++x)
        if (texel({x, y}, level).w == 0)
          put({x, y}, level, {Vec3(texel(Int2(x, y) * size(level + 1) / sides, level + 1)), 0});
  }
}

Bitmap Bitmap::resampled(Int2 newSize) const {
  int level = 0;
  while (level + 1 < levelCount() && glm::all(glm::greaterThanEqual(size(level + 1), 2 * newSize))) ++level;
  return {Format::Float32, newSize, [&](Int2 at) { return meanOver(at, newSize, level); }, content};
}

Vec4 Bitmap::slope(Wrap wrap) const {
  std::array<Vec4, 2> steepest{};
  for (int y = 0; y < full.y; ++y) {
    // A row also counts in the next one towards the pole, where the circles of latitude are shorter.
    const double fromPole = std::max(std::min(y, full.y - 1 - y) - 0.5, 0.5) / full.y;
    const Vec2 spans = wrap == Wrap::Panorama ? Vec2(2 * pi * std::sin(pi * fromPole), pi) : Vec2(1);
    for (int x = 0; x < full.x; ++x) {
      const Vec4 own = texel({x, y});
      for (int axis = 0; axis < 2; ++axis) {
        Int2 next(x, y);
        const bool isAtEdge = next[axis] == 0 || next[axis] + 1 == full[axis];
        next[axis] =
            static_cast<int>(std::lround(wrapped(next[axis] + 1, full[axis], wrapAlong(axis, wrap))));
        Vec4 rise = glm::abs(texel(next) - own);
        if (wrap == Wrap::Clear && isAtEdge) rise.w = std::max(rise.w, std::abs(own.w));
        steepest.at(axis) = glm::max(steepest.at(axis), rise * (full[axis] / spans[axis]));
      }
    }
  }
  return glm::sqrt(steepest[0] * steepest[0] + steepest[1] * steepest[1]);
}

} // namespace sdfc
