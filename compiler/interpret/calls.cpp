#include "compiler/interpret/interpreter.hpp"
#include "compiler/library/call.hpp"
#include "compiler/source/wording.hpp"
#include "compiler/std/standard.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sdfc {
namespace {

std::string titleOf(std::string_view name) { return name.empty() ? "this function" : ticked(name); }

} // namespace

Value Interpreter::callee(const Node& node, const Scope& scope) {
  Value nearest;
  if (node.kind != NodeKind::Name)
    nearest = evaluate(node, scope);
  else
    for (const Binding* binding = &program.bindingOf(node); binding; binding = binding->hidden) {
      spend(1, node.span);
      if (binding->isFaulty) throw Spoiled();
      if (binding->namesImport()) continue;
      Value value = valueOf(*binding, node, scope);
      if (examination && value.isFunction() && (binding->hidden || nearest.isSet()))
        examination->callees[&node] = binding;
      if (value.isFunction()) return value;
      if (!nearest.isSet()) nearest = std::move(value);
    }
  if (nearest.isFunction()) return nearest;
  throw CompileError(node.span, fmt::format("{} is {}, not a function", ticked(sources.textOf(node.span)),
                                            describe(nearest)));
}

Value Interpreter::callNode(const Node& node, const Scope& scope) {
  const std::span<const Node* const> given =
      node.children.subspan(program.moduleOf(node.span.file).isQualified(node) ? 2 : 1);
  const Value function = callee(node[0], scope);
  heap.hold(std::ssize(given), node.span);
  std::vector<Argument> arguments;
  arguments.reserve(given.size());
  for (const Node* argument : given)
    if (argument->kind == NodeKind::Named)
      arguments.push_back({evaluate((*argument)[1], scope), argument->span, (*argument)[0].text});
    else if (marks && node.isDotCall() && argument == &node[1] && !argument->bracketed)
      arguments.push_back({unmarked(*argument, scope), argument->span});
    else
      arguments.push_back({evaluate(*argument, scope), argument->span});
  heap.hold(-std::ssize(given), node.span);
  // For `x.f(a)`, the place of the call is `f(a)`.
  return call(function, std::move(arguments),
              {node.span.file, node[0].span.begin, node.span.end - node.bracketed});
}

Value Interpreter::call(const Value& function, std::vector<Argument> arguments, Span span) {
  spend(2, span);
  if (const auto* closure = function.as<Closure>()) return callClosure(*closure, std::move(arguments), span);
  const Builtin& builtin = **function.as<const Builtin*>();
  Call bound(*this, builtin, std::move(arguments), span);
  return examination ? runForEditor(bound) : builtin.run(bound);
}

Context::Arity Interpreter::arity(const Value& function) const {
  if (const auto* closure = function.as<Closure>()) {
    const auto parameters = closure->lambda->children.first(closure->lambda->children.size() - 1);
    const auto isRequired = [](const Node* parameter) { return parameter->children.size() == 1; };
    return {static_cast<std::size_t>(std::ranges::count_if(parameters, isRequired)), parameters.size()};
  }
  return (*function.as<const Builtin*>())->arity;
}

void Interpreter::bind(const Node& lambda, std::vector<Argument> arguments, const Scope& scope, Span span) {
  const std::span<const Node* const> parameters = lambda.children.first(scope->items.size());
  const auto nameOf = [](const Node* parameter) { return (*parameter)[0].text; };
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    Argument& argument = arguments[i];
    std::size_t slot = i;
    if (!argument.name.empty()) {
      spend(parameters.size() / 4, span);
      slot = std::ranges::find(parameters, argument.name, nameOf) - parameters.begin();
    }
    if (slot >= parameters.size() && argument.name.empty())
      throw CompileError(argument.span,
                         fmt::format("{} takes {}, but got {}", titleOf(lambda.text),
                                     counted(parameters.size(), "argument"), arguments.size()),
                         decimalCommaHelp(sources.textOf(span)));
    if (slot >= parameters.size()) {
      std::vector<std::string_view> names(parameters.size());
      std::ranges::transform(parameters, names.begin(), nameOf);
      refuseArgumentName(argument, titleOf(lambda.text), names);
    }
    if (scope->items[slot].isSet()) refuseRepeatedArgument(argument);
    scope->items[slot] = std::move(argument.value);
  }
  for (std::size_t i = 0; i < parameters.size(); ++i)
    if (!scope->items[i].isSet() && lambda[i].children.size() == 1)
      throw CompileError({span,
                          fmt::format("{} needs its {}", titleOf(lambda.text), ticked(nameOf(parameters[i]))),
                          "",
                          {{lambda[i].span, "the parameter is here"}}});
}

Value Interpreter::callClosure(const Closure& function, std::vector<Argument> arguments, Span span) {
  const Node& lambda = *function.lambda;
  if (calls.size() >= limits::callDepth.most) {
    Limit depth = limits::callDepth;
    if (!openConditions.empty())
      depth.help = "the depth of a recursion cannot depend on `time`, `mouse`, a point or a cell";
    depth.refuse(span);
  }
  const Scope scope = openScope(function.scope, lambda.children.size() - 1, span);
  const int outer = std::exchange(callHeight, 0);
  Value result = runClosure(function, scope, std::move(arguments), span);
  const int height = callHeight + (definitionOfLambda.contains(&lambda) ? 1 : 0);
  callHeight = std::max(outer, height);
  return noteCall(function, scope, std::move(result), height);
}

Value Interpreter::runClosure(const Closure& function, const Scope& scope, std::vector<Argument> arguments,
                              Span span) {
  const Node& lambda = *function.lambda;
  bind(lambda, std::move(arguments), scope, span);
  calls.push_back({span, lambda.text, &lambda});
  for (std::size_t i = 0; i < scope->items.size(); ++i)
    if (!scope->items[i].isSet()) scope->items[i] = evaluate(lambda[i][1], scope);
  Value result = evaluate(*lambda.children.back(), scope);
  calls.pop_back();
  return result;
}

void Interpreter::addCallTrail(Problem& problem) const {
  // A fault in the standard library is shown at the scene's own call.
  std::size_t own = calls.size();
  for (; own > 0 && problem.span.file != Span::noFile && isStandard(sources[problem.span.file].path); --own) {
    problem.notes = {{problem.span, "in the standard library"}};
    problem.span = calls[own - 1].span;
  }
  std::vector<Note> trail;
  for (std::size_t end = own; end > 0;) {
    const Frame& frame = calls[end - 1];
    std::size_t count = 0;
    for (; end > 0 && calls[end - 1].span.file == frame.span.file &&
           calls[end - 1].span.begin == frame.span.begin;
         --end)
      ++count;
    const bool isAround = frame.span.file == problem.span.file && frame.span.begin <= problem.span.begin &&
                          problem.span.end <= frame.span.end;
    if (frame.name.empty() && isAround) continue;
    trail.push_back({frame.span, fmt::format("in {}, called here{}",
                                             frame.name.empty() ? "a function" : ticked(frame.name),
                                             count > 1 ? " " + counted(count, "time") : "")});
  }
  constexpr std::ptrdiff_t innermost = 4, outermost = 2;
  if (const std::ptrdiff_t skipped = std::ssize(trail) - innermost - outermost; skipped > 1) {
    trail.erase(trail.begin() + innermost + 1, trail.end() - outermost);
    trail[innermost] = {{}, "after " + counted(skipped, "more call")};
  }
  problem.notes.insert(problem.notes.end(), trail.begin(), trail.end());
}

} // namespace sdfc
