#pragma once

#include <stdexcept>

namespace sdfview {

/// A whole report, ready to print: the driver's complaints with the lines of the user's file, or what the
/// shader asks for and cannot have.
struct ShaderError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

} // namespace sdfview
