#include "compiler/interpret/program.hpp"

#include "compiler/source/wording.hpp"
#include "compiler/std/standard.hpp"
#include "compiler/syntax/parser.hpp"

#include <fmt/format.h>

namespace sdfc {

Program::Program(Sources& files, std::uint32_t mainFile,
                 const std::map<std::string, std::string>& defineTexts, const std::string& cameraText,
                 FaultList& found)
    : sources(files), faults(found) {
  load(mainFile);
  for (const SceneModule* module : order)
    for (const Node* statement : module->tree.root->children)
      if (statement->kind == NodeKind::Param) params[(*statement)[0].text] = statement;

  const bool knowsAllParams = faults.found.empty();
  for (const auto& [name, text] : defineTexts) {
    if (params.contains(name)) {
      defines[name] = loadExpression("-D " + name, text);
      continue;
    }
    if (!knowsAllParams) continue;
    std::vector<std::string_view> names;
    names.reserve(params.size());
    for (const auto& param : params) names.push_back(param.first);
    std::string help = nearMiss(name, names);
    if (help.empty() && !names.empty())
      help = "it has " + ticked(fmt::format("{}", fmt::join(names, ", ")), 200);
    faults.add({{mainFile, 0, 0}, "the scene has no param " + ticked(name), help});
  }
  if (!cameraText.empty())
    camera = loadExpression("--camera",
                            cameraText.starts_with("camera(") ? cameraText : "camera(" + cameraText + ")");
}

SceneModule& Program::parseModule(std::uint32_t file) {
  byFile.resize(file + 1);
  byFile[file] = std::make_unique<SceneModule>(SceneModule{parse(sources, file, faults)});
  return *byFile[file];
}

const SceneModule& Program::load(std::uint32_t file) {
  SceneModule& module = parseModule(file);
  const SceneModule*& loaded = byPath[identityOf(sources[file].path)];
  for (const Node* statement : module.tree.root->children) {
    if (statement->kind != NodeKind::Import) continue;
    if (const SceneModule* imported = import((*statement)[0]))
      module.imports.push_back({(*statement)[0].span, imported, statement->children.size() > 1});
    else if (statement->children.size() == 1)
      module.lacksImport = true;
  }
  resolve(module, faults);
  order.push_back(&module);
  return *(loaded = &module);
}

const SceneModule* Program::import(const Node& name) {
  if (name.kind == NodeKind::Broken || faults.isFull()) return nullptr;
  const std::optional<StandardFile> standard = standardFile(name.text);
  const std::filesystem::path path = standard ? standard->path : sources.relativeTo(name.span, name.text);
  if (const auto known = byPath.find(identityOf(path)); known != byPath.end()) {
    if (!known->second)
      faults.add({name.span, fmt::format("importing {} makes a cycle", ticked(name.text)),
                  "move what both files need into a third"});
    return known->second;
  }
  std::optional<std::size_t> firstFault;
  const SceneModule* module = nullptr;
  try {
    const std::uint32_t file =
        standard ? sources.add(path, std::string(standard->text)) : sources.read(path, name.span);
    firstFault = faults.found.size();
    module = &load(file);
  } catch (CompileError& error) {
    if (!firstFault && name.text.starts_with("std/"))
      error.problem.help = "the standard library has " + standardFileList();
    faults.add(std::move(error.problem));
  }
  constexpr std::size_t mostNotes = 8;
  for (Problem& fault : std::span(faults.found).subspan(firstFault.value_or(faults.found.size())))
    if (fault.notes.size() < mostNotes) fault.notes.push_back({name.span, "imported here"});
  return module;
}

const Node* Program::loadExpression(const std::string& label, std::string text) {
  const std::size_t faultsBefore = faults.found.size();
  SceneModule& module = parseModule(sources.add("<" + label + ">", std::move(text)));
  const Node& root = *module.tree.root;
  if (faults.found.size() > faultsBefore) return nullptr;
  if (root.children.size() != 1 || root[0].kind >= NodeKind::Let) {
    faults.add({root.span, "expected one value"});
    return nullptr;
  }
  resolve(module, faults);
  return &root[0];
}

} // namespace sdfc
