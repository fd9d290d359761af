#include "compiler/cli/depfile.hpp"

#include "compiler/source/wording.hpp"

#include <fmt/format.h>

namespace sdfc::cli {
namespace {

enum class RuleSide { Target, Prerequisite };

void requireReadable(const std::string& name) {
  const auto refuse = [&](std::string_view cause) {
    throw std::runtime_error(
        fmt::format("a depfile cannot name {}: Make cannot read {}", ticked(name, 300), cause));
  };
  if (name.find(';') != std::string::npos) refuse("a `;` in a name");
  if (name.find_first_of("\n\r\t\v\f") != std::string::npos) refuse("a tab or a line break in a name");
  if (name.ends_with('\\') || name.ends_with(' ') || name.ends_with('&'))
    refuse(fmt::format("a name that ends in `{}`", name.back()));
  if (name.ends_with(')') && name.find('(') != std::string::npos)
    refuse("a name that ends in brackets, which it takes for a member of an archive");
}

/// Ninja knows fewer escapes than Make, so there is none where Make can do without.
std::string escaped(const std::string& name, RuleSide side) {
  requireReadable(name);
  // A pattern that matches no file stands for itself, but one with `*` or `?` would match others too.
  const bool isPattern = name.find_first_of("*?") != std::string::npos;
  std::string text;
  for (const char c : name) {
    if (c == ' ' || c == '#' || c == ':' || c == (side == RuleSide::Target ? '%' : '|'))
      text.append(text.size() - (text.find_last_not_of('\\') + 1) + 1, '\\');
    if (c == '$') text += '$';
    if (isPattern && std::string_view("*?[\\").find(c) != std::string_view::npos) text += '\\';
    if (c == '=' && side == RuleSide::Target)
      text += "$(strip =)";
    else
      text += c;
  }
  return text;
}

} // namespace

std::string depfileText(const std::string& target, std::span<const std::filesystem::path> files) {
  // Make needs `%` and `=` escaped in a target, and Ninja knows no escape for either.
  const RuleSide targetSide = std::getenv("MAKELEVEL") ? RuleSide::Target : RuleSide::Prerequisite;
  std::string list, emptyRules;
  for (const std::filesystem::path& file : files) {
    const std::string name = file.string();
    // With `=` in its first word, Make would take the list for the setting of a variable.
    if (targetSide == RuleSide::Target && emptyRules.empty() && name.find('=') != std::string::npos)
      list += " /dev/null";
    list += " \\\n  " + escaped(name, RuleSide::Prerequisite);
    // These let Make go on after a file is deleted.
    emptyRules += escaped(name, targetSide) + ":\n";
  }
  const auto ruleFor = [&](RuleSide spelling) { return escaped(target, spelling) + ":" + list + "\n"; };
  // CMake knows a target with `=` only as it is written, in a line that Make passes over.
  const bool needsBoth =
      targetSide == RuleSide::Target && target.starts_with('/') && target.find('=') != std::string::npos;
  return (needsBoth ? ruleFor(RuleSide::Prerequisite) : "") + ruleFor(targetSide) + emptyRules;
}

} // namespace sdfc::cli
