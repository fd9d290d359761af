#include "compiler/glsl/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace sdfc {
namespace {

using Kind = Definition::Kind;

constexpr std::array headings{"Params: edit them within their ranges",
                              "The scene's constants",
                              "Settings",
                              "What the scene is made with",
                              "The scene's formulas",
                              "Motion",
                              "The scene",
                              "The scene's materials",
                              "Shapes and operators",
                              "Buffers",
                              "Marching",
                              "Light",
                              "The picture",
                              "Data: made for this scene, and not to be edited"};

/// Shapes and operators of more lines than this stand after the scene, and only their prototypes before it.
constexpr std::ptrdiff_t fewLines = 30;

class Layout {
public:
  explicit Layout(PlacedDefinitions given) : all(std::move(given)), definers(all) {
    std::ptrdiff_t lines = 0;
    for (const PlacedDefinition* own : all)
      if (own->section == Section::Shapes && own->definition.kind == Kind::Function)
        lines += 1 + std::ranges::count(own->definition.code, '\n');
    shapesComeFirst = lines <= fewLines;
    std::ranges::sort(all, {}, [&](const PlacedDefinition* own) { return std::pair(sectionOf(own), own); });
    // What the scene needs of later sections goes to the top, in one piece.
    for (const PlacedDefinition* own : all)
      if (sectionOf(own) <= Section::Declarations) place(own, sectionOf(own));
    std::set<const PlacedDefinition*> seen;
    for (const PlacedDefinition* own : all)
      if (sectionOf(own) <= Section::Paint) findNeeds(own, seen);
    std::ranges::sort(needs, {},
                      [&](const PlacedDefinition* own) { return std::pair(isDeferred(own), own); });
    for (const PlacedDefinition* own : needs) use(own, Section::Declarations);
    for (const PlacedDefinition* own : all) place(own, sectionOf(own));
  }

  std::vector<PlacedDefinition> ordered;

private:
  Section sectionOf(const PlacedDefinition* own) const {
    return own->section == Section::Shapes && shapesComeFirst ? Section::Declarations : own->section;
  }
  bool isDeferred(const PlacedDefinition* own) const {
    const bool isFunction = own->definition.kind == Kind::Function || own->definition.kind == Kind::Data;
    return isFunction && (sectionOf(own) == Section::Shapes || own->section == Section::Data);
  }

  void findNeeds(const PlacedDefinition* user, std::set<const PlacedDefinition*>& seen) {
    for (const PlacedDefinition* used : definers.usedBy(user->definition.code))
      if (sectionOf(used) > Section::Paint && seen.insert(used).second) needs.push_back(used);
  }

  void use(const PlacedDefinition* used, Section section) {
    if (!isDeferred(used) || sectionOf(used) <= section) return place(used, section);
    if (placed.contains(used) || !declared.insert(used).second) return;
    const std::string_view code = used->definition.code;
    const std::vector<std::string_view> tokens = tokensOf(code);
    const std::string_view head(tokens[0].data(), std::ranges::find(tokens, "{")[-1].data() + 1);
    for (const PlacedDefinition* type : definers.usedBy(head))
      if (type != used) place(type, section);
    ordered.push_back({section, {std::string(head) + ';', {}, Kind::Function}});
  }

  void place(const PlacedDefinition* own, Section section) {
    if (!placed.insert(own).second) return;
    for (const PlacedDefinition* used : definers.usedBy(own->definition.code)) use(used, section);
    ordered.push_back({section, own->definition});
  }

  PlacedDefinitions all, needs;
  Definers definers;
  bool shapesComeFirst = false;
  std::set<const PlacedDefinition*> placed, declared;
};

} // namespace

Definers::Definers(const PlacedDefinitions& all) {
  for (const PlacedDefinition* own : all)
    for (const std::string& name : own->definition.names) byName.emplace(name, own);
}

PlacedDefinitions Definers::usedBy(std::string_view code) const {
  PlacedDefinitions used;
  for (const auto& [name, isCalled] : identifiersOf(code)) {
    const auto found = byName.find(name);
    // A local variable may have a function's name.
    if (found != byName.end() && (isCalled || found->second->definition.kind != Kind::Function))
      used.push_back(found->second);
  }
  return used;
}

std::string laidOut(PlacedDefinitions all, const std::map<Section, std::string>& notes,
                    const std::function<std::string(const Definition&)>& spelled) {
  std::string text;
  std::optional<Section> last;
  bool wasOneLine = false;
  const Layout layout(std::move(all));
  for (const auto& [section, definition] : layout.ordered) {
    const std::string code = spelled(definition);
    const bool isOneLine = code.find('\n') + 1 == code.size();
    if (std::exchange(last, section) != section)
      text += fmt::format("\n// ---- {} ----\n{}", headings.at(static_cast<std::size_t>(section)),
                          notes.contains(section) ? "// " + notes.at(section) + "\n\n" : "");
    else if (!isOneLine || !wasOneLine)
      text += '\n';
    text += code;
    wasOneLine = isOneLine;
  }
  return text;
}

} // namespace sdfc
