// The checks and conversions of a builtin's arguments.
#include "compiler/library/call.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace sdfc {
namespace {

std::string_view suppliedBy(std::string_view builtin, std::size_t count) {
  static const std::map<std::string_view, std::string_view> special{
      {"post", "the colour and the place: `(color, uv)`"},
      {"background", "the direction"},
      {"material", "the light that the surface gets"},
      {"fold", "the total and the item"},
      {"iterate", "the state, and to `next` the round's number"},
      {"repeat", "the cell"},
      {"repeat_radial", "the copy's number"}};
  if (const auto found = special.find(builtin); found != special.end()) return found->second;
  return count == 1 ? "the point" : "the point, the normal and the direction to the eye: `(p, n, v)`";
}

} // namespace

void Arg::reject(std::string_view wanted, std::string help) const {
  const Context& context = call.context;
  const auto* numbers = value.as<Numbers>();
  if (help.empty() && context.widthOf(value) > 1) help = decimalCommaHelp(context.sources.textOf(span));
  if (help.empty() && value.isFunction() && !isResult)
    help = wanted.starts_with("a list") ? "list a function's values, as in `[f(i / 16) for i in range(17)]`"
                                        : "to call a function, give it arguments in `( )`";
  throw CompileError(span,
                     fmt::format("`{}` of `{}` must {} {}, not {}", name, call.builtin.name,
                                 isResult ? "give" : "be", wanted,
                                 numbers ? spell(*numbers) : context.describe(value)),
                     std::move(help));
}

ShapeId Arg::shape() const {
  if (!value.as<ShapeId>()) reject("a shape", value.as<List>() ? "`union` makes one shape of a list" : "");
  return *value.as<ShapeId>();
}

const Value& Arg::numeric() const {
  if (call.context.widthOf(value) == 0)
    reject("a number or a vector",
           value.as<ShapeId>() ? "shapes combine with `union`, `intersect` and `smin`" : "");
  return value;
}

std::string Arg::shortHelp(int width) const {
  if (call.context.widthOf(value) != 2 || width != 3) return {};
  const auto* known = value.as<Numbers>();
  return known ? fmt::format("add the third number, as in `{}`", spell({known->value, 3}))
               : "add the third number";
}

const Value& Arg::ofWidth(int width) const {
  if (call.context.widthOf(value) != width)
    reject(width == 1 ? "a number" : fmt::format("a vector of {} numbers", width), shortHelp(width));
  return value;
}

ExprId Arg::vector(int width) const { return call.context.toExpr(ofWidth(width), span); }

const Arg& Arg::require(bool (*test)(double), std::string_view wanted) const {
  for (int i = 0; i < call.context.widthOf(value); ++i) {
    const Value part = call.context.component(value, i);
    const auto* known = part.as<Numbers>();
    // NaN has its own message, when the value reaches the graph.
    if (known && !std::isnan(known->value.x) && !test(known->value.x)) reject(wanted);
  }
  return *this;
}

const Arg& Arg::notNegative() const {
  return require([](double x) { return x >= 0; }, "zero or more");
}

const Arg& Arg::positive() const {
  return require([](double x) { return static_cast<float>(std::min(x, 1.0)) > 0; }, "more than zero");
}

const Arg& Arg::fraction() const {
  return require([](double x) { return x >= 0 && x <= 1; }, "from 0 to 1");
}

Arg Arg::spread(int width) const {
  const int own = call.context.widthOf(value);
  if (own != 1 && own != width) reject(fmt::format("one number or {}", width));
  return with(call.context.join({&value, 1}, width, span));
}

Arg Arg::direction(int width) const {
  const ExprId checked = vector(width);
  const auto* known = value.as<Numbers>();
  if (known && glm::length(known->value) == 0) reject("a direction");
  return with(Maths{call.context, span}(Op::Normalize, call.context.fromExpr(checked)));
}

ExprId Arg::inSpace(int width) const {
  if (width == 3) return vector(3);
  const std::array<Value, 2> parts{ofWidth(2), 0.0};
  return with(call.context.join(parts, 3, span)).vector(3);
}

ExprId Arg::color() const {
  if (call.context.widthOf(value) == 4) return with(call.context.swizzle(value, std::array{0, 1, 2})).color();
  if (call.context.widthOf(value) != 3)
    reject("a colour", value.as<std::string_view>()
                           ? "write a colour without quotes, as in `#ff8800`"
                           : "write `#ff8800`, `hsv(h, s, v)` or a linear `[r, g, b]`");
  return vector(3);
}

ExprId Arg::glow(ExprId base) const {
  const bool isStrength = call.context.widthOf(notNegative().value) == 1;
  return with(isStrength ? call.maths(Op::Multiply, call.context.fromExpr(base), value) : value).color();
}

