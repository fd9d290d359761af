#pragma once
// A shape's bodies, taken together.

#include "compiler/look/proxy.hpp"

namespace sdfc {

using Bodies = std::vector<ProxyBody>;

void append(Bodies& all, Bodies more);
void forEachRun(Bodies& bodies, const std::function<void(Proxy&)>& change);
bool reachesAtMost(const Bodies& bodies, ProxyBody::Extent extent);

/// As one body with one shadow, unless they are many.
Bodies fused(Bodies bodies);

/// Lets some stand for their neighbours too, where there are more than a pixel can sum.
void thinOut(Bodies& bodies, double mostMembers);

/// An endless layer is mostly seen at a slant, so it counts as thicker, and as so many times that across.
constexpr double endlessThickness = 2, endlessDiagonal = 6;

/// The diagonal and the least side of the largest of the bodies, which copies do not add to.
std::pair<Formula, Formula> measure(Graph& graph, std::vector<ProxyBody> bodies);

} // namespace sdfc
