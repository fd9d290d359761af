// `text`, `path`, `svg` and `stroke`.
#include "compiler/library/outlines.hpp"

#include "compiler/glsl/files.hpp"
#include "compiler/library/media.hpp"
#include "compiler/outline/filled.hpp"
#include "compiler/outline/lettering.hpp"
#include "compiler/outline/line.hpp"
#include "compiler/outline/path_data.hpp"
#include "compiler/outline/regions.hpp"
#include "compiler/scene/footprints.hpp"
#include "compiler/source/recent.hpp"
#include "compiler/source/wording.hpp"
#include "compiler/svg/drawing.hpp"
#include "embedded/defaultFont.hpp"

#include <fmt/format.h>
#include <fstream>

namespace sdfc {

const Primitive* outlineFor(Call& call, const std::string& key,
                            const std::function<Primitive(const std::string&)>& make) {
  Context& context = call.context;
  context.spend(key.size(), call.span);
  if (const auto known = context.outlines.find(key); known != context.outlines.end()) return known->second;
  const Primitive* made = context.graph.own(make(fmt::format("sdOutline{}", context.outlines.size() + 1)));
  context.spend(10'000 + 50 * made->words.size(), call.span);
  return context.outlines[key] = made;
}

namespace {

ShapeId shapeOf(Call& call, const Primitive* primitive, std::vector<ExprId> args = {}) {
  return call.context.add({.op = &ops::primitive, .args = std::move(args), .primitive = primitive},
                          call.span);
}

Primitive fillOf(const Call& call, const std::vector<Curve>& contours, FillRule rule, bool seals,
                 const std::string& function) {
  Regions regions(contours, call[0].span);
  const Area area = regions.filled(contours, rule);
  const std::vector<Curve> edge = regions.edgeOf(seals ? regions.sealed(area) : area);
  limits::curves.check(static_cast<double>(edge.size()), call[0].span);
  return filled(edge, call.builtin.name, function);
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
  const Primitive* letters = outlineFor(call, key, [&](const std::string& function) {
    return fillOf(call, draw(), FillRule::NonZero, false, function);
  });
  return letters->words.empty() ? call.context.graph.empty()
                                : call.wrap(ops::scale, shapeOf(call, letters), {size});
}

/// With Y turned to point up.
std::vector<Line> linesOf(std::string_view data, Span request) {
  std::vector<Line> lines = readPathData(data, request);
  for (Line& line : lines) {
    line.start.y *= -1;
    for (Curve& curve : line.curves)
      for (Vec2* p : {&curve.a, &curve.b, &curve.c}) p->y *= -1;
  }
  return lines;
}

const Primitive* lineOf(Call& call, const std::string& data, Cap cap, const std::vector<double>& dashes) {
  return outlineFor(call, fmt::format("line {} {}; {}", static_cast<int>(cap), fmt::join(dashes, " "), data),
                    [&](const std::string& function) {
                      return strokedLine(linesOf(data, call[0].span), cap, dashes, function, call[0].span);
                    });
}

ExprId wholeLine(Graph& graph) { return graph.constant(Numbers{{0, 1, 0, 0}, 2}); }

Value pathLine(Call& call, const std::string& data) {
  Context& context = call.context;
  const Arg width = call[2], cap = call[3], trim = call[4], dash = call[5];
  std::vector<double> dashes;
  if (const auto items = context.itemsOf(dash.value, dash.span))
    for (const Value& item : items->items) dashes.push_back(dash.with(item).notNegative().settledNumber());
  else if (dash)
    dashes.push_back(dash.notNegative().settledNumber());
  const Primitive* line =
      lineOf(call, data, cap ? static_cast<Cap>(cap.oneOf({"butt", "round", "square"})) : Cap::Round, dashes);
  if (!width)
    context.unstroked.try_emplace(
        line, Problem{call.span, "this line has no width", "give it one, as in `stroke=0.1`"});
  return shapeOf(call, line,
                 {width ? width.notNegative().number() : context.graph.constant(0.0),
                  trim ? trim.vector(2) : wholeLine(context.graph)});
}

Value path(Call& call) {
  Context& context = call.context;
  const Arg data = call[0];
  const int rule = call[1] ? call[1].oneOf({"nonzero", "evenodd"}) : 0;
  std::string whole;
  if (const auto* lines = data.value.as<List>())
    for (const Value& line : lines->cells->items) {
      context.spend(data.with(line).text().size(), call.span);
      whole.append(data.with(line).text()).push_back('\n');
    }
  else
    whole = data.text();
  if (call[2] || call[3] || call[4] || call[5]) return pathLine(call, whole);
  const Primitive* fill =
      outlineFor(call, fmt::format("path {} {}", rule, whole), [&](const std::string& function) {
        const std::vector<Line> lines = linesOf(whole, data.span);
        return fillOf(call, contoursOf(lines), static_cast<FillRule>(rule), lines.size() > 1, function);
      });
  if (context.pathData.try_emplace(fill, whole).second && fill->words.empty())
    context.unstroked[fill] = {data.span, "this path encloses nothing",
                               "to draw its line, give it a width, as in `stroke=0.1`"};
  return shapeOf(call, fill);
}

/// Puts each path's own line in place of what it fills, where only moves and paints stand above it. In a
/// union a closed one stays filled, so that the others merge with it.
class LineFinder {
public:
  explicit LineFinder(Call& stroking) : call(stroking), graph(stroking.context.graph) {}

  ShapeId operator()(ShapeId id, bool isInUnion) {
    if (const auto found = known.find({id, isInUnion}); found != known.end()) return found->second;
    call.context.spend(1, call.span);
    const Shape& shape = graph[id];
    if (shape.primitive) return known[{id, isInUnion}] = ofPrimitive(id, isInUnion);
    if (shape.is(ops::offset) || shape.op->hollows || (isCombination(shape) && !shape.is(ops::unite)))
      return id;
    std::vector<ShapeId> children = shape.children;
    for (ShapeId& child : children)
      if (graph[child].dimensions == 2)
        child = (*this)(child, isInUnion || isUnion(shape) || isRepeat(shape));
    return known[{id, isInUnion}] = graph.withChildren(id, std::move(children));
  }

private:
  ShapeId ofPrimitive(ShapeId id, bool isInUnion) {
    Context& context = call.context;
    context.unstroked.erase(graph[id].primitive);
    const auto data = context.pathData.find(graph[id].primitive);
    if (data == context.pathData.end() ||
        (isInUnion && std::ranges::all_of(linesOf(data->second, call.span), &Line::isClosed)))
      return id;
    return shapeOf(call, lineOf(call, data->second, Cap::Round, {}), {graph.constant(0.0), wholeLine(graph)});
  }

  Call& call;
  Graph& graph;
  std::map<std::pair<ShapeId, bool>, ShapeId> known;
};

Value stroke(Call& call) {
  Graph& graph = call.context.graph;
  if (graph[call[0].shape()].dimensions == 3)
    call[0].reject("a 2D shape", "for the wall of a solid, use `shell`");
  const ShapeId lines = LineFinder(call)(call[0].shape(), false);
  const ExprId width = call[1].notNegative().number();
  const Shape& line = graph[lines];
  if (line.name() == "path" && !line.args.empty() && graph.isConstant(line.args[0], 0))
    return shapeOf(call, line.primitive, {width, line.args[1]});
  return call.wrap(ops::shell, lines, {width});
}

std::shared_ptr<const Drawing> drawingOf(const Arg& file, const std::filesystem::path& path) {
  constexpr int mostMebibytes = 32;
  static Recent<Drawing> recent;
  const std::string bytes = file.call.context.sources.bytesOf(path, mostMebibytes, file.span),
                    name = ticked(file.text(), 200);
  try {
    return recent.get(digestOf(bytes), [&] { return readDrawing(bytes, name, file.span); });
  } catch (CompileError& error) {
    if (!error.problem.message.starts_with(name))
      error.problem.message.insert(0, fmt::format("in {}: ", name));
    throw;
  }
}

Value svgFile(Call& call) {
  Context& context = call.context;
  Graph& graph = context.graph;
  const Arg file = call[0];
  const std::filesystem::path path = context.sources.relativeTo(file.span, file.text());
  if (const auto known = context.drawings.find(path); known != context.drawings.end()) return known->second;
  const std::shared_ptr<const Drawing> drawing = drawingOf(file, path);
  const std::string name = ticked(file.text(), 200);
  if (!drawing->leftOut.empty())
    context.warn({file.span,
                  fmt::format("{} is drawn without {}", name, fmt::join(drawing->leftOut, ", and without ")),
                  drawing->leftOut.contains("`text`")
                      ? "convert its text to outlines before you save it, or use `text`"
                      : ""});
  if (drawing->outline.words.empty()) {
    context.warn({file.span, name + " draws nothing"});
    return context.drawings[path] = graph.empty();
  }
  const Primitive* outline = outlineFor(call, "svg " + path.string(), [&](const std::string& function) {
    Primitive own = drawing->outline;
    own.definitions = withStem(own.definitions, "outline", own.function = function);
    return own;
  });

  ExprId color = graph.constant(Numbers{drawing->color.value_or(Vec4(0)), 4});
  if (!drawing->color) {
    Sampler colors = drawing->colors;
    colors.definitions =
        withStem(colors.definitions, "outline", colors.name = samplerName(graph, path, "Colors"));
    graph.samplers.push_back(std::move(colors));
    const ExprId sample =
        graph.sample(static_cast<int>(graph.samplers.size()) - 1, {context.toExpr(call.point(2), call.span)});
    color = filtered(graph, sample, surfaceFootprint(graph));
  }
  const Material material = context.toMaterial(context.fromExpr(color), call.span).value();
  return context.drawings[path] =
             call.wrap(ops::paint, shapeOf(call, outline), {material.begin(), material.end()});
}

} // namespace

std::vector<Builtin> outlineBuiltins() {
  return {{R"(text(text, size=1, font?, align="center"))",
           "Letters from the curves of a TrueType or OpenType file, or of DejaVu Sans. `size` is the em, and "
           "`\\n` starts a line. `align` puts the `\"left\"`, `\"center\"` or `\"right\"` of each line at "
           "x = 0. The capitals are centred on y = 0.",
           R"(text("Hello\nworld").extrude(0.1))", text},
          {R"(path(data; fill_rule="nonzero", stroke, cap="round", trim, dash))",
           "What the `d` of an SVG path fills, by the rule `\"nonzero\"` or `\"evenodd\"`. Y points down in "
           "the data, as in SVG, so its points land at `[x, -y]`. Long data may be a list of lines. With "
           "`stroke`, it is the "
           "line at that width, with round joins and a `\"butt\"`, `\"round\"` or `\"square\"` `cap`. "
           "`trim=[from, to]` draws "
           "the part between those shares of its length, and `dash` lists the lengths of dashes and gaps.",
           R"(path("M0 1 C-2 -.3 -.6 -1.5 0 -.5 C.6 -1.5 2 -.3 0 1 Z").extrude(0.2))", path},
          {"svg(file)",
           "An SVG file as a painted 2D shape, in the file's own units, with its points at `[x, -y]`. What "
           "it cannot draw, "
           "such as text or a filter, gets a warning.",
           R"(svg("badge.svg").extrude(6, round=2))", svgFile},
          {"stroke(shape, width)",
           "The outline of a 2D shape, as a line of this width. A `path` that is open stays open.",
           R"(star(5, 1, 0.5).stroke(0.1) | path("M-1 1.2 Q0 0.8 1 1.2").stroke(0.1))", stroke}};
}

} // namespace sdfc
