#pragma once
// A formula as a sum of layers, from the coarsest to the finest.

#include "compiler/analysis/ranges.hpp"

namespace sdfc {

struct Layer {
  ExprId value;
  /// The later layers together: where they nearly always lie, and where they can be taken to.
  Interval likelyRest, rest;
};

/// The first layer holds the cheap terms, and may be 0. The later ones are costly.
std::vector<Layer> layersOf(Graph& graph, ExprRanges& ranges, ExprId formula);

} // namespace sdfc
