#pragma once

#include "compiler/source/span.hpp"

#include <exception>
#include <string>
#include <utility>
#include <vector>

namespace sdfc {

/// A further place that explains a problem: a call on the way to it, or an earlier definition.
struct Note {
  Span span;
  std::string message;
};

/// An error or a warning, before its span is turned into lines and columns.
struct Problem {
  Span span;
  std::string message;
  std::string help;
  std::vector<Note> notes;
  /// It is no fault, but what `print` has to say.
  bool isRemark = false;
};

/// Ends a compile.
struct CompileError : std::exception {
  explicit CompileError(Problem what) : problem(std::move(what)) {}
  CompileError(Span span, std::string message, std::string help = {})
      : problem{span, std::move(message), std::move(help)} {}
  const char* what() const noexcept override { return problem.message.c_str(); }

  Problem problem;
};

/// Unless the list has one at the same place.
inline void addOnce(std::vector<Problem>& problems, Problem problem) {
  for (const Problem& other : problems)
    if (other.span.file == problem.span.file && other.span.begin == problem.span.begin) return;
  problems.push_back(std::move(problem));
}

} // namespace sdfc
