#include "compiler/mesh/volume/storage.hpp"

#include "compiler/glsl/files.hpp"
#include "compiler/glsl/print.hpp"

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

/// `data` defines the hooks that the file of readers needs.
Primitive primitiveOf(Volume baked, const std::string& name, const std::string& data,
                      std::string_view readers, double cost) {
  const auto volume = std::make_shared<const Volume>(std::move(baked));
  const std::string code =
      data + printConstant("volumeExtent", volume->extent()) + printConstant("volumeHalf", volume->half) +
      printConstant("volumeVoxel", volume->voxel()) + printConstant("volumeReach", volume->detailReach) +
      withSwitches(readers, {}) + withSwitches("mesh/volume/volume.glsl", {});
  return {.name = "mesh",
          .function = name,
          .definitions = withStem(code, "volume", name),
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

} // namespace

std::size_t tableBytes(const Volume& volume) {
  const auto bricks = std::ranges::count_if(
      volume.bricks, [](const Volume::Brick& brick) { return largestOf(brick) > leastDetail; });
  return 4 * (volume.nodes.count() + wordsPerBrick * bricks);
}

Primitive inTables(Volume volume, const std::string& name) {
  std::vector<std::uint32_t> words = pack(volume);
  const std::string data = printConstant("volumeWidth", integer(volume.nodes.size.x)) +
                           printConstant("volumeHeight", integer(volume.nodes.size.y)) +
                           printConstant("volumeFirstBrick", integer(std::ssize(volume.coarse))) +
                           printConstant("volumeUnit", 1.0 / unitsPerVoxel) +
                           printConstant("volumeDetailUnit", stepPerScaleSquared);
  Primitive mesh = primitiveOf(std::move(volume), name, data, "mesh/volume/in_tables.glsl", 600);
  mesh.words = std::move(words);
  return mesh;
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
  return primitiveOf(std::move(volume), name, printConstant("volumeAcross", integer(across)),
                     "mesh/volume/in_textures.glsl", 400);
}

} // namespace sdfc
