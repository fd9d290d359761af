#include "compiler/editor/places.hpp"

#include "compiler/source/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace sdfc::editor {
namespace {

constexpr std::string_view fileScheme = "file://";

/// A character's units are all counted at its first byte, except in UTF-8.
std::uint32_t unitsAt(char byte, Encoding encoding) {
  if (encoding == Encoding::Utf8) return 1;
  if (encoding == Encoding::Utf16 && static_cast<unsigned char>(byte) >= 0xf0) return 2;
  return startsCharacter(byte) ? 1 : 0;
}

} // namespace

std::uint32_t lengthIn(Encoding encoding, std::string_view text) {
  std::uint32_t length = 0;
  for (const char byte : text) length += unitsAt(byte, encoding);
  return length;
}

Position positionOf(const SourceFile& file, std::uint32_t offset, Encoding encoding) {
  const auto line = static_cast<std::uint32_t>(file.lineOf(offset) - 1);
  const std::uint32_t start = file.lineStarts[line];
  return {line, lengthIn(encoding, std::string_view(file.text).substr(start, offset - start))};
}

std::uint32_t offsetOf(std::string_view text, Position position, Encoding encoding) {
  const auto endsLine = [&](std::size_t i) { return text[i] == '\n' || text[i] == '\r'; };
  std::uint32_t offset = 0;
  for (std::uint32_t line = 0; line < position.line && offset < text.size(); ++offset)
    if (endsLine(offset) && !text.substr(offset).starts_with("\r\n")) ++line;
  for (std::uint32_t column = 0; offset < text.size() && !endsLine(offset); ++offset) {
    if (column >= position.character && startsCharacter(text[offset])) break;
    column += unitsAt(text[offset], encoding);
  }
  return offset;
}

std::string_view driveOfUri(std::string_view uri) {
  if (!uri.starts_with("file:/")) return {};
  uri.remove_prefix(uri.starts_with(fileScheme) ? fileScheme.size() : uri.find('/'));
  const std::string_view first = uri.substr(0, uri.find('/', 1)),
                         colon = first.substr(std::min<std::size_t>(2, first.size()));
  return colon == ":" || colon == "%3A" || colon == "%3a" ? first : "";
}

std::filesystem::path pathOfUri(std::string_view uri) {
  if (uri.starts_with("file:/")) {
    const std::size_t start = uri.starts_with(fileScheme) ? fileScheme.size() : uri.find('/');
    uri.remove_prefix(std::min(uri.find('/', start + driveOfUri(uri).size()), uri.size()));
  }
  std::string path;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    const char* digits = uri.data() + i + 1;
    unsigned code = 0;
    const bool isEscape = uri[i] == '%' && i + 2 < uri.size() &&
                          std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    path += isEscape ? static_cast<char>(code) : uri[i];
    if (isEscape) i += 2;
  }
  return path;
}

std::string uriOfPath(const std::filesystem::path& path, std::string_view drive) {
  std::error_code failure;
  std::string uri = std::string(fileScheme).append(drive);
  for (const char c : std::filesystem::absolute(path, failure).lexically_normal().generic_string()) {
    const bool isPlain =
        (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '-' && c <= '9') || c == '_' || c == '~';
    uri += isPlain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

} // namespace sdfc::editor
