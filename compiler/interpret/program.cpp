#include "compiler/interpret/program.hpp"

#include "compiler/source/wording.hpp"
#include "compiler/syntax/parser.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

std::filesystem::path identityOf(const std::filesystem::path& path) {
  std::error_code missing;
  const std::filesystem::path real = std::filesystem::canonical(path, missing);
  return missing ? path : real;
}

} // namespace

Program::Program(Sources& files, std::uint32_t mainFile,
                 const std::map<std::string, std::string>& defineTexts, const std::string& cameraText)
    : sources(files) {
  load(mainFile);
  for (const SceneModule* module : order)
    for (const Node* statement : module->tree.root->children)
      if (statement->kind == NodeKind::Param) params[(*statement)[0].text] = statement;

  for (const auto& [name, text] : defineTexts) {
    if (params.contains(name)) {
      defines[name] = &loadExpression("-D " + name, text);
      continue;
    }
    std::vector<std::string_view> names;
    names.reserve(params.size());
    for (const auto& param : params) names.push_back(param.first);
    std::string help = nearMiss(name, names);
    if (help.empty() && !names.empty())
      help = "it has " + ticked(fmt::format("{}", fmt::join(names, ", ")), 200);
    throw CompileError({mainFile, 0, 0}, "the scene has no param " + ticked(name), help);
  }
  if (!cameraText.empty())
    camera = &loadExpression("--camera",
                             cameraText.starts_with("camera(") ? cameraText : "camera(" + cameraText + ")");
}

SceneModule& Program::parseModule(std::uint32_t file) {
  byFile.resize(file + 1);
  byFile[file] = std::make_unique<SceneModule>(SceneModule{parse(sources, file)});
  return *byFile[file];
}

const SceneModule& Program::load(std::uint32_t file) {
  const SceneModule*& loaded = byPath[identityOf(sources[file].path)];
  SceneModule& module = parseModule(file);
  for (const Node* statement : module.tree.root->children)
    if (statement->kind == NodeKind::Import) module.imports.push_back(&import((*statement)[0]));
  resolve(module);
  order.push_back(&module);
  return *(loaded = &module);
}

const SceneModule& Program::import(const Node& name) {
  const std::filesystem::path path = sources.relativeTo(name.span, name.text);
  const auto known = byPath.find(identityOf(path));
  if (known != byPath.end() && known->second) return *known->second;
  if (known != byPath.end())
    throw CompileError(name.span, fmt::format("importing {} makes a cycle", ticked(name.text)),
                       "move what both files need into a third");
  const std::uint32_t file = sources.read(path, name.span);
  try {
    return load(file);
  } catch (CompileError& error) {
    constexpr std::size_t mostNotes = 8;
    if (error.problem.notes.size() < mostNotes) error.problem.notes.push_back({name.span, "imported here"});
    throw;
  }
}

const Node& Program::loadExpression(const std::string& label, std::string text) {
  SceneModule& module = parseModule(sources.add("<" + label + ">", std::move(text)));
  const Node& root = *module.tree.root;
  if (root.children.size() != 1 || root[0].kind >= NodeKind::Let)
    throw CompileError(root.span, "expected one value");
  resolve(module);
  return root[0];
}

} // namespace sdfc
