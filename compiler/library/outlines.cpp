// `text` and `path`.
#include "compiler/library/call.hpp"
#include "compiler/outline/filled.hpp"
#include "compiler/outline/lettering.hpp"
#include "compiler/outline/svg.hpp"
#include "compiler/source/wording.hpp"
#include "embedded/defaultFont.hpp"

#include <fmt/format.h>
#include <fstream>

namespace sdfc {
namespace {

/// Calls `draw` once for each `key`.
ShapeId outlineShape(Call& call, const std::string& key, FillRule rule,
                     const std::function<std::vector<Curve>()>& draw) {
  Context& context = call.context;
  context.spend(key.size(), call.span);
  auto entry = context.outlines.find(key);
  if (entry == context.outlines.end()) {
    const std::vector<Curve> contours = draw();
    entry = context.outlines.try_emplace(key).first;
    context.spend(10'000 + 1'000 * contours.size(), call.span);
    const std::string function = fmt::format("sdOutline{}", context.outlines.size());
    if (auto made = filled(contours, rule, call.builtin.name, function, call[0].span))
      entry->second = context.graph.own(std::move(*made));
  }
  if (!entry->second) return context.add({.op = &ops::unite}, call.span);
  return context.add({.op = &ops::primitive, .primitive = entry->second}, call.span);
}

Value text(Call& call) {
  const Arg words = call[0], font = call[2];
  const ExprId size = call[1].positive().number();
  const int align = call[3] ? call[3].oneOf({"left", "center", "right"}) : 1;
  const std::filesystem::path file = font ? call.context.sources.relativeTo(font.span, font.text()) : "";
  const auto draw = [&] {
    if (!font)
      return lettering(words.text(), {embedded::defaultFont(), "DejaVu Sans", call.span}, align / 2.0,
                       words.span);
    std::ifstream stream = call.context.sources.open(file, font.span);
    const std::string bytes = readSourceText(stream);
    return lettering(words.text(), {bytes, ticked(font.text(), 200), font.span}, align / 2.0, words.span);
  };
  const std::string key =
      fmt::format("text {} {} {} {}", align, file.string().size(), file.string(), words.text());
  return call.wrap(ops::scale, outlineShape(call, key, FillRule::NonZero, draw), {size});
}

Value path(Call& call) {
  const Arg data = call[0];
  const int rule = call[1] ? call[1].oneOf({"nonzero", "evenodd"}) : 0;
  std::string whole;
  if (const auto* lines = data.value.as<List>())
    for (const Value& line : lines->cells->items) {
      call.context.spend(data.with(line).text().size(), call.span);
      whole.append(data.with(line).text()).push_back('\n');
    }
  else
    whole = data.text();
  const ShapeId shape =
      outlineShape(call, fmt::format("path {} {}", rule, whole), static_cast<FillRule>(rule),
                   [&] { return readSvgPath(whole, data.span); });
  if (call.context.graph[shape].is(ops::empty))
    call.context.warn({data.span, "this path encloses nothing",
                       "`path` fills, and draws no strokes: convert them to outlines, or use `segment`"});
  return shape;
}

} // namespace

std::vector<Builtin> outlineBuiltins() {
  return {{R"(text(text, size=1, font?, align="center"))",
           "Letters from the curves of a TrueType or OpenType file, or of DejaVu Sans. `size` is the em, and "
           "`\\n` starts a line. `align` puts the `\"left\"`, `\"center\"` or `\"right\"` of each line at "
           "x = 0. The capitals are centred on y = 0.",
           R"(text("Hello\nworld").extrude(0.1))", text},
          {R"(path(data; fill_rule="nonzero"))",
           "What the `d` of an SVG path fills, by the rule `\"nonzero\"` or `\"evenodd\"`. Y points down in "
           "the data, as in SVG, so its points land at `[x, -y]`. Long data may be a list of lines.",
           R"(path("M0 1 C-2 -.3 -.6 -1.5 0 -.5 C.6 -1.5 2 -.3 0 1 Z").extrude(0.2))", path}};
}

} // namespace sdfc
