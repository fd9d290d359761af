#include "compiler/format/format.hpp"

#include "compiler/format/words.hpp"
#include "compiler/syntax/parser.hpp"

namespace sdfc {
namespace {

std::string_view lineEndOf(std::string_view text) {
  const std::size_t first = text.find_first_of("\r\n");
  if (first == std::string_view::npos || text[first] == '\n') return "\n";
  return text.substr(first).starts_with("\r\n") ? "\r\n" : "\r";
}

/// Each round wraps long lines one level deeper. The last changes no line, so a second run finds no work.
std::string tidied(std::string text) {
  const std::string lineEnd(lineEndOf(text));
  for (bool wrapped = true; wrapped;) {
    std::vector<format::Word> words = format::wordsOf(text);
    format::indent(words);
    wrapped = format::wrapLongLines(words);
    text = format::print(words, lineEnd);
  }
  return text;
}

} // namespace

std::string formatScene(Sources& sources, const std::filesystem::path& path, std::string_view text) {
  constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
  const std::uint32_t file = sources.add(path, std::string(text));
  const std::string meaning = printTree(parse(sources, file));
  std::string result = tidied(sources[file].text);

  // The caller overwrites someone's work with this.
  Sources own;
  FaultList faults;
  if (result != sources[file].text && printTree(parse(own, own.add(path, result), faults)) != meaning)
    throw CompileError({file, 0, 0}, "formatting would change this scene, which is a fault in sdfc");
  if (text.starts_with(byteOrderMark)) result.insert(0, byteOrderMark);
  return result;
}

} // namespace sdfc
