#include "compiler/interpret/interpreter.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

#include <cmath>

namespace sdfc {
namespace {

/// An `if` that is inside itself this often under conditions on params is taken for a recursion that they
/// end.
constexpr int mostReentries = 32;

Numbers srgbOf(const Node& color) {
  const int rgb = static_cast<int>(color.number);
  return {Vec4(rgb >> 16, (rgb >> 8) & 255, rgb & 255, 0) / 255.0, 3};
}

} // namespace

Value Interpreter::unmarked(const Node& node, const Scope& scope) {
  spend(1, node.span);
  if (stackBase - reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) > limits::stack.most << 20)
    limits::stack.refuse(node.span);
  switch (node.kind) {
  case NodeKind::Number: return node.number;
  case NodeKind::Boolean: return node.number != 0;
  case NodeKind::Color: spend(4, node.span); return linearFromSrgb({*this, node.span}, srgbOf(node));
  case NodeKind::String: return node.text;
  case NodeKind::Name: return valueOf(program.bindingOf(node), node, scope);
  case NodeKind::List:
  case NodeKind::Comprehension: return list(node, scope);
  case NodeKind::Record: return record(node, scope);
  case NodeKind::Item: return item(node, scope);
  case NodeKind::Block: return block(node, scope);
  case NodeKind::Call: return callNode(node, scope);
  case NodeKind::Index: return index(node, scope);
  case NodeKind::Swizzle: return components(node, scope);
  case NodeKind::Prefix: return prefix(node, scope);
  case NodeKind::Infix: return infix(node, scope);
  case NodeKind::If: return conditional(node, scope);
  case NodeKind::Lambda: return Closure{&node, scope};
  case NodeKind::Broken: throw Spoiled();
  default: throw std::logic_error("not an expression");
  }
}

Value Interpreter::valueOf(const Binding& binding, const Node& name, const Scope& scope) {
  if (binding.builtin)
    return binding.builtin->isConstant ? builtinConstant(*binding.builtin, name.span) : binding.builtin;
  if (binding.function && !examination) definitionOfLambda.emplace(binding.function, binding.definition);
  if (binding.depth == 0 && binding.function) return Closure{binding.function, nullptr};
  const Scope* owner = &scope;
  if (binding.depth > 0) {
    spend((scope->depth - binding.depth) / 8, name.span);
    while ((*owner)->depth > binding.depth) owner = &(*owner)->parent;
    if (binding.function) return Closure{binding.function, *owner};
  }
  const Value& value = (binding.depth > 0 ? (*owner)->items : globals[binding.span.file])[binding.slot];
  if (!value.isSet() && binding.depth == 0 && spoiled.contains({binding.span.file, binding.slot}))
    throw Spoiled();
  if (!value.isSet())
    throw CompileError({name.span,
                        ticked(name.text) + " is used before it has a value",
                        "move the call below the definition",
                        {{binding.span, "defined here"}}});
  return value;
}

Value Interpreter::list(const Node& node, const Scope& scope) {
  std::vector<Value> items;
  if (node.kind == NodeKind::Comprehension)
    collect(node, 1, scope, items);
  else {
    heap.hold(std::ssize(node.children), node.span);
    items.reserve(node.children.size());
    for (const Node* item : node.children) items.push_back(evaluate(*item, scope));
  }
  heap.hold(-std::ssize(items), node.span);
  return makeList(std::move(items), node.span);
}

Value Interpreter::record(const Node& node, const Scope& scope) {
  std::map<std::string_view, Value> fields;
  for (const Node* field : node.children) fields[(*field)[0].text] = evaluate((*field)[1], scope);
  std::vector<std::string_view> names;
  std::vector<Value> values;
  for (auto& [name, value] : fields) {
    names.push_back(name);
    values.push_back(std::move(value));
  }
  spend(2 * names.size(), node.span);
  return Record{std::make_shared<const std::vector<std::string_view>>(std::move(names)),
                heap.make(std::move(values), node.span)};
}

Value Interpreter::item(const Node& node, const Scope& scope) {
  const Value whole = evaluate(node[0], scope);
  const auto all = itemsOf(whole, node.span);
  const auto wanted = static_cast<std::size_t>(node.number);
  if (!all || all->items.size() != wanted)
    throw CompileError(
        node.span,
        fmt::format("this takes apart a list of {}, not {}", counted(wanted, "item"), describe(whole)),
        whole.as<Record>() ? "a record is taken apart by `let {a, b} = ...`" : "");
  return all->items[static_cast<std::size_t>(node[1].number)];
}

