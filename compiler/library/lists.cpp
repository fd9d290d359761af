#include "compiler/library/call.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

#include <cmath>

namespace sdfc {
namespace {

Value range(Call& call) {
  const double first = call[1] ? call[0].settledNumber() : 0;
  const Arg end = call[1] ? call[1] : call[0];
  const double last = end.settledNumber(), step = call[2].settledNumber();
  if (!call[1] && last != std::floor(last)) end.with(last).reject("a whole number");
  if (!std::isfinite(first)) call[0].reject("a finite number");
  if (std::isnan(last)) end.reject("a number");
  if (step == 0 || !std::isfinite(step)) call[2].with(step).reject("a finite number other than zero");
  // Without the allowance, rounding could let `range(0, 2.1, 0.7)` reach its end.
  const double count = std::max(std::ceil((last - first) / step * (1 - 1e-12)), 0.0);
  limits::listLength.check(count, call.span);
  std::vector<Value> items(static_cast<std::size_t>(count));
  call.context.spend(items.size(), call.span);
  for (std::size_t i = 0; i < items.size(); ++i) items[i] = first + static_cast<double>(i) * step;
  return call.context.makeList(std::move(items), call.span);
}

Value len(Call& call) { return static_cast<double>(call[0].items()->items.size()); }

Value concat(Call& call) {
  std::vector<Value> all;
  for (const Argument& argument : call.rest) {
    const auto part = call.given(argument).items();
    limits::listLength.check(static_cast<double>(all.size() + part->items.size()), call.span);
    call.context.spend(part->items.size(), call.span);
    all.insert(all.end(), part->items.begin(), part->items.end());
  }
  return call.context.makeList(std::move(all), call.span);
}

Value fold(Call& call) {
  const auto list = call[0].items();
  const Arg function = call[2];
  if (!function.value.isFunction()) function.reject("a function", "write one as `(total, item) => ...`");
  Value total = call[1].value;
  for (const Value& item : list->items) total = function.resultFor({total, item}).value;
  return total;
}

Value str(Call& call) {
  Context& context = call.context;
  if (call[0].value.as<std::string_view>()) return call[0].value;
  const Value known = context.settle(call[0].value, "a string", call[0].span);
  if (const auto* holds = known.as<bool>()) return std::string_view(*holds ? "true" : "false");
  const auto* numbers = known.as<Numbers>();
  if (!numbers) call[0].reject("a number, a vector or a boolean");
  const int digits = call[1] ? call[1].settledCount(0, 15) : 9;
  std::vector<std::string> parts;
  for (int i = 0; i < numbers->width; ++i) {
    std::string& part = parts.emplace_back(fmt::format("{:.{}f}", numbers->value[i], digits));
    if (part.find_first_not_of("-0.") == std::string::npos) std::erase(part, '-');
    if (!call[1]) part.erase(part.find_last_not_of('0') + 1);
    if (part.ends_with('.')) part.pop_back();
  }
  return context.makeString(parts.size() == 1 ? parts[0] : fmt::format("[{}]", fmt::join(parts, ", ")),
                            call.span);
}

Value check(Call& call) {
  const Arg condition = call[0];
  if (!isBoolean(call.context.graph, condition.value)) condition.reject("a boolean");
  const std::string_view message = call[1] ? call[1].text() : "";
  if (*call.context.presentValue(condition.value, "an assertion", condition.span).as<bool>())
    return Nothing{};
  throw CompileError(condition.span,
                     "assertion failed" + (call[1] ? ": " + printable(message.substr(0, 500)) : ""));
}

} // namespace

std::vector<Builtin> listBuiltins() {
  return {
      {"range(a, b?, step=1)",
       "The numbers from `a` up to but without `b`. `range(n)` counts from 0 to `n - 1`.",
       "[sphere(0.4).translate(i, 0, 0) for i in range(4)]", range},
      {"len(list)", "The number of items in a list.",
       "let radii = [0.5, 0.4, 0.3]\n[sphere(radii[i]).translate(i, 0, 0) for i in range(len(radii))]", len},
      {"concat(lists...)", "The items of several lists, in one.",
       "smin(concat([sphere(0.5)], [box(0.3).translate(0.6, 0, 0)]), k=0.2)", concat},
      {"fold(list, first, f)",
       "Starts from `first`, and replaces it with `f(that, item)` for each item in turn.",
       "fold(range(4), sphere(0.5), (s, i) => s.scale(0.7).translate(0, 0.7, 0) | sphere(0.5))", fold},
      {"str(x; digits)",
       "A number as a string, with `digits` digits after the point, or else as few as it needs. `+` joins "
       "strings. Params that it reads are folded in.",
       "let width = 12.5\ntext(str(width, digits=2) + \" mm\").extrude(0.1)", str},
      {"assert(condition, message?)",
       "A statement that stops the compile with `message` unless the condition holds. Params count at their "
       "present values.",
       "fn ring(r) = {\n  assert(r > 0.2, \"the ring would close\")\n  torus(r, 0.2)\n}\nring(1)", check},
  };
}

} // namespace sdfc
