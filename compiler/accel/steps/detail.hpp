#pragma once
// A formula as a sum of levels of detail, from the coarsest to the finest.

#include "compiler/analysis/ranges.hpp"

namespace sdfc {

struct Detail {
  ExprId value;
  /// The later levels together: where they nearly always lie, and where they can be taken to.
  Interval likelyRest, rest;
};

/// The first level holds the cheap terms, and may be 0. The later ones are costly.
std::vector<Detail> levelsOfDetail(Graph& graph, ExprRanges& ranges, ExprId formula);

} // namespace sdfc
