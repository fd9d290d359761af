#include "compiler/glsl/tokens.hpp"

#include <algorithm>

namespace sdfc {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool startsName(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '@' || c == '$' || c == '`';
}

/// Where a comment that starts at `at` ends, or `at` itself.
std::size_t pastComment(std::string_view code, std::size_t at) {
  if (code[at] != '/' || at + 1 == code.size()) return at;
  if (code[at + 1] == '/') return std::min(code.find('\n', at), code.size());
  return code[at + 1] == '*' ? std::min(code.find("*/", at + 2), code.size() - 2) + 2 : at;
}

std::size_t pastWord(std::string_view code, std::size_t at) {
  while (at < code.size() && (startsName(code[at]) || isDigit(code[at]))) ++at;
  return at;
}

std::size_t pastNumber(std::string_view code, std::size_t at) {
  const std::size_t whole = pastWord(code, at);
  const std::size_t end = code.substr(whole, 1) == "." ? pastWord(code, whole + 1) : whole;
  const bool hasSign =
      code[end - 1] == 'e' && code.substr(at, 2) != "0x" && code.find_first_of("+-", end) == end;
  return hasSign ? pastWord(code, end + 1) : end;
}

std::size_t pastSymbol(std::string_view code, std::size_t at) {
  const auto isAmong = [&](std::string_view signs) { return signs.find(code[at]) != std::string_view::npos; };
  std::size_t end = at + 1;
  if (end < code.size() && code[end] == code[at] && isAmong("+-&|<>")) ++end;
  return code.substr(end, 1) == "=" && isAmong("+-*/%&|^<>=!") ? end + 1 : end;
}

Definition definitionOf(std::string_view code) {
  Definition definition{std::string(code)};
  const std::vector<std::string_view> tokens = tokensOf(code);
  if (tokens[0] == "#" || tokens[0] == "struct") {
    definition.names.emplace_back(tokens[tokens[0] == "#" ? 2 : 1]);
    definition.kind = tokens[0] == "#" ? Definition::Kind::Verbatim : Definition::Kind::Struct;
  } else if (tokens[2] == "(") {
    definition.names.emplace_back(tokens[1]);
    definition.kind = Definition::Kind::Function;
  } else {
    const bool isFixed = tokens[0] == "const" || tokens[0] == "uniform";
    definition.kind = isFixed ? Definition::Kind::Constant : Definition::Kind::Variable;
    int depth = 0;
    bool isInValue = false;
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
      depth += nestingChange(tokens[i]);
      if (depth > 0) continue;
      isInValue = tokens[i] == "=" || (isInValue && tokens[i] != ",");
      const bool endsName = std::string_view("[=,;").find(tokens[i + 1]) != std::string_view::npos;
      if (!isInValue && startsName(tokens[i][0]) && endsName) definition.names.emplace_back(tokens[i]);
    }
  }
  return definition;
}

} // namespace

std::vector<std::string_view> tokensOf(std::string_view code) {
  std::vector<std::string_view> tokens;
  for (std::size_t at = 0, end = 0; at < code.size(); at = end) {
    end = pastComment(code, at);
    if (end > at) continue;
    end = std::max(pastWord(code, at), at + 1);
    if (code[at] != ' ' && code[at] != '\n') tokens.push_back(code.substr(at, end - at));
  }
  return tokens;
}

std::vector<std::string_view> wholeTokensOf(std::string_view code) {
  std::vector<std::string_view> tokens;
  for (std::size_t at = 0, end = 0; (at = code.find_first_not_of(" \n", end)) != std::string_view::npos;) {
    end = code[at] == '#'        ? std::min(code.find('\n', at), code.size())
          : isDigit(code[at])    ? pastNumber(code, at)
          : startsName(code[at]) ? pastWord(code, at)
                                 : std::max(pastComment(code, at), pastSymbol(code, at));
    tokens.push_back(code.substr(at, end - at));
  }
  return tokens;
}

bool isName(std::string_view token) { return !token.empty() && startsName(token[0]); }

int nestingChange(std::string_view token) {
  return token == "(" || token == "{" || token == "["   ? 1
         : token == ")" || token == "}" || token == "]" ? -1
                                                        : 0;
}

std::vector<Identifier> identifiersOf(std::string_view code) {
  const std::vector<std::string_view> tokens = tokensOf(code);
  std::vector<Identifier> found;
  bool isInStruct = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i] == "struct" || tokens[i] == "}") isInStruct = tokens[i] == "struct";
    if (!startsName(tokens[i][0]) || (i > 0 && (tokens[i - 1] == "." || tokens[i - 1] == "#"))) continue;
    const std::string_view next = i + 1 < tokens.size() ? tokens[i + 1] : "";
    if (!isInStruct || (next != ";" && next != "," && next != "[")) found.push_back({tokens[i], next == "("});
  }
  return found;
}

std::string renamed(std::string_view code, const std::function<std::string(std::string_view)>& newName) {
  std::string result;
  const char* copied = code.data();
  for (const Identifier& identifier : identifiersOf(code)) {
    result.append(copied, identifier.name.data()).append(newName(identifier.name));
    copied = identifier.name.data() + identifier.name.size();
  }
  return result.append(copied, code.data() + code.size());
}

std::vector<Definition> definitionsOf(std::string_view code) {
  std::vector<Definition> definitions;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0, end = 0; at < code.size(); at = end + 1) {
    end = std::min(code.find('\n', at), code.size());
    const std::vector<std::string_view> tokens = tokensOf(code.substr(at, end - at));
    for (const std::string_view token : tokens) depth += nestingChange(token);
    depth += int(code.substr(at).starts_with("#if")) - int(code.substr(at).starts_with("#endif"));
    if (depth > 0 || (tokens.empty() && end > at)) continue;
    if (!tokens.empty()) definitions.push_back(definitionOf(code.substr(start, end - start)));
    start = end + 1;
  }
  return definitions;
}

} // namespace sdfc
