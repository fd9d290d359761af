#include "compiler/interpret/comments.hpp"
#include "compiler/interpret/interpreter.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

bool isCallOf(std::string_view builtin, const SceneModule& module, const Node& statement) {
  return statement.kind == NodeKind::Call && statement[0].kind == NodeKind::Name &&
         module.uses[statement[0].id] && module.uses[statement[0].id]->builtin == findBuiltin(builtin);
}

/// Whether a statement of a block is broken, or has no place there.
bool isUnsound(const Node* statement) {
  const Node* last = statement;
  if (last->kind == NodeKind::Function) last = &(*last)[1];
  if (statement->kind >= NodeKind::Let) last = last->children.back();
  return last->kind == NodeKind::Broken || statement->kind == NodeKind::Param ||
         statement->kind == NodeKind::Import;
}

} // namespace

Interpreter::Interpreter(const Program& running, Scene& built, Sources& files, MeshStore& store,
                         std::set<std::string>& foldedParams, FaultList& found)
    : Context(built, files, store), program(running), folded(foldedParams), foldedBefore(foldedParams.size()),
      faults(found), globals(running.fileCount()),
      toPresentValues(graph, reads::param, [this](ExprId param) { return presentValueOf(param); }),
      foldingParams(graph, reads::param, [this](ExprId param) { return fold(param); }),
      stackBase(reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0))) {}

Interpreter::Ending Interpreter::run() {
  for (const SceneModule* module : program.order) runFile(*module, module == program.order.back());
  std::map<std::pair<std::uint32_t, std::uint32_t>, Problem> blanks;
  for (const auto& [path, warning] : unstroked)
    blanks.try_emplace({warning.span.file, warning.span.begin}, warning);
  for (auto& [place, warning] : blanks) warn(std::move(warning));
  scene.comment = openingComment(sources[program.order.back()->file()].text);
  if (program.camera)
    attempt([&] {
      settingsSeen.erase("camera");
      place(evaluate(*program.camera, nullptr), program.camera->span);
    });
  if (faults.found.empty() && !examination)
    attempt([&] {
      const Span start{program.order.back()->file(), 0, 0};
      if (topShapes.empty())
        throw CompileError(start, "the scene has no shape",
                           "write one on a line of its own, such as `sphere(1)`");
      scene.statements = topShapes;
      scene.root = add({.op = &ops::unite, .children = topShapes}, start);
      scene.isFlat = graph[scene.root].dimensions == 2;
      if (scene.isFlat)
        scene.root = graph.wrap(ops::extrude, scene.root, {graph.constant(infinity), graph.constant(0.0)});
      if (scene.camera.height && graph[scene.root].dimensions == 3 && !scene.isFlat)
        throw CompileError(scene.camera.span, "only the camera of a 2D scene has a `height`",
                           "in 3D, give it a `position` and a `fov`");
    });
  return ending == Ending::Finished && folded.size() > foldedBefore ? Ending::Outdated : ending;
}

void Interpreter::runFile(const SceneModule& module, bool isMain) {
  const Node& root = *module.tree.root;
  std::vector<Value>& slots = globals[module.file()];
  attempt([&] { spend(root.children.size(), root.span); });
  slots.resize(root.children.size());
  for (std::size_t i = 0; i < slots.size() && ending == Ending::Finished; ++i) {
    const Node& statement = root[i];
    const bool succeeded = attempt([&] {
      if (statement.kind == NodeKind::Let)
        slots[i] = named(evaluate(statement[1], nullptr), statement, Origin::Naming::Global);
      else if (statement.kind == NodeKind::Param)
        slots[i] = declareParam(statement);
      else if (statement.kind < NodeKind::Let && (isMain || isCallOf("assert", module, statement))) {
        const Value value = evaluate(statement, nullptr);
        if (value.as<ShapeId>() || !isCallOf("print", module, statement)) place(value, statement.span);
      }
    });
    if (!succeeded) spoiled.emplace(module.file(), i);
    if (examination && slots[i].isSet()) noteValue(statement, slots[i]);
  }
}

bool Interpreter::attempt(const std::function<void()>& work) {
  if (ending != Ending::Finished || faults.isFull()) return false;
  try {
    work();
    return true;
  } catch (const Spoiled&) {
  } catch (LimitError& error) {
    noteFault(std::move(error.problem), true);
  } catch (CompileError& error) {
    noteFault(std::move(error.problem), false);
  }
  forgetOpenWork();
  return false;
}

