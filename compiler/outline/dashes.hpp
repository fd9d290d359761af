#pragma once
// Lines by their length, and cut into dashes.

#include "compiler/outline/pen.hpp"
#include "compiler/source/span.hpp"

namespace sdfc {

enum class Cap { Butt, Round, Square };

/// A gentle curve, and how far along all the lines it starts and ends.
struct Stretch {
  Curve curve;
  double from = 0, to = 0;

  /// The parameter at that distance, where the speed is taken to change evenly.
  double parameterAt(double distance) const;
};

/// A line or a dash. It has at least one stretch.
struct Run {
  std::vector<Stretch> stretches;
  bool isClosed = false;
};

/// A dot becomes a run that is `tiny` long.
std::vector<Run> measured(const std::vector<Line>& lines, double tiny);

/// `pattern` has the lengths of a dash and of a gap, in turn, and starts again on each run, `offset` into it.
std::vector<Run> dashed(const std::vector<Run>& runs, std::vector<double> pattern, double offset, double tiny,
                        Span request);

} // namespace sdfc
