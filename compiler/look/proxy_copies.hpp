#pragma once
// The proxies of a repeat, as formulas of the copy's number.

#include "compiler/analysis/ranges.hpp"
#include "compiler/look/proxy.hpp"

namespace sdfc {

/// Gives `body` that many times its copies, and returns the new one's number.
Formula multiplyCopies(ProxyBody& body, int times);

/// Where there are very many, those about the point stand for themselves, and farther ones for whole blocks.
/// If `isCoarse`, the farther ones are left out.
void repeatOnGrid(ProxyBody& body, const Shape& repeat, ExprRanges& ranges, bool isCoarse);

void repeatInRing(ProxyBody& body, const Shape& repeat, ExprRanges& ranges);

} // namespace sdfc
