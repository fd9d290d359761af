#pragma once
// Pieces of messages.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace sdfc {

/// UTF-8 text that is safe on a terminal: control characters and broken bytes are replaced.
std::string printable(std::string_view text);
/// In backticks, and cut short if it is long.
std::string ticked(std::string_view text, std::size_t mostBytes = 60);
std::string withCommas(std::uint64_t number);
/// "1 argument", "2 arguments".
std::string counted(std::size_t count, std::string_view noun);
/// "did you mean `sphere`?", or nothing if no candidate is close.
std::string nearMiss(std::string_view name, std::span<const std::string_view> candidates);
/// A hint for the first comma in `code` that stands between two bare runs of digits, or nothing.
std::string decimalCommaHelp(std::string_view code);

constexpr bool startsCharacter(char byte) { return (byte & 0xc0) != 0x80; }

} // namespace sdfc