void Interpreter::forgetOpenWork() {
  calls.clear();
  openConditions.clear();
  assumed.clear();
  reentries.clear();
  cellLevel = 0;
  loopLevels = 0;
}

void Interpreter::noteFault(Problem problem, bool isLimit) {
  // The fault may lie in a branch that the params' values rule out.
  if (folded.size() == foldedBefore) foldOpenCondition();
  if (folded.size() > foldedBefore && steps <= stepLimit.most) {
    ending = Ending::Outdated;
    return;
  }
  if (isLimit) ending = Ending::PastLimit;
  if (examination && steps > stepLimit.most) {
    examination->stoppedAt = calls.empty() ? problem.span : calls.front().span;
    return;
  }
  addCallTrail(problem);
  faults.add(std::move(problem));
}

void Interpreter::place(const Value& value, Span span) {
  std::vector<const Value*> pending{&value};
  while (!pending.empty()) {
    const Value& next = *pending.back();
    pending.pop_back();
    if (const auto* list = next.as<List>()) {
      spend(list->cells->items.size(), span);
      for (std::size_t i = list->cells->items.size(); i-- > 0;) pending.push_back(&list->cells->items[i]);
    } else if (const auto* shape = next.as<ShapeId>()) {
      if (const int dimensions = graph[*shape].dimensions; dimensions > 0) {
        firstOfDimensions.try_emplace(dimensions, span);
        if (firstOfDimensions.size() > 1)
          throw CompileError(std::exchange(firstOfDimensions, {{3, firstOfDimensions[3]}})[2],
                             "a 2D shape cannot stand in a scene with solids",
                             "make it solid with `extrude` or `revolve`");
      }
      topShapes.push_back(*shape);
      limits::primitives.check(static_cast<double>(topShapes.size()), span);
    } else if (const auto* setting = next.as<Setting>()) {
      const auto [first, isFirst] = settingsSeen.emplace((*setting)->name, span);
      if (!isFirst && !(*setting)->repeatable)
        throw CompileError({span,
                            fmt::format("the scene has a second `{}`", (*setting)->name),
                            "give all of its settings in one call",
                            {{first->second, "the first is here"}}});
      (*setting)->apply(scene);
      limits::listLength.check(static_cast<double>(scene.lights.size()), span);
    } else if (!next.as<Nothing>()) {
      const char start = sources.textOf(span)[0];
      throw CompileError(
          span, fmt::format("a statement must give a shape or a setting, not {}", describe(next)),
          start == '+' || start == '-' ? "to continue a statement, end the line above with the operator"
          : next.isFunction()          ? "to call a function, give it arguments in `( )` on the same line"
                                       : "to keep a value, write `let name = ...`");
    }
  }
}

Interpreter::Scope Interpreter::openScope(const Scope& outer, std::size_t slots, Span span) {
  spend(1 + slots / 4, span);
  Scope scope = heap.make(std::vector<Value>(slots), span);
  scope->parent = outer;
  scope->depth = outer ? outer->depth + 1 : 1;
  return scope;
}

Value Interpreter::block(const Node& node, const Scope& outer) {
  // A broken statement may have taken the block's value with it.
  if (!faults.found.empty() && std::ranges::any_of(node.children, isUnsound)) throw Spoiled();
  if (node.children.empty() || node.children.back()->kind >= NodeKind::Let)
    throw CompileError(node.span, "this block gives no value", "end it with an expression");
  const Scope scope = openScope(outer, node.children.size() - 1, node.span);
  for (std::size_t i = 0; i < scope->items.size(); ++i) {
    const Node& statement = node[i];
    if (statement.kind == NodeKind::Let) {
      scope->items[i] = named(evaluate(statement[1], scope), statement, Origin::Naming::Local);
      if (examination) noteValue(statement, scope->items[i]);
    } else if (statement.kind != NodeKind::Function && !evaluate(statement, scope).as<Nothing>() &&
               !isCallOf("print", program.moduleOf(statement.span.file), statement))
      throw CompileError(statement.span, "this value is never used",
                         "a block gives only its last expression: join shapes with `|` or `union`");
  }
  return evaluate(*node.children.back(), scope);
}

} // namespace sdfc
