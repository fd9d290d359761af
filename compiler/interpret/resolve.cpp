// Binds each use of a name to its definition, before anything runs.
#include "compiler/interpret/program.hpp"
#include "compiler/primitives/formulas.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sdfc {
namespace {

/// For names that other languages have, and strings that have lost their quotes.
std::string habitHelp(std::string_view name) {
  static const std::map<std::string_view, std::string_view> elsewhere{
      {"iTime", "time"},       {"iMouse", "mouse"},        {"cube", "box"},
      {"lerp", "mix"},         {"difference", "subtract"}, {"intersection", "intersect"},
      {"move", "translate"},   {"color", "paint"},         {"smooth_union", "smin"},
      {"rotateX", "rotate_x"}, {"rotateY", "rotate_y"},    {"rotateZ", "rotate_z"}};
  if (const auto known = elsewhere.find(name); known != elsewhere.end())
    return fmt::format("did you mean `{}`?", known->second);
  if (name == "p") return "a formula of the point is a function: write `p => ...`";
  if (name == "float" || name == "int") return "there is one kind of number; `floor` makes it whole";
  if (std::ranges::count(blendNames, name) > 0) return fmt::format("a string takes quotes: `\"{}\"`", name);
  return {};
}

class Resolver {
public:
  explicit Resolver(SceneModule& resolved) : module(resolved) {}

  void file() {
    module.uses.resize(module.tree.nodeCount);
    for (const SceneModule* imported : module.imports)
      for (const Binding* exported : imported->exports) bringIn(*exported);
    declared.clear();
    statements(*module.tree.root);
    module.exports = declared;
  }

private:
  const Binding* find(std::string_view name) {
    const Binding*& binding = visible[name];
    if (binding) return binding;
    const Builtin* builtin = findBuiltin(name);
    return builtin ? binding = &module.bindings.emplace_back(Binding{.name = name, .builtin = builtin})
                   : nullptr;
  }

  Binding& show(Binding binding) {
    binding.hidden = find(binding.name);
    Binding& kept = module.bindings.emplace_back(binding);
    declared.push_back(visible[kept.name] = &kept);
    return kept;
  }

  void bringIn(const Binding& exported) {
    const Binding* earlier = find(exported.name);
    if (earlier && earlier->span.file == exported.span.file) return;
    show(exported).rival = earlier && !earlier->builtin ? earlier : nullptr;
  }

  void declare(const Node& name, std::size_t slot, const Node* function = nullptr) {
    const Binding* earlier = find(name.text);
    if (earlier && earlier->depth == depth && earlier->span.file == module.file()) {
      const auto [first, second] =
          std::minmax(earlier->span, name.span, [](Span a, Span b) { return a.begin < b.begin; });
      throw CompileError({second,
                          ticked(name.text) + " is defined twice",
                          "names never change: give the new value its own",
                          {{first, "first defined here"}}});
    }
    show({.name = name.text,
          .span = name.span,
          .function = function,
          .slot = static_cast<std::uint32_t>(slot),
          .depth = depth});
  }

  void scoped(const auto& body) {
    const std::size_t outer = declared.size();
    ++depth;
    body();
    --depth;
    for (; declared.size() > outer; declared.pop_back())
      visible[declared.back()->name] = declared.back()->hidden;
  }

  void statements(const Node& block) {
    blocks.push_back(&block);
    for (const Node* statement : block.children)
      if (statement->kind == NodeKind::Function) declare((*statement)[0], 0, &(*statement)[1]);
    for (std::size_t i = 0; i < block.children.size(); ++i) {
      const Node& statement = block[i];
      if (depth > 0 && (statement.kind == NodeKind::Param || statement.kind == NodeKind::Import))
        throw CompileError(statement.span, "a `param` or an `import` belongs at the top level of a file");
      visit(statement);
      if (statement.kind == NodeKind::Let || statement.kind == NodeKind::Param) declare(statement[0], i);
    }
    blocks.pop_back();
  }

  void clauses(const Node& comprehension, std::size_t next) {
    if (next == comprehension.children.size()) return visit(comprehension[0]);
    const Node& clause = comprehension[next];
    visit(*clause.children.back());
    if (clause.kind == NodeKind::Filter) return clauses(comprehension, next + 1);
    scoped([&] {
      declare(clause[0], 0);
      clauses(comprehension, next + 1);
    });
  }

  void lambda(const Node& node) {
    for (std::size_t i = 0; i + 1 < node.children.size(); ++i) {
      visit(node[i]);
      declare(node[i][0], i);
    }
    visit(*node.children.back());
  }

  void use(const Node& name) {
    const Binding* binding = module.uses[name.id] = find(name.text);
    if (!binding) refuseUnknown(name);
    if (binding->rival)
      throw CompileError({name.span,
                          ticked(name.text) + " comes from two imports",
                          "rename one of them",
                          {{binding->rival->span, "one is here"}, {binding->span, "the other is here"}}});
  }

  [[noreturn]] void refuseUnknown(const Node& name) const {
    for (const Node* block : blocks)
      for (const Node* statement : block->children)
        if ((statement->kind == NodeKind::Let || statement->kind == NodeKind::Param) &&
            (*statement)[0].text == name.text)
          throw CompileError({name.span,
                              ticked(name.text) + " is used before its definition",
                              "only a `fn` is visible above and inside itself",
                              {{(*statement)[0].span, "defined here"}}});
    std::vector<std::string_view> names;
    for (const Binding* binding : declared) names.push_back(binding->name);
    for (const SceneModule* imported : module.imports)
      for (const Binding* binding : imported->exports) names.push_back(binding->name);
    for (const Builtin& builtin : builtins()) names.push_back(builtin.name);
    const std::string habit = habitHelp(name.text);
    throw CompileError(name.span, "unknown name " + ticked(name.text),
                       habit.empty() ? nearMiss(name.text, names) : habit);
  }

  void visit(const Node& node) {
    std::span<const Node* const> inner = node.children;
    switch (node.kind) {
    case NodeKind::Name: return use(node);
    case NodeKind::Block: return scoped([&] { statements(node); });
    case NodeKind::Lambda: return scoped([&] { lambda(node); });
    case NodeKind::Comprehension: return clauses(node, 1);
    case NodeKind::Item:
    case NodeKind::Swizzle: return visit(node[0]);
    case NodeKind::Named:
    case NodeKind::Parameter:
    case NodeKind::Let:
    case NodeKind::Param:
    case NodeKind::Function: inner = inner.subspan(1); break;
    case NodeKind::Call:
      // In `x.f()`, a fault in `x` comes first.
      if (inner.size() > 1 && node[1].span.begin < node[0].span.begin) {
        visit(node[1]);
        visit(node[0]);
        inner = inner.subspan(2);
      }
      break;
    default: break;
    }
    for (const Node* child : inner) visit(*child);
  }

  SceneModule& module;
  std::unordered_map<std::string_view, const Binding*> visible;
  std::vector<const Binding*> declared;
  std::vector<const Node*> blocks;
  int depth = 0;
};

} // namespace

void resolve(SceneModule& module) { Resolver(module).file(); }

} // namespace sdfc
