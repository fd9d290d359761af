#pragma once
// Finds the functions that a shader can keep. A run has written each call out in full, so each function is
// run once more on symbols. A call is kept only if putting its arguments in for those gives the very same
// node.

#include "compiler/library/context.hpp"

namespace sdfc {

struct SeenCall {
  Closure function;
  /// One for each parameter.
  std::vector<Value> args;
  Value result;
};

struct SeenFunction {
  Origin origin;
  std::vector<std::string_view> parameters;
  std::vector<SeenCall> calls;
  /// The longest chain of calls that starts with it.
  int height = 0;
  /// Whether it calls itself, or is called too often to be listed.
  bool isLost = false;
};

/// Runs a function and leaves no trace in the scene, or gives no value. With `seesCalls`, those that it makes
/// are added to their functions'.
using Rerun = std::function<Value(const Closure& function, std::vector<Value> args, bool seesCalls)>;

/// Adds to `Graph::written`. Its callers must have had their turn.
void keepFunction(const SeenFunction& seen, Context& context, const Rerun& rerun);

} // namespace sdfc
