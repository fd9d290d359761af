#include "compiler/glsl/module.hpp"

#include "compiler/glsl/print.hpp"

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>

namespace sdfc {
namespace {

constexpr std::array<std::string_view, 8> headings{"Params: edit them within their ranges",
                                                   "Settings",
                                                   "Buffers",
                                                   "Shapes and operators",
                                                   "The scene",
                                                   "Marching",
                                                   "Light",
                                                   "The picture"};

constexpr std::array<std::string_view, 8> passInputs{"iResolution", "iTime",     "iFrame",    "iMouse",
                                                     "iChannel0",   "iChannel1", "iChannel2", "iChannel3"};

} // namespace

void Module::add(Section section, std::string_view code) {
  for (Definition& definition : definitionsOf(code)) entries.push_back({section, std::move(definition)});
}

void Module::add(Section section, const Function& function, Body body) {
  body.dropDeadCode();
  entries.push_back({section, {print(function, body), {function.name}, function.type}});
}

void Module::addFiles(Section section, std::string_view folder, std::initializer_list<std::string_view> files,
                      const Switches& switches) {
  for (const std::string_view file : files)
    add(section, withSwitches(std::string(folder) + "/" + std::string(file) + ".glsl", switches));
}

Module::Entries Module::reached(const std::vector<std::string>& roots) const {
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

std::vector<std::string> Module::printed(const std::vector<Entries>& parts, std::string_view prefix) {
  std::vector<const Definition*> definitions;
  for (const Entries& part : parts)
    for (const Entry* entry : part) definitions.push_back(&entry->definition);
  const auto spellings = finalNames(definitions, prefix);
  const auto isOneLine = [](const Entry* entry) {
    return entry->definition.code.find('\n') == std::string::npos;
  };
  std::vector<std::string> texts;
  for (const Entries& part : parts) {
    // What is moved up to its first use takes the section of that use.
    std::vector<Section> sections(part.size() + 1, Section::Picture);
    for (std::size_t i = part.size(); i-- > 0;) sections[i] = std::min(sections[i + 1], part[i]->section);
    std::string text;
    for (std::size_t i = 0; i < part.size(); ++i) {
      if (i == 0 || sections[i] != sections[i - 1])
        text += fmt::format("\n// ---- {} ----\n", headings.at(static_cast<std::size_t>(sections[i])));
      else if (!isOneLine(part[i]) || !isOneLine(part[i - 1]))
        text += '\n';
      text.append(part[i]->definition.code) += '\n';
    }
    texts.push_back(renamed(text, [&](std::string_view name) {
      const auto found = spellings.find(name);
      return found == spellings.end() ? std::string(name) : found->second;
    }));
  }
  return texts;
}

std::string Module::link(const std::vector<std::string>& roots, std::string_view prefix) const {
  return printed({reached(roots)}, prefix).front();
}

Module::Passes Module::linkPasses(const std::vector<std::vector<std::string>>& roots,
                                  const std::vector<std::string>& shared) const {
  std::vector<Entries> parts;
  std::map<const Entry*, int> users;
  std::vector<std::string> allRoots = shared;
  for (const Entry* entry : reached(shared)) users[entry] = 2;
  for (const std::vector<std::string>& own : roots) {
    for (const Entry* entry : parts.emplace_back(reached(own))) ++users[entry];
    allRoots.insert(allRoots.end(), own.begin(), own.end());
  }
  std::set<std::string_view> lacking(passInputs.begin(), passInputs.end());
  Entries common;
  for (const Entry* entry : reached(allRoots)) {
    const Definition& definition = entry->definition;
    if (users[entry] > 1 && std::ranges::none_of(identifiersOf(definition.code), [&](const Identifier& used) {
          return lacking.contains(used.name);
        }))
      common.push_back(entry);
    else
      lacking.insert(definition.names.begin(), definition.names.end());
  }
  for (Entries& part : parts)
    std::erase_if(part, [&](const Entry* entry) { return std::ranges::count(common, entry) > 0; });
  parts.push_back(common);
  Passes passes{.own = printed(parts, {})};
  passes.common = std::move(passes.own.back());
  passes.own.pop_back();
  return passes;
}

std::set<std::string> Module::namesUnder(const std::vector<std::string>& roots) const {
  std::set<std::string> found;
  for (const Entry* entry : reached(roots))
    for (const Identifier& identifier : identifiersOf(entry->definition.code)) found.emplace(identifier.name);
  return found;
}

std::uint32_t Module::digest() const {
  std::uint32_t hash = 0;
  for (const Entry& entry : entries)
    hash = XXH32(entry.definition.code.data(), entry.definition.code.size(), hash);
  return hash;
}

} // namespace sdfc
