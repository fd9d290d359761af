#include "compiler/std/standard.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <vector>

namespace sdfc {
namespace {

constexpr std::pair<std::string_view, std::string_view> standardTexts[]{
#include "std_files.inc"
};

std::string_view importNameOf(std::string_view path) { return path.substr(0, path.rfind('.')); }

void gatherEntries(std::string_view file, std::string_view text, std::vector<StandardEntry>& entries) {
  std::istringstream lines{std::string(text)};
  std::string comment;
  bool isInExample = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("// Example:")) {
      entries.back().example = fmt::format("import \"{}\"", file);
      isInExample = true;
    } else if (line.starts_with("// ") && isInExample) {
      entries.back().example += '\n' + line.substr(5);
    } else if (line.starts_with("// ")) {
      comment += line.substr(comment.empty() ? 3 : 2);
    } else {
      if (line.starts_with("fn "))
        entries.push_back({std::string(file), line.substr(3, line.find('(') - 3),
                           line.substr(3, line.find(") =") - 2), comment});
      comment.clear();
      isInExample = false;
    }
  }
}

} // namespace

std::optional<StandardFile> standardFile(std::string_view name) {
  for (const auto& [path, text] : standardTexts)
    if (name == importNameOf(path)) return StandardFile{fmt::format("<{}>", name), text};
  return std::nullopt;
}

bool isStandard(const std::filesystem::path& path) { return path.native().starts_with("<std/"); }

std::string standardFileList() {
  std::vector<std::string_view> names;
  for (const auto& [path, text] : standardTexts) names.push_back(importNameOf(path));
  return fmt::format("\"{}\"", fmt::join(names, "\", \""));
}

std::span<const StandardEntry> standardEntries() {
  static const std::vector<StandardEntry> all = [] {
    std::vector<StandardEntry> entries;
    for (const auto& [path, text] : standardTexts) gatherEntries(importNameOf(path), text, entries);
    return entries;
  }();
  return all;
}

const StandardEntry* standardEntry(std::string_view name) {
  const auto found = std::ranges::find(standardEntries(), name, &StandardEntry::name);
  return found == standardEntries().end() ? nullptr : &*found;
}

} // namespace sdfc
