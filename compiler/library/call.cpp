#include "compiler/library/call.hpp"

#include "compiler/source/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sdfc {
namespace {

Span nameOf(const Argument& argument) {
  return {argument.span.file, argument.span.begin,
          argument.span.begin + static_cast<std::uint32_t>(argument.name.size())};
}

} // namespace

void refuseArgumentName(const Argument& argument, std::string_view function,
                        std::span<const std::string_view> names, std::string help) {
  if (help.empty()) help = nearMiss(argument.name, names);
  if (help.empty() && !names.empty())
    help = "its parameters are " + ticked(fmt::format("{}", fmt::join(names, ", ")), 100);
  throw CompileError(nameOf(argument), fmt::format("{} has no parameter {}", function, ticked(argument.name)),
                     help);
}

void refuseRepeatedArgument(const Argument& argument) {
  throw CompileError(nameOf(argument), fmt::format("{} is given twice", ticked(argument.name)));
}

Call::Call(Context& running, const Builtin& called, std::vector<Argument> arguments, Span whole)
    : context(running), builtin(called), span(whole), maths{running, whole}, slots(called.parameters.size()) {
  const auto named = std::ranges::find_if(arguments, [](const Argument& a) { return !a.name.empty(); });
  bindPositional({arguments.begin(), named});
  for (Argument& argument : std::span(named, arguments.end())) bindNamed(std::move(argument));
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (slots[i].value.isSet()) continue;
    const BuiltinParameter& parameter = builtin.parameters[i];
    if (!parameter.optional)
      throw CompileError(span, fmt::format("`{}` needs its `{}`", builtin.name, parameter.name),
                         fmt::format("its form is `{}`", builtin.signature));
    slots[i] = {parameter.fallback, span};
  }
}

void Call::bindPositional(std::span<Argument> arguments) {
  const auto places = static_cast<std::size_t>(
      std::ranges::count_if(builtin.parameters, [](const BuiltinParameter& p) { return !p.byName; }));
  const std::size_t count = arguments.size();
  const auto isNumber = [&](const Argument& argument) { return context.widthOf(argument.value) == 1; };
  for (std::size_t i = 0; i < places && !arguments.empty(); ++i) {
    if (builtin.parameters[i].rest) {
      std::ranges::move(arguments, std::back_inserter(rest));
      return;
    }
    // Numbers for each axis: the surplus ones, or three in a row, which no other reading fits.
    std::size_t axes = std::min<std::size_t>(count > places ? count - places + 1 : arguments.size(), 3);
    if (!builtin.parameters[i].spreads || (count <= places && axes < 3) ||
        !std::ranges::all_of(arguments.first(axes), isNumber))
      axes = 1;
    slots[i] = std::move(arguments[0]);
    if (axes > 1) {
      std::vector<Value> parts{slots[i].value};
      for (const Argument& argument : arguments.subspan(1, axes - 1)) parts.push_back(argument.value);
      slots[i].span.end = arguments[axes - 1].span.end;
      slots[i].value = context.join(parts, static_cast<int>(axes), slots[i].span);
    }
    arguments = arguments.subspan(axes);
  }
  if (arguments.empty()) return;
  std::string help = decimalCommaHelp(context.sources.textOf(span));
  if (builtin.name == "round" && slots[0].value.as<ShapeId>())
    help = "`round` is for numbers: round a shape's edges with `round=`, as in `box(1, round=0.1)`, or grow "
           "it with `offset`";
  if (builtin.name == "material" && arguments[0].value.as<ShapeId>())
    help = "a material goes on with `paint`, as in `box(1).paint(material(color=#f40))`";
  if (help.empty() && places < slots.size())
    help = fmt::format("the other parameters go by name only, as in `{}=...`; `sdfc doc {}` lists them",
                       builtin.parameters[places].name, builtin.name);
  if (help.empty()) help = fmt::format("its form is `{}`", builtin.signature);
  throw CompileError(arguments[0].span,
                     places == 0 ? fmt::format("`{}` takes no argument without a name", builtin.name)
                                 : fmt::format("`{}` takes no more arguments after its `{}`", builtin.name,
                                               builtin.parameters[places - 1].name),
                     help);
}

void Call::bindNamed(Argument argument) {
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (builtin.parameters[i].rest) continue;
    if (names.emplace_back(builtin.parameters[i].name) != argument.name) continue;
    if (slots[i].value.isSet()) refuseRepeatedArgument(argument);
    slots[i] = std::move(argument);
    return;
  }
  const bool placesLight =
      builtin.name == "light" && (argument.name == "position" || argument.name == "direction");
  refuseArgumentName(
      argument, ticked(builtin.name), names,
      placesLight
          ? "`light` makes a shape shine; other lights are `lamp(position=...)` and `sun(direction=...)`"
          : "");
}

Arg Call::operator[](std::size_t parameter) const {
  return {*this, builtin.parameters[parameter].name, slots[parameter].value, slots[parameter].span};
}

Arg Call::given(const Argument& argument) const {
  return {*this, std::ranges::find_if(builtin.parameters, &BuiltinParameter::rest)->name, argument.value,
          argument.span};
}

int Call::dimensionsOf(ShapeId shape, const Value& hint) const {
  const int own = context.graph[shape].dimensions;
  return own != 0 ? own : context.widthOf(hint) == 2 ? 2 : 3;
}

Value Call::point(int dimensions, Op variable, int index) const {
  constexpr std::array<int, 3> axes{0, 1, 2};
  const int level = variable == Op::Cell ? context.cellLevel : index;
  return context.swizzle(context.graph.variable(variable, 3, level), std::span(axes).first(dimensions));
}

} // namespace sdfc