void Interpreter::collect(const Node& comprehension, std::size_t clause, const Scope& scope,
                          std::vector<Value>& items) {
  if (clause == comprehension.children.size()) {
    limits::listLength.check(static_cast<double>(items.size() + 1), comprehension.span);
    heap.hold(1, comprehension.span);
    items.push_back(evaluate(comprehension[0], scope));
    return;
  }
  const Node& source = *comprehension[clause].children.back();
  if (comprehension[clause].kind == NodeKind::Filter) {
    if (*settle(condition(source, scope), "a list's length", source.span).as<bool>())
      collect(comprehension, clause + 1, scope, items);
    return;
  }
  const Value value = evaluate(source, scope);
  const auto all = itemsOf(value, source.span);
  if (!all)
    throw CompileError(source.span, "`for` needs a list, not " + describe(value),
                       widthOf(value) == 1 ? "to count, write `range(n)`" : "");
  Scope inner;
  for (const Value& item : all->items) {
    // A scope that no function has kept can serve again.
    if (inner.use_count() != 1) inner = openScope(scope, 1, source.span);
    inner->items[0] = item;
    collect(comprehension, clause + 1, inner, items);
  }
}

Value Interpreter::index(const Node& node, const Scope& scope) {
  const Value value = evaluate(node[0], scope), place = evaluate(node[1], scope);
  const auto all = itemsOf(value, node.span);
  if (!all) throw CompileError(node[0].span, "only a list has items, and this is " + describe(value));
  if (widthOf(place) != 1)
    throw CompileError(node[1].span, "an index must be a number, not " + describe(place));
  const std::vector<Value>& items = all->items;
  if (items.empty()) throw CompileError(node.span, "this list is empty");
  if (const auto* expr = place.as<ExprId>()) {
    openConditions.push_back(*expr);
    Value picked = pick(*expr, items, node.span);
    openConditions.pop_back();
    return picked;
  }
  const Numbers& at = *place.as<Numbers>();
  if (at.value.x != std::floor(at.value.x))
    throw CompileError(node[1].span, "an index must be a whole number, not " + spell(at),
                       "round it with `floor`");
  if (at.value.x < 0 || at.value.x >= static_cast<double>(items.size()))
    throw CompileError(node[1].span, fmt::format("index {} is outside {}", spell(at), describe(value)),
                       fmt::format("indexes run from 0 to {}", items.size() - 1));
  return items[static_cast<std::size_t>(at.value.x)];
}

Value Interpreter::components(const Node& node, const Scope& scope) {
  if (const Binding* owner = program.moduleOf(node.span.file).uses[node[0].id]; owner && owner->namesImport())
    return evaluate(node[1], scope);
  const Value value = evaluate(node[0], scope);
  const std::string_view letters = node[1].text;
  if (const auto* fields = value.as<Record>()) {
    const auto found = std::ranges::find(*fields->names, letters);
    if (found != fields->names->end()) return fields->cells->items[found - fields->names->begin()];
    throw CompileError(node[1].span, fmt::format("{} has no field {}", describe(value), ticked(letters)),
                       nearMiss(letters, *fields->names));
  }
  const int width = widthOf(value);
  for (const std::string_view names : {"xyzw", "rgba"}) {
    if (width < 2 || letters.size() > 4 ||
        letters.find_first_not_of(names.substr(0, width)) != std::string_view::npos)
      continue;
    std::array<int, 4> picked{};
    for (std::size_t i = 0; i < letters.size(); ++i) picked.at(i) = static_cast<int>(names.find(letters[i]));
    spend(2, node.span);
    return swizzle(value, std::span(picked).first(letters.size()));
  }
  throw CompileError(node[1].span, fmt::format("{} has no component {}", describe(value), ticked(letters)),
                     width < 2 || findBuiltin(letters)
                         ? "to call a function, give it arguments in `( )`"
                         : fmt::format("pick up to four of `{}`", std::string_view("xyzw").substr(0, width)));
}

Value Interpreter::condition(const Node& node, const Scope& scope) {
  Value value = evaluate(node, scope);
  if (!isBoolean(graph, value))
    throw CompileError(node.span, "expected `true` or `false`, but this is " + describe(value),
                       value.as<ShapeId>()   ? "shapes combine with `|` and `&`"
                       : widthOf(value) == 1 ? "compare it, as in `x != 0`"
                                             : "");
  const auto known = value.as<ExprId>() ? assumed.find(*value.as<ExprId>()) : assumed.end();
  if (known != assumed.end()) return known->second;
  return value;
}

Value Interpreter::assuming(const Node& choice, ExprId test, bool holds, const Node& branch,
                            const Scope& scope) {
  spend(4, choice.span);
  openConditions.push_back(test);
  assumed[test] = holds;
  if (++reentries[&choice] > mostReentries && (graph[test].reads & reads::param) != 0)
    throw CompileError(choice.span, "a param decides the depth of this recursion");
  Value value = evaluate(branch, scope);
  --reentries[&choice];
  assumed.erase(test);
  openConditions.pop_back();
  return value;
}

Value Interpreter::conditional(const Node& node, const Scope& scope) {
  const Value test = condition(node[0], scope);
  if (const auto* known = test.as<bool>()) return evaluate(node[*known ? 1 : 2], scope);
  const ExprId expr = *test.as<ExprId>();
  const Value first = assuming(node, expr, true, node[1], scope),
              second = assuming(node, expr, false, node[2], scope);
  openConditions.push_back(expr);
  Value chosen = choose(expr, first, second, node.span);
  openConditions.pop_back();
  return chosen;
}

} // namespace sdfc
