#pragma once

#include <string>

namespace sdfview {

/// Makes an OpenGL context that needs no display current. Every call shares one, which lasts until the end.
void useHeadlessContext();

/// Of the current context: the device and the driver's version.
std::string rendererName();

/// The message for a machine that gives no context.
extern const char* const missingOpenGl;

} // namespace sdfview
