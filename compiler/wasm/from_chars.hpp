#pragma once
// Emscripten's libc++ lacks this overload, so every file of that build starts with it.

#include <charconv>

namespace std {
from_chars_result from_chars(const char* first, const char* last, double& value);
}
