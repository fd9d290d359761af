#pragma once
// Files and places in them, as the protocol names them.

#include "compiler/source/sources.hpp"

namespace sdfc::editor {

/// What a column counts.
enum class Encoding : std::uint8_t { Utf8, Utf16, Utf32 };

/// Both from 0.
struct Position {
  std::uint32_t line = 0, character = 0;
};

std::uint32_t lengthIn(Encoding encoding, std::string_view text);
Position positionOf(const SourceFile& file, std::uint32_t offset, Encoding encoding);
/// A place past the end of its line or of the text is taken for that end.
std::uint32_t offsetOf(std::string_view text, Position position, Encoding encoding);

/// The `/c:` of a file on Windows as the URI spells it, or nothing.
std::string_view driveOfUri(std::string_view uri);
/// A document that is no file is named by its URI. The drive is left out, because the WebAssembly build knows
/// only POSIX paths, and Windows takes those to be on the current drive.
std::filesystem::path pathOfUri(std::string_view uri);
std::string uriOfPath(const std::filesystem::path& path, std::string_view drive = {});

} // namespace sdfc::editor
