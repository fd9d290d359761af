#pragma once
// Grouping boxes by place.

#include "compiler/plan/table.hpp"

namespace sdfc {

/// Reorders `members`, which are places in `boxes`, so that the first `count` lie to one side along the
/// widest axis.
void splitByPlace(std::span<std::size_t> members, const std::vector<Box>& boxes, std::size_t count);

/// An order in which every aligned run of `fan`, `fan * fan`, ... boxes lies close together.
std::vector<std::size_t> treeOrder(const std::vector<Box>& boxes, int fan);

/// For boxes in that order.
BoxTree buildTree(const std::vector<Box>& boxes, int fan);

/// How far a box's finite sides move for each unit of level.
double growthBetween(const Box& atZero, const Box& atLevel, double level);

} // namespace sdfc
