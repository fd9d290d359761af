#include "compiler/editor/analysis.hpp"

#include <algorithm>

namespace sdfc::editor {

Analysis::Analysis(const std::filesystem::path& path, std::string text, TextProvider provider) {
  sources.provider = std::move(provider);
  try {
    sources.add(path, std::move(text));
    tokens = sceneTokens(sources[mainFile].text);
    program.emplace(sources, mainFile, std::map<std::string, std::string>(), "", faults);
    examination = examine(*program, sources, faults, mostSteps);
  } catch (CompileError& error) {
    faults.add(std::move(error.problem));
  } catch (const std::exception& error) {
    faults.add({{mainFile, 0, 0}, error.what()});
  }
  sources.provider = nullptr;
  if (!program) return;
  for (const SceneModule* module : program->order) gatherMentions(*module, *module->tree.root);
}

void Analysis::mention(const Node& name, const Binding* binding, Mention::Kind kind) {
  if (name.isPattern()) return;
  // The node's own span takes in any brackets around it.
  const auto begin = static_cast<std::uint32_t>(name.text.data() - sources[name.span.file].text.data());
  mentions.push_back(
      {{name.span.file, begin, begin + static_cast<std::uint32_t>(name.text.size())}, binding, kind});
}

void Analysis::gatherMentions(const SceneModule& module, const Node& node) {
  std::span<const Node* const> inner = node.children;
  switch (node.kind) {
  case NodeKind::Name: return mention(node, module.uses[node.id], Mention::Kind::Use);
  case NodeKind::Call: return gatherCall(module, node);
  case NodeKind::Item: return;
  case NodeKind::Import:
    if (inner.size() > 1) mention(node[1], module.uses[node[1].id], Mention::Kind::Definition);
    return;
  case NodeKind::Swizzle:
    mention(node[1], module.uses[node[1].id],
            module.uses[node[1].id] ? Mention::Kind::Use : Mention::Kind::Field);
    inner = inner.first(1);
    break;
  case NodeKind::Named:
    mention(node[0], nullptr, Mention::Kind::Field);
    inner = inner.subspan(1);
    break;
  case NodeKind::For:
  case NodeKind::Parameter:
  case NodeKind::Let:
  case NodeKind::Param:
  case NodeKind::Function:
    mention(node[0], module.uses[node[0].id], Mention::Kind::Definition);
    inner = inner.subspan(1);
    break;
  default: break;
  }
  for (const Node* child : inner) gatherMentions(module, *child);
}

void Analysis::gatherCall(const SceneModule& module, const Node& call) {
  const Binding* callee = nullptr;
  if (call[0].kind == NodeKind::Name) {
    const auto seen = examination.callees.find(&call[0]);
    callee = seen != examination.callees.end() ? seen->second : likelyCallee(module.uses[call[0].id]);
    mention(call[0], callee, Mention::Kind::Use);
  } else {
    gatherMentions(module, call[0]);
  }
  const Node* lambda = callee ? lambdaOf(*callee) : call[0].kind == NodeKind::Lambda ? &call[0] : nullptr;
  for (const Node* argument : call.children.subspan(1)) {
    if (argument->kind == NodeKind::Named) {
      const Node& name = (*argument)[0];
      const Binding* target = callee && callee->builtin ? callee : nullptr;
      for (const Node* parameter : lambda ? lambda->children : std::span<const Node* const>())
        if (parameter->kind == NodeKind::Parameter && (*parameter)[0].text == name.text)
          target = program->moduleOf(lambda->span.file).uses[(*parameter)[0].id];
      mention(name, target, Mention::Kind::Argument);
      argument = &(*argument)[1];
    }
    gatherMentions(module, *argument);
  }
}

const Node* Analysis::lambdaOf(const Binding& binding) {
  if (binding.function || !binding.definition || binding.definition->kind != NodeKind::Let)
    return binding.function;
  const Node& value = (*binding.definition)[1];
  return value.kind == NodeKind::Lambda ? &value : nullptr;
}

// For a call that never ran.
const Binding* Analysis::likelyCallee(const Binding* nearest) const {
  for (const Binding* binding = nearest; binding; binding = binding->hidden) {
    const auto value = examination.values.find(binding->definition);
    if (binding->builtin
            ? !binding->builtin->isConstant
            : lambdaOf(*binding) || (value != examination.values.end() && value->second.isFunction))
      return binding;
  }
  return nearest;
}

const Mention* Analysis::mentionAt(std::uint32_t offset) const {
  const auto found = std::ranges::find_if(mentions, [&](const Mention& m) {
    return m.span.file == mainFile && m.span.begin <= offset && offset <= m.span.end;
  });
  return found == mentions.end() ? nullptr : &*found;
}

std::optional<Span> Analysis::definitionAt(std::uint32_t offset) const {
  if (const Mention* found = mentionAt(offset); found && found->binding && !found->binding->builtin)
    return found->binding->span;
  if (!program) return std::nullopt;
  for (const SceneModule::Import& imported : program->moduleOf(mainFile).imports)
    if (imported.name.begin <= offset && offset <= imported.name.end)
      return Span{imported.module->file(), 0, 0};
  return std::nullopt;
}

std::vector<const Binding*> Analysis::visibleAt(std::uint32_t offset) const {
  if (!program) return {};
  std::map<std::string_view, const Binding*> innermost;
  for (const Binding& binding : program->moduleOf(mainFile).bindings) {
    if (binding.builtin || (*binding.definition)[0].isPattern() || offset < binding.reach.begin ||
        offset > binding.reach.end)
      continue;
    const Binding*& kept = innermost[binding.name];
    if (!kept || binding.depth >= kept->depth) kept = &binding;
  }
  std::vector<const Binding*> visible;
  visible.reserve(innermost.size());
  for (const auto& entry : innermost) visible.push_back(entry.second);
  return visible;
}

const Binding* Analysis::importNamed(const SourceToken& name) const {
  for (const Binding* binding : visibleAt(name.begin))
    if (binding->name == name.text && binding->module) return binding;
  return nullptr;
}

const Binding* Analysis::calleeOf(const SourceToken& name, const Binding* import) const {
  if (import) {
    const auto found = std::ranges::find(import->module->exports, name.text, &Binding::name);
    return found == import->module->exports.end() ? nullptr : *found;
  }
  const Mention* known = mentionAt(name.begin);
  if (known && known->binding) return likelyCallee(known->binding);
  for (const Binding* binding : visibleAt(name.begin))
    if (binding->name == name.text) return likelyCallee(binding);
  const Builtin* builtin = findBuiltin(name.text);
  return builtin ? &(builtinBindings[builtin] = {.name = builtin->name, .builtin = builtin}) : nullptr;
}

} // namespace sdfc::editor
