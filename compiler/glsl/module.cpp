#include "compiler/glsl/module.hpp"

#include "compiler/glsl/layout.hpp"
#include "compiler/glsl/print.hpp"
#include "compiler/glsl/wrap.hpp"

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>

namespace sdfc {
namespace {

constexpr std::array<std::string_view, 9> passInputs{
    "iChannelResolution", "iResolution", "iTime",     "iFrame",   "iMouse",
    "iChannel0",          "iChannel1",   "iChannel2", "iChannel3"};

} // namespace

void Module::add(Section section, std::string_view code) {
  for (Definition& definition : definitionsOf(code)) entries.push_back({section, std::move(definition)});
}

void Module::add(Section section, const Function& function, Body body) {
  body.dropDeadCode();
  entries.push_back(
      {section, {print(function, body.statements()), {function.name}, Definition::Kind::Function}});
}

void Module::addFiles(Section section, std::string_view folder, std::initializer_list<std::string_view> files,
                      const Switches& switches) {
  for (const std::string_view file : files)
    add(section, withSwitches(std::string(folder) + "/" + std::string(file) + ".glsl", switches));
}

Module::Entries Module::reached(const std::vector<std::string>& roots) const {
  Entries all;
  all.reserve(entries.size());
  for (const Entry& entry : entries) all.push_back(&entry);
  const Definers definers(all);
  Entries found;
  std::set<const Entry*> seen;
  const auto reach = [&](const auto& self, const Entry* entry) -> void {
    if (!seen.insert(entry).second) return;
    for (const Entry* used : definers.usedBy(entry->definition.code)) self(self, used);
    found.push_back(entry);
  };
  for (const std::string& root : roots) reach(reach, definers.of(root));
  return found;
}

std::vector<const Definition*> Module::definitionsUnder(const std::vector<std::string>& roots) const {
  std::vector<const Definition*> definitions;
  for (const Entry* entry : reached(roots)) definitions.push_back(&entry->definition);
  return definitions;
}

void Module::replace(const std::string& original, Definition definition) {
  const auto place = std::ranges::find_if(
      entries, [&](const Entry& entry) { return std::ranges::count(entry.definition.names, original) > 0; });
  if (definition.names[0] == original)
    place->definition = std::move(definition);
  else
    entries.insert(place, {place->section, std::move(definition)});
}

std::vector<std::string> Module::printed(const std::vector<Entries>& parts, std::string_view prefix) const {
  std::vector<const Definition*> definitions;
  for (const Entries& part : parts)
    for (const Entry* entry : part) definitions.push_back(&entry->definition);
  const auto spellings = finalNames(definitions, prefix);
  const auto spelled = [&](const Definition& definition) {
    const std::string code = renamed(definition.code, [&](std::string_view name) {
      const auto found = spellings.find(name);
      return found == spellings.end() ? std::string(name) : found->second;
    });
    return definition.kind == Definition::Kind::Verbatim ? code + '\n' : wrapped(code);
  };
  std::vector<std::string> texts;
  texts.reserve(parts.size());
  for (const Entries& part : parts) texts.push_back(laidOut(part, notes, spelled));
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