const Arg& Arg::inUnitRange() const {
  const auto* known = value.as<Numbers>();
  if (!known || known->width != 3) return *this;
  // Bright colours go a little past 1 on purpose.
  constexpr double leastSuspect = 10;
  const Vec3 parts(known->value);
  if (parts == glm::floor(parts) && minOf(parts) >= 0 && maxOf(parts) >= leastSuspect && maxOf(parts) <= 255)
    call.context.warn(
        {span, "a colour's parts run from 0 to 1, so this one is far too bright",
         fmt::format("for parts from 0 to 255, write `#{:02x}{:02x}{:02x}`", static_cast<int>(parts.x),
                     static_cast<int>(parts.y), static_cast<int>(parts.z))});
  return *this;
}

const Arg& Arg::inRadians() const {
  const auto* known = value.as<Numbers>();
  std::string_view written = call.context.sources.textOf(span);
  written.remove_prefix(written.find('=') + 1);
  if (!known || written.find_first_not_of("0123456789.,-[] ") != std::string_view::npos) return *this;
  constexpr double leastSuspect = 10;
  for (int i = 0; i < known->width; ++i)
    if (const double angle = known->value[i]; std::abs(angle) >= leastSuspect)
      call.context.warn({span,
                         fmt::format("angles are radians, so {} is {:.1f} full turns", angle,
                                     std::abs(angle) / (2 * std::numbers::pi)),
                         fmt::format("for degrees, write `{}deg`", angle)});
  return *this;
}

Value Arg::count(int least) const {
  const auto* known = ofWidth(1).as<Numbers>();
  if (!known) return call.maths(Op::Max, call.maths(Op::Floor, value), static_cast<double>(least));
  const double x = known->value.x;
  if (x != std::floor(x) || x < least) reject(fmt::format("a whole number, at least {}", least));
  return value;
}

double Arg::settledNumber() const {
  const std::string what = fmt::format("`{}` of `{}`", name, call.builtin.name);
  return call.context.settle(ofWidth(1), what, span).as<Numbers>()->value.x;
}

int Arg::settledCount(int least, int most) const {
  const double x = settledNumber();
  if (x != std::floor(x) || x < least || x > most)
    with(x).reject(fmt::format("a whole number from {} to {}", least, withCommas(most)));
  return static_cast<int>(x);
}

bool Arg::settledBoolean() const {
  if (!isBoolean(call.context.graph, value)) reject("`true` or `false`");
  return *call.context.settle(value, fmt::format("`{}` of `{}`", name, call.builtin.name), span).as<bool>();
}

std::string_view Arg::text() const {
  if (!value.as<std::string_view>()) reject("a string");
  return *value.as<std::string_view>();
}

std::optional<int> Arg::sampler() const {
  const auto* function = value.as<const Builtin*>();
  return function ? (*function)->sampler : std::nullopt;
}

int Arg::oneOf(const std::vector<std::string_view>& choices) const {
  const auto found = std::ranges::find(choices, text());
  if (found != choices.end()) return static_cast<int>(found - choices.begin());
  throw CompileError(span,
                     fmt::format("`{}` of `{}` must be one of \"{}\"", name, call.builtin.name,
                                 fmt::join(choices, "\", \"")),
                     nearMiss(text(), choices));
}

std::shared_ptr<const Cells> Arg::items() const {
  auto cells = call.context.itemsOf(value, span);
  if (!cells) reject("a list");
  return cells;
}

Arg Arg::resultFor(const std::vector<Value>& arguments) const {
  if (!value.isFunction()) reject("a function", "write one as `p => ...`");
  if (const std::size_t needed = call.context.arity(value).least; needed > arguments.size())
    throw CompileError(span,
                       fmt::format("`{}` gives its function {}, but this one needs {}", call.builtin.name,
                                   counted(arguments.size(), "argument"), needed),
                       fmt::format("it supplies {}; give the other parameters defaults, or wrap the function "
                                   "in one that passes them",
                                   suppliedBy(call.builtin.name, arguments.size())));
  std::vector<Argument> placed;
  placed.reserve(arguments.size());
  for (const Value& argument : arguments) placed.push_back({argument, span});
  return {call, name, call.context.call(value, std::move(placed), span), span, true};
}

Arg Arg::resultForSome(std::vector<Value> arguments) const {
  if (!value.isFunction()) return *this;
  // A third parameter with a default keeps it.
  const auto [least, most] = call.context.arity(value);
  arguments.resize(
      std::clamp<std::size_t>(std::max(least, std::min<std::size_t>(most, 2)), 1, arguments.size()));
  return resultFor(arguments);
}

} // namespace sdfc
