#pragma once

#include "compiler/source/problem.hpp"

namespace sdfc {

/// A scene that is past a limit. Work stops there, where after other errors it goes on to find more.
struct LimitError : CompileError {
  using CompileError::CompileError;
};

/// Ends a compile with every error that it found. `problem` is the first.
struct CompileErrors : CompileError {
  explicit CompileErrors(std::vector<Problem> problems)
      : CompileError(problems.front()), all(std::move(problems)) {}

  std::vector<Problem> all;
};

/// The errors of one compile, one for each place.
class FaultList {
public:
  static constexpr std::size_t most = 100;

  /// Does nothing once the list is full.
  void add(Problem problem);
  bool isFull() const { return found.size() >= most; }
  /// By file, and from the top of each.
  std::vector<Problem> inOrder() const;
  /// Throws `CompileErrors`.
  void throwIfAny() const;

  /// In the order of their finding.
  std::vector<Problem> found;
};

} // namespace sdfc
