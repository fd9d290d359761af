#pragma once

#include "compiler/outline/dashes.hpp"

namespace sdfc {

struct StrokeStyle {
  enum class Join { Mitre, Round, Bevel };
  double width = 1;
  Cap cap = Cap::Butt;
  Join join = Join::Mitre;
  double mitreLimit = 4;
};

/// Contours whose nonzero fill is the stroke, as SVG defines it.
std::vector<Curve> contoursOfStroke(const std::vector<Run>& runs, const StrokeStyle& style);

} // namespace sdfc
