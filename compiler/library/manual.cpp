#include "compiler/library/manual.hpp"

#include "compiler/library/builtin.hpp"
#include "compiler/source/wording.hpp"
#include "compiler/std/standard.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

std::string wrapped(std::string_view text, std::string_view indent, std::size_t width) {
  std::string lines;
  while (!text.empty()) {
    const std::size_t fit = text.size() <= width ? text.size() : text.rfind(' ', width);
    const std::size_t end = std::min({fit, text.find('\n'), text.size()});
    lines += fmt::format("{}{}\n", indent, text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::string exampleOf(const Builtin& builtin) { return wrapped(builtin.example, "    ", std::string::npos); }

/// An example has none if it shows no shape, or needs a file that the examples lack.
bool hasPicture(const Builtin& builtin) {
  return builtin.topic != "Lists and checks" && !builtin.isConstant && builtin.name != "mesh" &&
         builtin.name != "glsl" && builtin.name != "print" && builtin.name != "quality";
}

/// The builtins, and then the standard library, whose topics are its files.
std::span<const Builtin> manualEntries() {
  static const std::vector<Builtin> all = [] {
    std::vector<Builtin> entries(builtins().begin(), builtins().end());
    for (const StandardEntry& entry : standardEntries())
      entries.push_back({.signature = entry.signature,
                         .doc = entry.doc,
                         .example = entry.example,
                         .name = entry.name,
                         .topic = entry.file});
    return entries;
  }();
  return all;
}

/// Calls `visit` with each topic's name and builtins.
void forEachTopic(const auto& visit) {
  for (std::span<const Builtin> rest = manualEntries(); !rest.empty();) {
    std::size_t count = 0;
    while (count < rest.size() && rest[count].topic == rest[0].topic) ++count;
    visit(rest[0].topic, rest.first(count));
    rest = rest.subspan(count);
  }
}

} // namespace

std::string manualIndex() {
  std::string text;
  forEachTopic([&](std::string_view topic, std::span<const Builtin> group) {
    std::string names;
    for (const Builtin& builtin : group) names += (names.empty() ? "" : " ") + builtin.name;
    text += fmt::format("{}\n{}\n", topic, wrapped(names, "  ", 76));
  });
  return text + "`sdfc doc NAME` describes one.\n";
}

std::string manualEntry(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Builtin& entry : manualEntries())
    if (names.emplace_back(entry.name) == name)
      return fmt::format("{}\n\n{}\n{}", entry.signature, wrapped(entry.doc, "  ", 76), exampleOf(entry));
  const std::string help = nearMiss(name, names);
  throw CompileError({}, "no builtin is named " + ticked(name),
                     help.empty() ? "`sdfc doc` lists them" : help);
}

std::string manualPage() {
  std::string contents, entries;
  forEachTopic([&](std::string_view topic, std::span<const Builtin> group) {
    contents += fmt::format("| {} |", topic);
    entries += fmt::format("\n## {}\n", topic);
    std::string table;
    for (const Builtin& builtin : group) {
      if (builtin.repeatsGlsl) {
        table += fmt::format("| `{}` | {} |\n", builtin.signature, builtin.doc);
        continue;
      }
      contents += fmt::format(" [{0}](#{0})", builtin.name);
      entries += fmt::format("\n### {}\n", builtin.name);
      if (hasPicture(builtin))
        entries += fmt::format("<img src=\"images/builtins/{}.jpg\" align=\"right\" alt=\"The example\">\n\n",
                               builtin.name);
      entries +=
          fmt::format("`{}`\n\n{}\n{}", builtin.signature, wrapped(builtin.doc, "", 110), exampleOf(builtin));
    }
    if (!table.empty()) {
      contents += " [GLSL's functions](#glsls-functions)";
      entries += "\n### GLSL's functions\n\n| Function | Gives |\n|---|---|\n" + table;
    }
    contents += " |\n";
  });
  return "# Builtins\n\n"
         "`sdfc doc NAME` prints any entry, and `sdfc doc --markdown > docs/builtins.md` writes this "
         "page.\n\n"
         "Arguments after `;` are by name only and may be left out. `name?` may be left out, and `name...` "
         "takes any\n"
         "number of arguments. `x.f(a)` means `f(x, a)`. Sizes are half-extents, and angles are radians.\n"
         "Each example is a whole scene. The names under `std/` are the standard library's, and need that "
         "`import`.\n\n"
         "| Topic | Names |\n|---|---|\n" +
         contents + entries;
}

} // namespace sdfc
