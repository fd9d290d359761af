#pragma once

#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace sdfc {

/// A folder with a few scenes, in which commands are held to their exit status.
struct ReleaseUser : ShellFolder {
  ReleaseUser() {
    write("ball.sdf", "param size = 1 in [0.5, 2]\nsphere(size)\n");
    write("moving.sdf", "sphere(0.5).translate(time, 0, mouse.x)\n");
    write("crowd.sdf", "union([sphere(0.3).translate(i, 9 * random(i), 0) for i in range(80)])\n");
    write("wrong.sdf", "\n spere(1)\n");
  }

  Outcome expect(int status, const std::string& script) const {
    Outcome outcome = run("set -eo pipefail\n" + script);
    CAPTURE(script, outcome.err);
    CHECK(outcome.status == status);
    return outcome;
  }

  /// The output of a script that must succeed.
  std::string output(const std::string& script) const { return expect(0, script).out; }
};

inline bool mentions(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

} // namespace sdfc
