// Binds each use of a name to its definition, before anything runs.
#include "compiler/interpret/program.hpp"
#include "compiler/primitives/formulas.hpp"
#include "compiler/source/wording.hpp"
#include "compiler/std/standard.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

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
  static const std::map<std::string_view, std::string_view> colors{
      {"red", "f00"},    {"green", "0a0"}, {"blue", "00f"},  {"yellow", "ff0"},  {"orange", "f80"},
      {"purple", "80c"}, {"pink", "f9b"},  {"cyan", "0ff"},  {"magenta", "f0f"}, {"brown", "852"},
      {"gold", "fc3"},   {"white", "fff"}, {"black", "000"}, {"grey", "888"},    {"gray", "888"}};
  if (const auto known = colors.find(name); known != colors.end())
    return fmt::format("write a colour in hex, as `#{}`", known->second);
  if (name == "glass") return "glass is `paint(material(transmission=1))`";
  if (name == "glow") return "`light(shape, color)` makes a shape shine";
  if (name == "fillet")
    return "fill a crease with `smin(a, b, k=0.1, kind=\"fillet\")`, or round a shape's edges with `round=`";
  if (name == "p") return "a formula of the point is a function: write `p => ...`";
  if (name == "float" || name == "int") return "there is one kind of number; `floor` makes it whole";
  if (std::ranges::count(blendNames, name) > 0) return fmt::format("a string takes quotes: `\"{}\"`", name);
  return {};
}

class Resolver {
public:
  Resolver(SceneModule& resolved, FaultList& found)
      : module(resolved), faults(found), region(resolved.tree.root->span) {}

  void file() {
    module.uses.resize(module.tree.nodeCount);
    for (const SceneModule::Import& imported : module.imports)
      if (!imported.hasName)
        for (const Binding* exported : imported.module->exports) bringIn(*exported);
    for (const Node* statement : module.tree.root->children)
      if (statement->kind == NodeKind::Import && statement->children.size() > 1) nameImport(*statement);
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
    Binding& imported = show(exported);
    imported.rival = earlier && !earlier->builtin ? earlier : nullptr;
    imported.reach = region;
  }

  void nameImport(const Node& statement) {
    const Node& name = statement[1];
    if (const Binding* earlier = find(name.text); earlier && earlier->namesImport())
      faults.add({name.span,
                  ticked(name.text) + " names two imports",
                  "rename one of them",
                  {{earlier->span, "the first is here"}}});
    Binding& made = show({.name = name.text, .span = name.span, .reach = region, .definition = &statement});
    for (const SceneModule::Import& imported : module.imports)
      if (imported.name.begin == statement[0].span.begin) made.module = imported.module;
    module.uses[name.id] = &made;
  }

  /// Binds both names of `parts.knob`, if the first is an import's.
  bool qualified(const Node& owner, const Node& member) {
    const Binding* named = owner.kind == NodeKind::Name ? find(owner.text) : nullptr;
    if (!named || !named->namesImport()) return false;
    module.uses[owner.id] = named;
    if (!named->module) return true;
    std::vector<std::string_view> names;
    for (const Binding* exported : named->module->exports)
      if (names.emplace_back(exported->name) == member.text) module.uses[member.id] = exported;
    if (!module.uses[member.id] && reports() && !named->module->tree.unreadNames.contains(member.text))
      faults.add({member.span, fmt::format("{} has no {}", ticked(owner.text), ticked(member.text)),
                  nearMiss(member.text, names)});
    return true;
  }

  /// The pieces of a broken statement are bound for an editor's sake, and may be misread.
  bool reports() const { return brokenDepth == 0 && !faults.isFull(); }

  void declare(const Node& definition, std::size_t slot) {
    const Node& name = definition[0];
    const Node* function = definition.kind == NodeKind::Function ? &definition[1] : nullptr;
    const Binding* earlier = find(name.text);
    const bool isRepeated =
        earlier && earlier->depth == depth && earlier->span.file == module.file() && !name.isPattern();
    if (isRepeated && reports()) {
      const auto [first, second] =
          std::minmax(earlier->span, name.span, [](Span a, Span b) { return a.begin < b.begin; });
      faults.add({second,
                  ticked(name.text) + " is defined twice",
                  "names never change: give the new value its own",
                  {{first, "first defined here"}}});
    }
    const bool isVisibleAbove = function || definition.kind == NodeKind::For;
    module.uses[name.id] =
        &show({.name = name.text,
               .span = name.span,
               .function = function,
               .slot = static_cast<std::uint32_t>(slot),
               .depth = depth,
               .isFaulty = isRepeated || (function && function->children.back()->kind == NodeKind::Broken),
               .reach = {region.file, isVisibleAbove ? region.begin : definition.span.end, region.end},
               .definition = &definition});
  }

  void scoped(const Node& node, const auto& body) {
    const std::size_t outer = declared.size();
    const Span outerRegion = std::exchange(region, node.span);
    ++depth;
    body();
    --depth;
    region = outerRegion;
    for (; declared.size() > outer; declared.pop_back())
      visible[declared.back()->name] = declared.back()->hidden;
  }

  void statements(const Node& block) {
    blocks.push_back(&block);
    for (const Node* statement : block.children)
      if (statement->kind == NodeKind::Function) declare(*statement, 0);
    for (std::size_t i = 0; i < block.children.size(); ++i) {
      const Node& statement = block[i];
      if (depth > 0 && (statement.kind == NodeKind::Param || statement.kind == NodeKind::Import) &&
          reports()) {
        faults.add({statement.span, "a `param` or an `import` belongs at the top level of a file"});
        module.lacksImport |= statement.kind == NodeKind::Import;
      }
      visit(statement);
      if (statement.kind == NodeKind::Let || statement.kind == NodeKind::Param) declare(statement, i);
    }
    blocks.pop_back();
  }

