#include "compiler/glsl/files.hpp"

#include "compiler/glsl/tokens.hpp"

#include <algorithm>
#include <set>
#include <vector>

namespace sdfc {
namespace {

constexpr std::string_view includeMark = "#include \"";

std::vector<std::string_view> linesOf(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t at = 0; at < text.size(); at += lines.back().size() + 1)
    lines.push_back(text.substr(at, text.find('\n', at) - at));
  return lines;
}

void appendWithIncludes(std::string_view path, std::set<std::string_view>& seen, std::string& text) {
  if (!seen.insert(path).second) return;
  for (const std::string_view line : linesOf(fixedFiles().at(path))) {
    if (line.starts_with(includeMark))
      appendWithIncludes(line.substr(includeMark.size(), line.size() - includeMark.size() - 1), seen, text);
    else
      text.append(line) += '\n';
  }
}

/// `A`, `!A`, or several of those with ` || ` between.
bool holds(std::string_view condition, const Switches& switches) {
  if (const std::size_t bar = condition.find(" || "); bar != std::string_view::npos)
    return holds(condition.substr(0, bar), switches) || holds(condition.substr(bar + 4), switches);
  return condition[0] == '!' ? !holds(condition.substr(1), switches) : switches.at(std::string(condition));
}

} // namespace

const std::map<std::string_view, std::string_view>& fixedFiles() {
  static const std::map<std::string_view, std::string_view> files{
#include "glsl_files.inc"
  };
  return files;
}

std::string withStubs(std::string_view path) {
  std::set<std::string_view> seen;
  std::string text;
  appendWithIncludes(path, seen, text);
  return text;
}

std::string withSwitches(std::string_view path, const Switches& switches) {
  std::string text;
  // Each open conditional: whether its present branch is kept, or nothing for an `#ifdef`, which is left in.
  std::vector<std::optional<bool>> branches;
  for (const std::string_view line : linesOf(fixedFiles().at(path))) {
    if (line.starts_with(includeMark)) continue;
    if (line.starts_with("#if ")) {
      branches.emplace_back(holds(line.substr(4), switches));
      continue;
    }
    if (line.starts_with("#ifdef")) branches.emplace_back();
    if (line == "#else" || line == "#endif") {
      const std::optional<bool> kept = branches.back();
      branches.pop_back();
      if (line == "#else") branches.push_back(kept ? std::optional(!*kept) : kept);
      if (kept) continue;
    }
    if (std::ranges::count(branches, std::optional(false)) == 0) text.append(line) += '\n';
  }
  return text;
}

std::string withStem(std::string_view code, std::string_view stem, const std::string& name) {
  return renamed(code, [&](std::string_view word) {
    return word.starts_with(stem) ? name + std::string(word.substr(stem.size())) : std::string(word);
  });
}

std::optional<std::string_view> fixedReturnType(std::string_view function) {
  static const auto types = [] {
    std::map<std::string_view, std::string_view> found;
    for (const auto& [path, text] : fixedFiles())
      for (const std::string_view line : linesOf(text)) {
        // Only a function's first line is two words and a bracket.
        const std::string_view head = line.substr(0, line.find('('));
        const std::size_t space = head.find(' ');
        if (head != line && space > 0 && std::ranges::count(head, ' ') == 1 && !head.starts_with("//"))
          found[head.substr(space + 1)] = head.substr(0, space);
      }
    return found;
  }();
  const auto found = types.find(function);
  return found == types.end() ? std::nullopt : std::optional(found->second);
}

} // namespace sdfc
