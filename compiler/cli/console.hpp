#pragma once
// What the commands read and write.

#include "compiler/cli/commands.hpp"

namespace sdfc::cli {

std::vector<Input> inputsOf(const Request& request);

/// To standard error. Returns the exit status that they call for.
int printDiagnostics(const Request& request, const std::vector<Diagnostic>& diagnostics);
/// A fault with no place in a scene.
int printFault(const Request& request, const std::string& message, const std::string& help = {});

/// Throws `std::system_error`.
void printOutput(std::string_view bytes);
/// Writes a good result's output and depfile, then prints its diagnostics. Returns the exit status.
int deliver(const Request& request, const Result& result);

} // namespace sdfc::cli
