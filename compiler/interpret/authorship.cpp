// The interpreter's notes on how the program was written: its names, its comments and its calls.
#include "compiler/interpret/comments.hpp"
#include "compiler/interpret/interpreter.hpp"

#include <algorithm>

namespace sdfc {
namespace {

constexpr std::size_t longestName = 64;
/// The calls that are kept in mind hold on to their arguments.
constexpr std::size_t mostCallsOfOne = 400, mostCalls = 4000;
/// Browsers limit the depth of calls.
constexpr int tallestFunction = 8;
constexpr std::size_t mostRerunSteps = 2'000'000;

} // namespace

const Origin& Interpreter::originOf(const Node& definition, Origin::Naming naming) {
  const auto [entry, isNew] = definitions.try_emplace(&definition);
  if (!isNew) return entry->second;
  const bool isFunction = definition[1].kind == NodeKind::Lambda;
  return entry->second = {.name = std::string(definition[0].text.substr(0, longestName)),
                          .naming = naming,
                          .comment =
                              commentOf(sources[definition.span.file].text, definition.span, isFunction)};
}

void Interpreter::name(ShapeId shape, const Origin& origin) {
  // What a paint covers is the shape that the name stands for wherever only distances matter.
  if (isPaint(graph[shape])) {
    const Origin &own = graph.origin(shape), &covered = graph.origin(graph[shape].child());
    if (covered.name.empty() || (covered.name == own.name && !covered.isLet()))
      name(graph[shape].child(), origin);
  }
  graph.rename(shape, origin);
}

Value Interpreter::named(Value value, const Node& definition, Origin::Naming naming) {
  if (definition[0].isPattern() || examination) return value;
  if (definition[1].kind == NodeKind::Lambda) definitionOfLambda.emplace(&definition[1], &definition);
  const Origin& origin = originOf(definition, naming);
  if (const auto* shape = value.as<ShapeId>()) name(*shape, origin);
  if (const auto* expr = value.as<ExprId>();
      expr && !graph[*expr].args.empty() && graph[*expr].op != Op::Argument)
    graph.rename(*expr, origin);
  if (const auto* material = value.as<Material>(); material && naming == Origin::Naming::Global)
    graph.written.materials.try_emplace({material->begin(), material->end()}, origin);
  const auto* numbers = value.as<Numbers>();
  if (!numbers || !origin.isLet()) return value;
  // A name in the shader has one value.
  const auto [first, isFirst] = constants.try_emplace(&definition);
  if (isFirst) first->second = namedConstant(*numbers, origin.name, origin.comment);
  return first->second.value == numbers->value && first->second.width == numbers->width ? first->second
                                                                                        : value;
}

Value Interpreter::builtinConstant(const Builtin& builtin, Span span) {
  Value value = call(&builtin, {}, span);
  if (builtin.name != "pi" && builtin.name != "tau") return value;
  const auto [first, isFirst] = constants.try_emplace(&builtin);
  if (isFirst)
    first->second = namedConstant(*value.as<Numbers>(), builtin.name == "pi" ? "PI" : "TAU", nullptr);
  return first->second;
}

Value Interpreter::noteCall(const Closure& function, const Scope& scope, Value result, int height) {
  const auto definition = definitionOfLambda.find(function.lambda);
  if (definition == definitionOfLambda.end() ||
      !(result.as<ShapeId>() || result.as<ExprId>() || result.as<Material>()))
    return result;
  Origin origin = originOf(*definition->second, Origin::Naming::Result);
  origin.naming = Origin::Naming::Result;
  if (const auto* shape = result.as<ShapeId>()) name(*shape, origin);
  if (const auto* expr = result.as<ExprId>(); expr && graph.origin(*expr).name.empty())
    graph.rename(*expr, origin);
  if (!seesCalls) return result;

  const auto [place, isNew] = placeOfFunction.try_emplace(function.lambda, seenFunctions.size());
  SeenFunction& seen =
      isNew ? seenFunctions.emplace_back(SeenFunction{std::move(origin)}) : seenFunctions[place->second];
  for (std::size_t i = 0; isNew && i < scope->items.size(); ++i)
    seen.parameters.push_back((*function.lambda)[i][0].text);
  seen.height = std::max(seen.height, height);
  seen.isLost |= height > tallestFunction || seen.calls.size() == mostCallsOfOne || callsSeen == mostCalls ||
                 std::ranges::count(calls, function.lambda, &Frame::lambda) > 0;
  if (seen.isLost) {
    callsSeen -= std::exchange(seen.calls, {}).size();
  } else {
    seen.calls.push_back({function, scope->items, result});
    ++callsSeen;
  }
  return result;
}

Value Interpreter::rerun(const Closure& function, std::vector<Value> args, bool seeingCalls) {
  std::vector<Argument> arguments;
  arguments.reserve(args.size());
  for (Value& arg : args) arguments.push_back({std::move(arg), function.lambda->span});
  const auto before = std::tuple(scene.warnings, scene.remarks, folded);
  seesCalls = seeingCalls;
  Value result;
  try {
    result = runClosure(function, openScope(function.scope, args.size(), function.lambda->span),
                        std::move(arguments), function.lambda->span);
    if (const auto* shape = result.as<ShapeId>();
        shape && seeingCalls && graph[*shape].reads & reads::column) {
      Origin origin = definitions.at(definitionOfLambda.at(function.lambda));
      origin.naming = Origin::Naming::Local;
      name(*shape, origin);
    }
  } catch (const CompileError&) { // NOLINT(bugprone-empty-catch): an argument decides its structure.
  }
  forgetOpenWork();
  std::tie(scene.warnings, scene.remarks, folded) = before;
  return result;
}

void Interpreter::keepFunctions() {
  steps = 0;
  stepLimit.most = mostRerunSteps;
  for (int height = tallestFunction; height > 0; --height)
    // NOLINTNEXTLINE(modernize-loop-convert): a function that runs again may add others.
    for (std::size_t i = 0; i < seenFunctions.size(); ++i)
      if (seenFunctions[i].height == height)
        keepFunction(SeenFunction(seenFunctions[i]), *this, std::bind_front(&Interpreter::rerun, this));
}

} // namespace sdfc
