#pragma once
// A whole shape's proxies, built from its leaves up.

#include "compiler/look/proxy.hpp"

namespace sdfc {

enum class ProxyUse : std::uint8_t {
  Lighting, ///< They follow what varies along a shape: its cuts, its bends and its emission.
  Aiming,   ///< Fewer and whole, since a poor fit costs only noise.
  Measuring,
};

std::vector<ProxyBody> proxiesOf(Scene& scene, ShapeId id, ProxyUse use);

/// An endless layer is mostly seen at a slant, so it counts as thicker, and as so many times that across.
constexpr double endlessThickness = 2, endlessDiagonal = 6;

/// The diagonal and the least side of the largest of the bodies, which copies do not add to.
std::pair<Formula, Formula> measure(Graph& graph, std::vector<ProxyBody> bodies);

} // namespace sdfc
