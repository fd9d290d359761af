#pragma once

#include "compiler/source/problem.hpp"
#include "compiler/source/sources.hpp"

namespace sdfc {

struct ReportStyle {
  bool warning = false;
  bool colored = false;
};

/// The problem as people read it: its place, an excerpt with the span underlined, the help and the notes.
std::string report(const Sources& sources, const Problem& problem, ReportStyle style);

} // namespace sdfc
