// `sdfc fmt` and `sdfc lsp`.
#include "compiler/cli/console.hpp"
#include "compiler/editor/server.hpp"
#include "compiler/format/format.hpp"
#include "compiler/pipeline.hpp"
#include "compiler/source/big_stack.hpp"
#include "compiler/source/faults.hpp"
#include "compiler/source/write_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <iostream>

namespace sdfc::cli {
namespace {

Problem firstDifference(const SourceFile& file, std::string_view text, std::string_view tidy) {
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(text, tidy).in1 - text.begin());
  // The file has lost any byte order mark.
  const auto at = static_cast<std::uint32_t>(same - (text.size() - file.text.size()));
  return {{0, at, at}, "this file is not formatted", "`sdfc fmt` without `--check` formats it"};
}

std::vector<Problem> formatFile(Sources& sources, const std::string& name, bool onlyChecks) {
  const bool isStream = name == "-";
  try {
    std::ifstream file = isStream ? std::ifstream() : sources.open(name, {});
    const std::string text = readSourceText(isStream ? std::cin : file);
    std::string tidy;
    onBigStack([&] { tidy = formatScene(sources, isStream ? "<stdin>" : name, text); });
    if (onlyChecks && tidy != text) return {firstDifference(sources[0], text, tidy)};
    if (!onlyChecks && isStream) printOutput(tidy);
    if (!isStream && tidy != text) rewriteFile(name, tidy);
    return {};
  } catch (const CompileErrors& errors) {
    return errors.all;
  } catch (const CompileError& error) {
    return {error.problem};
  } catch (const std::system_error& error) {
    return {{{}, error.what()}};
  }
}

/// Nothing at the end of the input.
std::optional<std::string> readMessage(std::istream& input) {
  constexpr std::string_view lengthHeader = "content-length:";
  constexpr std::size_t longest = std::size_t{1} << 29;
  std::optional<std::size_t> length;
  std::string line;
  while (std::getline(input, line) && line != "\r" && !line.empty()) {
    std::ranges::transform(line, line.begin(), [](unsigned char c) { return std::tolower(c); });
    std::erase(line, ' ');
    std::size_t number = 0;
    if (line.starts_with(lengthHeader) &&
        std::from_chars(line.data() + lengthHeader.size(), line.data() + line.size(), number).ec ==
            std::errc())
      length = number;
  }
  if (!input) return std::nullopt;
  if (!length || *length > longest)
    throw std::runtime_error("a message has no usable `Content-Length` header");
  std::string message(*length, '\0');
  if (!input.read(message.data(), std::ssize(message))) return std::nullopt;
  return message;
}

} // namespace

int runFormat(const Request& request) {
  std::vector<Diagnostic> diagnostics;
  for (const std::string& name : request.scenes) {
    Sources sources;
    for (const Problem& problem : formatFile(sources, name, request.onlyChecks))
      diagnostics.push_back(diagnosticOf(sources, problem, Diagnostic::Severity::Error));
  }
  return printDiagnostics(request, diagnostics);
}

int runLanguageServer(const Request& /*request*/) {
  LanguageServer server;
  // Only a buffer of its own can tell that more is waiting.
  std::ios::sync_with_stdio(false);
  while (const std::optional<std::string> message = readMessage(std::cin)) {
    for (const std::string& reply : server.receive(*message, std::cin.rdbuf()->in_avail() > 0))
      printOutput(fmt::format("Content-Length: {}\r\n\r\n{}", reply.size(), reply));
    if (const std::optional<int> status = server.exitStatus()) return *status;
  }
  // The editor has gone without a word.
  return exitFault;
}

} // namespace sdfc::cli
