#include "compiler/glsl/linker.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>

namespace sdfc {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool startsName(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '@'; }

/// Calls `visit` with each word, number, comment and other character in turn.
template <class Visit>
void forEachToken(std::string_view code, const Visit& visit) {
  for (std::size_t at = 0, end = 0; at < code.size(); at = end) {
    end = at + 1;
    if (code.substr(at, 2) == "//") end = std::min(code.find('\n', at), code.size());
    if (startsName(code[at]) || isDigit(code[at]))
      while (end < code.size() && (startsName(code[end]) || isDigit(code[end]))) ++end;
    visit(code.substr(at, end - at));
  }
}

std::string_view takeUntil(std::string_view& text, std::string_view separator) {
  const std::string_view piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(piece.size() + separator.size(), text.size()));
  return piece;
}

template <class Map>
const auto& lookUp(const Map& map, std::string_view name) {
  const auto found = map.find(name);
  if (found == map.end()) throw std::logic_error("a shader template needs " + std::string(name));
  return found->second;
}

bool isSwizzle(std::string_view name) {
  return name.size() <= 4 && (name.find_first_not_of("xyzw") == std::string_view::npos ||
                              name.find_first_not_of("rgba") == std::string_view::npos);
}

} // namespace

std::string fillIn(std::string_view pattern, const Blanks& blanks) {
  std::string filled;
  // Each open conditional: whether its present branch is kept, or nothing for one that is left to GLSL.
  std::vector<std::optional<bool>> branches;
  while (!pattern.empty()) {
    std::string_view line = takeUntil(pattern, "\n");
    if (line.starts_with("#if ")) {
      const bool negated = line[4] == '!';
      branches.emplace_back(lookUp(blanks.flags, line.substr(negated ? 5 : 4)) != negated);
      continue;
    }
    if (line.starts_with("#ifdef")) branches.emplace_back();
    if (line == "#else" || line == "#endif") {
      const std::optional<bool> kept = branches.back();
      branches.pop_back();
      if (line == "#else") branches.push_back(kept ? std::optional(!*kept) : kept);
      if (kept) continue;
    }
    if (std::ranges::count(branches, std::optional(false)) > 0) continue;
    const std::size_t start = filled.size();
    const bool isBlankLine = line.empty();
    while (!line.empty()) {
      filled += takeUntil(line, "${");
      if (!line.empty()) filled += lookUp(blanks.texts, takeUntil(line, "}"));
    }
    if (isBlankLine || (filled.size() > start && filled.back() != '\n')) filled += '\n';
  }
  return filled;
}

std::vector<std::string> globalNames(std::string_view code) {
  std::vector<std::string> names;
  int depth = 0;
  bool inValue = false, afterDefine = false;
  std::string_view previous, beforePrevious;
  forEachToken(code, [&](std::string_view token) {
    if (afterDefine && token == "\n") inValue = afterDefine = false;
    if (token == " " || token == "\n" || token.starts_with("//")) return;
    if (previous == "define" && beforePrevious == "#") {
      names.emplace_back(token);
      inValue = afterDefine = true;
    }
    const bool endsName =
        token.size() == 1 && std::string_view("([{=;,").find(token[0]) != std::string_view::npos;
    const bool followsType = !beforePrevious.empty() && (startsName(beforePrevious[0]) ||
                                                         beforePrevious == "]" || beforePrevious == ",");
    if (depth == 0 && !inValue && endsName && followsType && startsName(previous[0]))
      names.emplace_back(previous);
    if (token == "(" || token == "{" || token == "[") ++depth;
    if (token == ")" || token == "}" || token == "]") --depth;
    if (depth == 0 && !afterDefine) inValue = token == "=" || (inValue && token != ";" && token != ",");
    beforePrevious = previous;
    previous = token;
  });
  return names;
}

std::string renamed(std::string_view code, const std::map<std::string, std::string, std::less<>>& names) {
  std::string result;
  forEachToken(code, [&](std::string_view token) {
    const auto found = startsName(token[0]) ? names.find(token) : names.end();
    if (found != names.end() && !result.ends_with('#') && !(result.ends_with('.') && isSwizzle(token)))
      result += found->second;
    else
      result += token.substr(token[0] == '@' ? 1 : 0);
  });
  return result;
}

void Linker::section(std::string heading) { headings.push_back(std::move(heading)); }

void Linker::add(std::string_view code) {
  while (!code.empty()) {
    std::string_view piece = takeUntil(code, "\n\n");
    piece.remove_prefix(std::min(piece.find_first_not_of('\n'), piece.size()));
    while (piece.ends_with('\n')) piece.remove_suffix(1);
    for (std::string& name : globalNames(piece)) {
      if (piece.find(' ' + name + '(') != std::string_view::npos) functions.insert(name);
      definers.emplace(std::move(name), definitions.size());
    }
    definitions.push_back({std::string(piece), headings.size() - 1});
  }
}

std::string Linker::link(std::vector<std::string> roots) const {
  std::vector<bool> isUsed(definitions.size());
  std::vector<std::size_t> waiting;
  const auto use = [&](std::string_view name) {
    for (auto [at, end] = definers.equal_range(name); at != end; ++at)
      if (!isUsed[at->second]) {
        isUsed[at->second] = true;
        waiting.push_back(at->second);
      }
  };
  std::ranges::for_each(roots, use);
  while (!waiting.empty()) {
    const std::string& code = definitions[waiting.back()].code;
    waiting.pop_back();
    forEachToken(code, [&](std::string_view token) {
      const std::size_t at = token.data() - code.data();
      if (!startsName(token[0]) || (at > 0 && code[at - 1] == '.')) return;
      // A local variable may have a function's name.
      if (code[at + token.size()] == '(' || !functions.contains(token)) use(token);
    });
  }

  std::string shader;
  std::size_t section = 0;
  bool wasOneLine = false;
  for (std::size_t i = 0; i < definitions.size(); ++i) {
    if (!isUsed[i]) continue;
    const Definition& definition = definitions[i];
    const bool isOneLine = definition.code.find('\n') == std::string::npos;
    if (definition.section != section)
      shader += "\n// ---- " + headings[definition.section] + " ----\n";
    else if (!(isOneLine && wasOneLine))
      shader += '\n';
    shader.append(definition.code) += '\n';
    section = definition.section;
    wasOneLine = isOneLine;
  }
  return shader;
}

} // namespace sdfc
