#pragma once

#include "compiler/scene/expr.hpp"

#include <array>

namespace sdfc {

/// The `args` of a paint. Colour and emission are linear vec3s.
enum class Channel : std::uint8_t { Color, Roughness, Metallic, Reflect, Emission };
constexpr int channelCount = 5;
constexpr std::array<std::string_view, channelCount> channelNames{"color", "roughness", "metallic", "reflect",
                                                                  "emission"};
/// The material of an unpainted shape, and the defaults of `material`.
constexpr std::array<Numbers, channelCount> defaultMaterial{{{{0.46, 0.44, 0.41, 0}, 3},
                                                             {{0.45, 0, 0, 0}, 1},
                                                             {{0, 0, 0, 0}, 1},
                                                             {{0, 0, 0, 0}, 1},
                                                             {{0, 0, 0, 0}, 3}}};

/// A material's channels, in the order of `Channel`.
using MaterialValue = std::array<Vec4, channelCount>;

} // namespace sdfc
