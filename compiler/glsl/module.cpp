#include "compiler/glsl/module.hpp"

#include "compiler/glsl/print.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sdfc {
namespace {

constexpr std::array<std::string_view, 7> headings{"Params: edit them within their ranges",
                                                   "Settings",
                                                   "Shapes and operators",
                                                   "The scene",
                                                   "Marching",
                                                   "Light",
                                                   "The picture"};

} // namespace

void Module::add(Section section, std::string_view code) {
  for (Definition& definition : definitionsOf(code)) entries.push_back({section, std::move(definition)});
}

void Module::add(Section section, const Function& function, Body body) {
  body.dropDeadCode();
  entries.push_back({section, {print(function, body), {function.name}, function.type}});
}

std::vector<const Module::Entry*> Module::reached(const std::vector<std::string>& roots) const {
  std::map<std::string_view, const Entry*> definers;
  for (const Entry& entry : entries)
    for (const std::string& name : entry.definition.names) definers.emplace(name, &entry);

  std::map<const Entry*, std::vector<const Entry*>> uses;
  const auto reach = [&](const auto& self, const Entry* entry) -> void {
    const auto [own, isNew] = uses.try_emplace(entry);
    if (!isNew) return;
    for (const auto& [name, isCalled] : identifiersOf(entry->definition.code)) {
      const auto found = definers.find(name);
      // A local variable may have a function's name.
      if (found == definers.end() || !(isCalled || found->second->definition.returnType.empty())) continue;
      own->second.push_back(found->second);
      self(self, found->second);
    }
  };
  for (const std::string& root : roots) reach(reach, definers.at(root));

  std::vector<const Entry*> wanted, ordered;
  wanted.reserve(uses.size());
  for (const auto& [entry, used] : uses) wanted.push_back(entry);
  std::ranges::stable_sort(wanted, {}, &Entry::section);
  const auto place = [&](const auto& self, const Entry* entry) -> void {
    auto waiting = uses.extract(entry);
    if (!waiting) return;
    for (const Entry* used : waiting.mapped()) self(self, used);
    ordered.push_back(entry);
  };
  for (const Entry* entry : wanted) place(place, entry);
  return ordered;
}

std::string Module::link(const std::vector<std::string>& roots, std::string_view prefix) const {
  std::string shader;
  std::vector<const Definition*> definitions;
  const std::vector<const Entry*> ordered = reached(roots);
  // What is moved up to its first use takes the section of that use.
  std::vector<Section> sections(ordered.size() + 1, Section::Picture);
  for (std::size_t i = ordered.size(); i-- > 0;) sections[i] = std::min(sections[i + 1], ordered[i]->section);
  const auto isOneLine = [](const std::string& code) { return code.find('\n') == std::string::npos; };
  for (std::size_t i = 0; i < ordered.size(); ++i) {
    const Definition& definition = ordered[i]->definition;
    if (i == 0 || sections[i] != sections[i - 1])
      shader += fmt::format("\n// ---- {} ----\n", headings.at(static_cast<std::size_t>(sections[i])));
    else if (!isOneLine(definition.code) || !isOneLine(definitions.back()->code))
      shader += '\n';
    shader.append(definition.code) += '\n';
    definitions.push_back(&definition);
  }
  const auto spellings = finalNames(definitions, prefix);
  return renamed(shader, [&](std::string_view name) {
    const auto found = spellings.find(name);
    return found == spellings.end() ? std::string(name) : found->second;
  });
}

} // namespace sdfc
