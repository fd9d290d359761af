#include "compiler/mesh/storage.hpp"

#include "embedded/volume.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

namespace sdfc {
namespace {

// A node's word holds its distance (16 bits), its brick's number (11) and its brick's scale (5), which is 0
// if it has none. A brick is 8 words of 8 signed nibbles.
constexpr int unitsPerVoxel = 128, largestScale = 31, largestNibble = 7, wordsPerBrick = 8;
constexpr float stepPerScaleSquared = 1.0F / 2048;
/// Corrections below this many voxels are not worth a brick's bytes.
constexpr float leastDetail = 1.0F / 32;
static_assert(mostTableBytes / (4 * wordsPerBrick) <= 1 << 11);

float largestOf(const Volume::Brick& brick) {
  return std::max(std::ranges::max(brick), -std::ranges::min(brick));
}

std::string literal(double x) {
  const std::string digits = fmt::format("{}", static_cast<float>(x));
  return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

std::string literal(Vec3 v) {
  return fmt::format("vec3({}, {}, {})", literal(v.x), literal(v.y), literal(v.z));
}

/// `readers` defines `@nameCoarse(node)` and `@nameDetail(corner)`.
Primitive primitiveOf(Volume baked, const std::string& name, std::string readers, double cost) {
  const auto volume = std::make_shared<const Volume>(std::move(baked));
  std::string glsl = std::move(readers) + "\n" + std::string(embedded::volume());
  for (const auto& [key, value] : std::initializer_list<std::pair<std::string_view, std::string>>{
           {"@name", name},
           {"@extent", literal(volume->extent())},
           {"@half", literal(volume->half)},
           {"@voxel", literal(volume->voxel())},
           {"@reach", literal(volume->detailReach)}})
    for (std::size_t at = glsl.find(key); at != std::string::npos; at = glsl.find(key, at))
      glsl.replace(at, key.size(), value);
  glsl.pop_back();
  return {.name = "mesh",
          .function = name,
          .definitions = std::move(glsl),
          .evaluate = [volume](Vec3 p, std::span<const Vec4>) { return volume->at(p); },
          .bounds = [volume](std::span<const ArgumentRange>,
                             double level) { return Box::around(volume->half + level); },
          .slope = std::ceil(volume->slope * 64) / 64,
          .cost = cost};
}

/// Rounds the volume to what the words hold.
std::vector<std::uint32_t> pack(Volume& volume) {
  std::vector<std::uint32_t> words(volume.nodes.count());
  for (std::size_t node = 0; node < volume.nodes.count(); ++node) {
    const int units =
        std::clamp(static_cast<int>(std::round(volume.coarse[node] * unitsPerVoxel)), INT16_MIN, INT16_MAX);
    volume.coarse[node] = static_cast<float>(units) / unitsPerVoxel;
    words[node] = static_cast<std::uint32_t>(units) << 16;
    if (volume.brickOf[node] == Volume::noBrick) continue;
    Volume::Brick& brick = volume.bricks[volume.brickOf[node]];
    if (largestOf(brick) <= leastDetail) {
      volume.brickOf[node] = Volume::noBrick;
      continue;
    }
    const int scale =
        std::min(static_cast<int>(
                     std::ceil(std::sqrt(largestOf(brick) / (largestNibble + 0.4F) / stepPerScaleSquared))),
                 largestScale);
    const float step = static_cast<float>(scale * scale) * stepPerScaleSquared;
    words[node] |= (words.size() - volume.nodes.count()) / wordsPerBrick << 5 | scale;
    for (std::size_t i = 0; i < brick.size(); ++i) {
      const int nibble =
          std::clamp(static_cast<int>(std::round(brick[i] / step)), -largestNibble, largestNibble);
      brick[i] = static_cast<float>(nibble) * step;
      if (i % 8 == 0) words.push_back(0);
      words.back() |= static_cast<std::uint32_t>(nibble + 8) << 4 * (i % 8);
    }
  }
  volume.measure();
  return words;
}

std::string tableText(std::vector<std::uint32_t> words) {
  words.resize((words.size() + 3) / 4 * 4);
  std::string text = fmt::format("const uvec4 @nameTable[{0}] = uvec4[{0}](", words.size() / 4);
  for (std::size_t i = 0; i < words.size(); i += 4)
    text += fmt::format("{}{}uvec4({}u,{}u,{}u,{}u)", i > 0 ? "," : "", i % 8 == 0 ? "\n  " : " ", words[i],
                        words[i + 1], words[i + 2], words[i + 3]);
  return text + ");\n\nuint @nameWord(int i) {\n  return @nameTable[i >> 2][i & 3];\n}\n";
}

} // namespace

std::size_t tableBytes(const Volume& volume) {
  const auto bricks = std::ranges::count_if(
      volume.bricks, [](const Volume::Brick& brick) { return largestOf(brick) > leastDetail; });
  return 4 * (volume.nodes.count() + wordsPerBrick * bricks);
}

Primitive inTables(Volume volume, const std::string& name) {
  std::string readers = tableText(pack(volume));
  readers += fmt::format(R"(
uint @nameNode(ivec3 node) {{
  return @nameWord((node.z * {} + node.y) * {} + node.x);
}}

float @nameCoarse(ivec3 node) {{
  return float(int(@nameNode(node)) >> 16) / {};
}}

float @nameDetail(ivec3 corner) {{
  uint node = @nameNode(corner >> 2);
  int i = (corner.z & 3) * 16 + (corner.y & 3) * 4 + (corner.x & 3);
  uint word = @nameWord({} + int((node >> 5) & 2047u) * 8 + (i >> 3));
  float scale = float(node & 31u);
  return (float((word >> (4 * (i & 7))) & 15u) - 8.0) * scale * scale / {};
}}
)",
                         volume.nodes.size.y, volume.nodes.size.x, literal(unitsPerVoxel),
                         volume.nodes.count(), literal(1 / stepPerScaleSquared));
  return primitiveOf(std::move(volume), name, std::move(readers), 600);
}

Primitive inTextures(Volume volume, const std::string& name, std::vector<VolumeTexture>& textures) {
  constexpr int side = Volume::brickSide, bricksAcross = 32;
  // Brick 0 of the atlas is all zeros, for the nodes that have none.
  VolumeTexture grid{name + "Grid", volume.nodes.size, 2};
  for (std::size_t node = 0; node < volume.nodes.count(); ++node)
    grid.texels.insert(grid.texels.end(),
                       {volume.coarse[node], static_cast<float>(volume.brickOf[node] + 1)});
  const int across = volume.bricks.size() < 1 << 16 ? bricksAcross : 4 * bricksAcross;
  const Lattice slots{{across, across, volume.bricks.size() / across / across + 1}},
      texels{slots.size * side}, samples{Int3(side)};
  VolumeTexture atlas{name + "Bricks", texels.size, 1, std::vector<float>(texels.count())};
  for (std::size_t brick = 0; brick < volume.bricks.size(); ++brick)
    for (std::size_t i = 0; i < samples.count(); ++i)
      atlas.texels[texels.indexOf(slots.pointAt(brick + 1) * side + samples.pointAt(i))] =
          volume.bricks[brick][i];
  textures.push_back(std::move(grid));
  textures.push_back(std::move(atlas));
  return primitiveOf(std::move(volume), name,
                     fmt::format(R"(uniform highp sampler3D @nameGrid;
uniform highp sampler3D @nameBricks;

float @nameCoarse(ivec3 node) {{
  return texelFetch(@nameGrid, node, 0).r;
}}

float @nameDetail(ivec3 corner) {{
  int brick = int(texelFetch(@nameGrid, corner >> 2, 0).g);
  return texelFetch(@nameBricks, ivec3(brick % {0}, brick / {0} % {0}, brick / {1}) * 4 + (corner & 3), 0).r;
}}
)",
                                 across, across * across),
                     400);
}

} // namespace sdfc
