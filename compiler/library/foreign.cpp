// `glsl`, which makes a value of the user's own function.
#include "compiler/glsl/own/foreign.hpp"

#include "compiler/library/call.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

/// 0 for a boolean, and -1 for what a scene has no value for.
int widthOf(std::string_view type) {
  constexpr std::array<std::string_view, 5> types{"bool", "float", "vec2", "vec3", "vec4"};
  const auto place = std::ranges::find(types, type == "int" ? "float" : type) - types.begin();
  return place == std::ssize(types) ? -1 : static_cast<int>(place);
}

bool isUsable(const ForeignFunction& function) {
  return widthOf(function.type) >= 0 &&
         std::ranges::all_of(function.parameterTypes,
                             [](const std::string& type) { return widthOf(type) >= 0; });
}

std::string signatureOf(const ForeignFunction& function) {
  return ticked(
      fmt::format("{} {}({})", function.type, function.name, fmt::join(function.parameterTypes, ", ")), 200);
}

Value callOverload(Call& call, const std::vector<int>& overloads) {
  Context& context = call.context;
  const auto fits = [&](const std::string& type, const Argument& argument) {
    return widthOf(type) == 0 ? isBoolean(context.graph, argument.value)
                              : widthOf(type) == context.widthOf(argument.value);
  };
  for (const int index : overloads) {
    const ForeignFunction& function = context.graph.foreign[index];
    if (!std::ranges::equal(function.parameterTypes, call.rest, fits)) continue;
    std::vector<ExprId> args;
    for (const Argument& argument : call.rest) args.push_back(context.toExpr(argument.value, argument.span));
    const int width = widthOf(function.type);
    const ExprId result = context.graph.foreignCall(index, std::move(args), std::max(width, 1), width == 0);
    context.graph.annotate(result, {call.span});
    return result;
  }
  std::vector<std::string> given;
  for (const Argument& argument : call.rest) given.push_back(context.describe(argument.value));
  std::vector<std::string> signatures(overloads.size());
  std::ranges::transform(overloads, signatures.begin(),
                         [&](int index) { return signatureOf(context.graph.foreign[index]); });
  throw CompileError(
      call.span, fmt::format("{} cannot take {}", fmt::join(signatures, " and "),
                             given.empty() ? "no arguments" : fmt::format("{}", fmt::join(given, ", and "))));
}

/// The places of the file's functions in `Graph::foreign`. Each file is read once.
std::vector<int> functionsOf(Call& call, const std::filesystem::path& path) {
  Context& context = call.context;
  const std::filesystem::path key = identityOf(path);
  if (const auto known = context.foreignFiles.find(key); known != context.foreignFiles.end())
    return known->second;
  const std::uint32_t file = context.sources.read(path, call[0].span);
  context.spend(10'000 + context.sources[file].text.size(), call.span);
  std::vector<int> places;
  for (ForeignFunction& function : readForeign(context.sources, file)) {
    places.push_back(static_cast<int>(context.graph.foreign.size()));
    context.graph.foreign.push_back(std::move(function));
  }
  return context.foreignFiles[key] = places;
}

Value glsl(Call& call) {
  Context& context = call.context;
  const std::string_view name = call[1].text();
  std::vector<int> overloads;
  std::vector<std::string_view> names;
  const ForeignFunction* unusable = nullptr;
  for (const int index : functionsOf(call, context.sources.relativeTo(call[0].span, call[0].text()))) {
    ForeignFunction& function = context.graph.foreign[index];
    if (names.emplace_back(function.name) != name) continue;
    function.span = call.span;
    if (isUsable(function)) overloads.push_back(index);
    unusable = &function;
  }
  if (!unusable)
    throw CompileError(call[1].span,
                       fmt::format("{} defines no function {}", ticked(call[0].text(), 200), ticked(name)),
                       nearMiss(name, names));
  if (overloads.empty())
    throw CompileError(
        call[1].span, "a scene cannot call " + signatureOf(*unusable),
        "wrap it in a function that takes and gives only `float`, `int`, `bool` and `vec2` to `vec4`");
  std::shared_ptr<const Builtin>& kept = context.madeBuiltins[overloads[0]];
  if (kept) return kept.get();
  const auto countOf = [&](int index) { return context.graph.foreign[index].parameterTypes.size(); };
  const auto [shortest, longest] = std::ranges::minmax(overloads, {}, countOf);
  Builtin made{.signature = fmt::format("{}(arguments...)", name),
               .run = [overloads](Call& inner) { return callOverload(inner, overloads); },
               // Where an overload takes the point alone, the next one's second parameter is seldom a normal.
               .arity = {countOf(shortest), countOf(countOf(shortest) == 1 ? shortest : longest)}};
  readSignature(made);
  return (kept = std::make_shared<const Builtin>(std::move(made))).get();
}

} // namespace

Builtin glslBuiltin() {
  return {"glsl(file, name)",
          "A function from your own file of GLSL, to call in any formula or to give to `field`, `displace`, "
          "`paint` or `post`. "
          "The compiler cannot see into it, so give `field` its `bounds` and `slope`. `sdfc eval` and `sdfc "
          "mesh` refuse it.",
          R"(field(glsl("shapes.glsl", "heart"), bounds=[[-1, -1, -1], [1, 1, 1]], slope=1))", glsl};
}

} // namespace sdfc
