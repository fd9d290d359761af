#pragma once
// Grouping boxes by planes that are fixed in space. Unlike a median, these stay where they are when one shape
// moves or is added, so the rest of the shader stays as it was.

#include "compiler/primitives/geometry.hpp"

#include <map>
#include <span>
#include <vector>

namespace sdfc {

/// The box around the centres of `members`, which are places in `boxes`.
Box centresOf(std::span<const std::size_t> members, const std::vector<Box>& boxes);

/// Reorders `members`, which are places in `boxes`, so that those before the coarsest plane between them come
/// first. Each side keeps its order. Returns how many those are.
std::size_t splitByLattice(std::span<std::size_t> members, const std::vector<Box>& boxes);

/// A number below `count` that seldom changes as the point moves about in a frame of this size.
int placeOn(int count, Vec3 point, const Box& frame);

constexpr int latticeRegions = 16;

struct LatticeRegions {
  /// By a number below `latticeRegions`, which follows from where the region is.
  std::map<int, std::vector<std::size_t>> members;
  /// Those that are much larger than a region.
  std::vector<std::size_t> large;
  /// The size of a region.
  Box cell;
};

LatticeRegions regionsOf(std::span<const std::size_t> members, const std::vector<Box>& boxes);

} // namespace sdfc
