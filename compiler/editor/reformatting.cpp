#include "compiler/editor/reformatting.hpp"

#include "compiler/format/format.hpp"
#include "compiler/source/problem.hpp"
#include "compiler/syntax/lexer.hpp"

namespace sdfc::editor {

std::optional<std::vector<Replacement>> reformatting(const std::filesystem::path& path,
                                                     std::string_view text) {
  std::string tidy;
  try {
    Sources sources;
    tidy = formatScene(sources, path, text);
  } catch (const CompileError&) {
    return std::nullopt;
  }
  // Both texts have the same tokens in the same order, but for some `;` and `,` and the blanks in comments.
  const auto anchorFrom = [](std::string_view all, std::uint32_t offset) {
    SourceToken token = tokenFrom(all, offset);
    while (token.kind == TokenKind::Comment || token.isAmong({";", ","})) token = tokenFrom(all, token.end());
    return token;
  };
  std::vector<Replacement> edits;
  for (std::uint32_t oldAt = 0, newAt = 0; oldAt < text.size() || newAt < tidy.size();) {
    const SourceToken was = anchorFrom(text, oldAt), now = anchorFrom(tidy, newAt);
    const std::string_view gap = std::string_view(tidy).substr(newAt, now.begin - newAt);
    if (gap != text.substr(oldAt, was.begin - oldAt)) edits.push_back({oldAt, was.begin, std::string(gap)});
    oldAt = was.end();
    newAt = now.end();
  }
  return edits;
}

} // namespace sdfc::editor
