#pragma once
// A whole shape's proxies, built from its leaves up.

#include "compiler/look/proxy_lists.hpp"

namespace sdfc {

enum class ProxyUse : std::uint8_t {
  Lighting, ///< They follow what varies along a shape: its cuts, its bends and its emission.
  Aiming,   ///< Fewer and whole, since a poor fit costs only noise.
  Measuring,
};

std::vector<ProxyBody> proxiesOf(Scene& scene, ShapeId id, ProxyUse use);

} // namespace sdfc
