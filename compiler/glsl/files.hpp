#pragma once
// The fixed GLSL files, by their paths under `compiler/`.
//
// Each is valid GLSL once its `#include` lines are filled in. It varies only through `#if SWITCH`, and
// through hooks: what the generator defines. Files in a `hooks` folder hold stubs of those, and never reach a
// shader.

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace sdfc {

using Switches = std::map<std::string, bool, std::less<>>;

const std::map<std::string_view, std::string_view>& fixedFiles();

/// A file after all that it includes, stubs too, with its switches left to the preprocessor.
std::string withStubs(std::string_view path);

/// A file without its includes, and with each `#if SWITCH` or `#if !SWITCH` decided.
std::string withSwitches(std::string_view path, const Switches& switches);

/// A copy of some code in which the names that start with `stem` start with `name`.
std::string withStem(std::string_view code, std::string_view stem, const std::string& name);

/// What a function in any of the files returns.
std::optional<std::string_view> fixedReturnType(std::string_view function);

} // namespace sdfc