  void clauses(const Node& comprehension, std::size_t next) {
    if (next == comprehension.children.size()) return visit(comprehension[0]);
    const Node& clause = comprehension[next];
    visit(*clause.children.back());
    if (clause.kind == NodeKind::Filter) return clauses(comprehension, next + 1);
    scoped(comprehension, [&] {
      declare(clause, 0);
      clauses(comprehension, next + 1);
    });
  }

  void lambda(const Node& node) {
    for (std::size_t i = 0; i + 1 < node.children.size(); ++i) {
      visit(node[i]);
      declare(node[i], i);
    }
    visit(*node.children.back());
  }

  void broken(const Node& node) {
    ++brokenDepth;
    for (const Node* piece : node.children)
      if (piece->kind == NodeKind::Function || piece->kind == NodeKind::For) declare(*piece, 0);
    for (const Node* piece : node.children) {
      visit(*piece);
      if (piece->kind == NodeKind::Parameter || piece->kind == NodeKind::Let ||
          piece->kind == NodeKind::Param)
        declare(*piece, 0);
    }
    --brokenDepth;
  }

  void use(const Node& name) {
    const Binding* nearest = find(name.text);
    // Without a dot after it, an import's name stands for what it hides.
    const bool isImport = nearest && nearest->namesImport();
    const Binding* binding = module.uses[name.id] = isImport ? nearest->hidden : nearest;
    if (!reports()) return;
    if (isImport && !binding)
      return faults.add({name.span, ticked(name.text) + " names an import, and has no value",
                         fmt::format("write `{}.name` for one of its names", name.text)});
    if (!binding && !module.lacksImport && !mayBeUnread(name.text)) faults.add(explainUnknown(name));
    if (binding && binding->rival)
      faults.add({name.span,
                  ticked(name.text) + " comes from two imports",
                  "rename one of them, or write `as name` after an import",
                  {{binding->rival->span, "one is here"}, {binding->span, "the other is here"}}});
  }

  bool mayBeUnread(std::string_view name) const {
    const auto holdsIt = [&](const SceneModule::Import& other) {
      return other.module->tree.unreadNames.contains(name);
    };
    return module.tree.unreadNames.contains(name) || std::ranges::any_of(module.imports, holdsIt);
  }

  Problem explainUnknown(const Node& name) {
    for (const Node* block : blocks)
      for (const Node* statement : block->children)
        if ((statement->kind == NodeKind::Let || statement->kind == NodeKind::Param) &&
            (*statement)[0].text == name.text)
          return {name.span,
                  ticked(name.text) + " is used before its definition",
                  "only a `fn` is visible above and inside itself",
                  {{(*statement)[0].span, "defined here"}}};
    // One slip in a definition can leave many uses unknown, and the search for near misses is slow.
    const auto [help, isNew] = unknownHelps.try_emplace(name.text);
    if (isNew) help->second = helpForUnknown(name.text);
    return {name.span, "unknown name " + ticked(name.text), help->second};
  }

  std::string helpForUnknown(std::string_view name) const {
    std::vector<std::string_view> names;
    for (const Binding* binding : declared) names.push_back(binding->name);
    for (const Binding& named : module.bindings)
      if (named.module && std::ranges::count(named.module->exports, name, &Binding::name) > 0)
        return fmt::format("write `{}.{}`", named.name, name);
    if (const StandardEntry* entry = standardEntry(name))
      return fmt::format("it is in the standard library: write `import \"{}\"`", entry->file);
    for (const SceneModule::Import& imported : module.imports)
      for (const Binding* binding : imported.module->exports) names.push_back(binding->name);
    for (const Builtin& builtin : builtins()) names.push_back(builtin.name);
    const std::string habit = habitHelp(name);
    return habit.empty() ? nearMiss(name, names) : habit;
  }

  void visit(const Node& node) {
    std::span<const Node* const> inner = node.children;
    switch (node.kind) {
    case NodeKind::Name: return use(node);
    case NodeKind::Block: return scoped(node, [&] { statements(node); });
    case NodeKind::Lambda: return scoped(node, [&] { lambda(node); });
    case NodeKind::Broken: return scoped(node, [&] { broken(node); });
    case NodeKind::Comprehension: return clauses(node, 1);
    case NodeKind::Import: return;
    case NodeKind::Item: return visit(node[0]);
    case NodeKind::Swizzle: return qualified(node[0], node[1]) ? void() : visit(node[0]);
    case NodeKind::For:
    case NodeKind::Named:
    case NodeKind::Parameter:
    case NodeKind::Let:
    case NodeKind::Param:
    case NodeKind::Function: inner = inner.subspan(1); break;
    case NodeKind::Call:
      // In `x.f()`, a fault in `x` comes first.
      if (node.isDotCall()) {
        if (!qualified(node[1], node[0])) {
          visit(node[1]);
          visit(node[0]);
        }
        inner = inner.subspan(2);
      }
      break;
    default: break;
    }
    for (const Node* child : inner) visit(*child);
  }

  SceneModule& module;
  FaultList& faults;
  /// The text of the innermost scope.
  Span region;
  std::unordered_map<std::string_view, const Binding*> visible;
  std::vector<const Binding*> declared;
  std::vector<const Node*> blocks;
  std::map<std::string_view, std::string> unknownHelps;
  int depth = 0, brokenDepth = 0;
};

} // namespace

void resolve(SceneModule& module, FaultList& faults) { Resolver(module, faults).file(); }

} // namespace sdfc
