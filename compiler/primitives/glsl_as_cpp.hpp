#pragma once
// The formulas in glsl/, compiled as C++ in double precision. cmake/GlslAsCpp.cmake rewrites their text.

#include "compiler/primitives/geometry.hpp"

#include <glm/exponential.hpp>
#include <glm/trigonometric.hpp>

#include <bit>
#include <cstdint>

namespace sdfc::formula {

using vec2 = Vec2;
using vec3 = Vec3;
using vec4 = Vec4;
using uint = std::uint32_t;

using glm::abs, glm::atan, glm::clamp, glm::cos, glm::dot, glm::exp2, glm::floor, glm::length, glm::log2;
using glm::cross, glm::max, glm::min, glm::mix, glm::mod, glm::pow, glm::sign, glm::sin, glm::sqrt;

// The results are const so that a write to a swizzle does not compile.
inline const vec2 swizzle(double x, double y) { return {x, y}; }
inline const vec3 swizzle(double x, double y, double z) { return {x, y, z}; }

inline uint floatBitsToUint(double value) { return std::bit_cast<uint>(static_cast<float>(value)); }
inline double uintBitsToFloat(uint bits) { return std::bit_cast<float>(bits); }

#include "formulas.inc"

} // namespace sdfc::formula
