#pragma once

#include <optional>

namespace sdfview {

constexpr int ctrlKeyCode = 17;

/// The number that browsers, and so Shadertoy's keyboard texture, give to a key of GLFW's.
std::optional<int> browserKeyCode(int glfwKey);

} // namespace sdfview
