#pragma once

#include "compiler/scene/expr.hpp"

#include <array>

namespace sdfc {

/// The `args` of a paint. Colour and emission are linear vec3s.
enum class Channel : std::uint8_t {
  Color,
  Roughness,
  Metallic,
  Reflect,
  Emission,
  Transmission,
  Ior,
  Depth,
  Specular,
  Subsurface,
  Polish,     ///< 1 where the mirror image stays sharp, because no roughness was given.
  Height,     ///< Of bumps, in pixels.
  Density,    ///< Of a volume.
  Anisotropy, ///< Of a volume.
  Unlit,      ///< The share that shows `Color` as it is.
  ShadowOnly, ///< The share that shows the background, with shadows.
  Halo,       ///< Of a shape that shines.
  Opacity,    ///< The share of what lies under it that it covers.
};
constexpr int channelCount = 18;
constexpr int indexOf(Channel channel) { return static_cast<int>(channel); }
constexpr std::array<std::string_view, channelCount> channelNames{
    "color",   "roughness",  "metallic", "reflect",    "emission", "transmission",
    "ior",     "depth",      "specular", "subsurface", "polish",   "height",
    "density", "anisotropy", "unlit",    "shadowOnly", "halo",     "opacity"};

/// The material of an unpainted shape, and the defaults of `material`.
constexpr std::array<Numbers, channelCount> defaultMaterial = [] {
  std::array<Numbers, channelCount> all{};
  all[indexOf(Channel::Color)] = {{0.46, 0.44, 0.41, 0}, 3};
  all[indexOf(Channel::Roughness)] = {{0.45, 0, 0, 0}};
  all[indexOf(Channel::Emission)].width = 3;
  all[indexOf(Channel::Ior)] = {{1.5, 0, 0, 0}};
  all[indexOf(Channel::Depth)] = all[indexOf(Channel::Specular)] = all[indexOf(Channel::Halo)] =
      all[indexOf(Channel::Opacity)] = {{1, 0, 0, 0}};
  return all;
}();

/// A material's channels, in the order of `Channel`.
using MaterialValue = std::array<Vec4, channelCount>;

} // namespace sdfc
