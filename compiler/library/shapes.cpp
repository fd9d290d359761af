// The builtins that make shapes. Most are generated from the primitives' definitions.
#include "compiler/library/edges/chamfers.hpp"
#include "compiler/library/edges/rounding.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

using Type = PrimitiveParameter::Type;

int widthOf(const Primitive& primitive, const PrimitiveParameter& parameter) {
  const bool isVector =
      parameter.type == Type::Size || parameter.type == Type::Point || parameter.type == Type::Direction;
  return isVector ? primitive.dimensions : 1;
}

std::string signatureOf(const Primitive& primitive) {
  std::string text = primitive.name + "(";
  bool byName = false;
  for (const PrimitiveParameter& parameter : primitive.parameters) {
    text += parameter.byName && !byName ? "; " : text.ends_with('(') ? "" : ", ";
    byName |= parameter.byName;
    text += (parameter.type == Type::Size ? "*" : "") + parameter.name;
    if (parameter.fallback) text += "=" + spell({*parameter.fallback, widthOf(primitive, parameter)});
    if (parameter.fallbackTo) text += "=" + primitive.parameters[*parameter.fallbackTo].name;
  }
  if (roundsByShrinking(primitive)) text += byName ? ", round=0" : "; round=0";
  return text + (takesChamfer(primitive) ? ", chamfer=0)" : ")");
}

std::vector<ExprId> pointsOf(const Arg& given, int dimensions, std::size_t least) {
  const auto* list = given.value.as<List>();
  if (!list || list->cells->items.size() < least)
    given.reject(fmt::format("a list of at least {} points", least));
  std::vector<ExprId> points;
  for (const Value& item : list->cells->items) {
    if (given.call.context.widthOf(item) != dimensions)
      given.with(item).reject(fmt::format("vectors of {} numbers", dimensions),
                              given.with(item).shortHelp(dimensions));
    points.push_back(given.with(item).vector(dimensions));
  }
  return points;
}

ExprId argumentOf(const Arg& given, const PrimitiveParameter& parameter, int width) {
  switch (parameter.type) {
  case Type::Length: return (parameter.name == "angle" ? given.inRadians() : given).notNegative().number();
  case Type::Positive: return given.positive().number();
  case Type::Count: return given.with(given.count(parameter.least)).number();
  case Type::Size: return given.notNegative().spread(width).vector(width);
  case Type::Direction: return given.direction(width).vector(width);
  default: return (parameter.name == "angle" ? given.inRadians() : given).vector(width);
  }
}

Value makePrimitive(Call& call, const Primitive& primitive) {
  Shape shape{.op = &ops::primitive, .primitive = &primitive};
  for (std::size_t i = 0; i < primitive.parameters.size(); ++i) {
    const PrimitiveParameter& parameter = primitive.parameters[i];
    const int width = widthOf(primitive, parameter);
    const Arg given = call[i];
    if (parameter.type == Type::Points)
      shape.args = pointsOf(given, primitive.dimensions, parameter.least);
    else if (given)
      shape.args.push_back(argumentOf(given, parameter, width));
    else if (parameter.fallback)
      shape.args.push_back(call.context.graph.constant(Numbers{*parameter.fallback, width}));
    else
      shape.args.push_back(shape.args.at(parameter.fallbackTo.value_or(0)));
  }
  if (const std::size_t last = call.builtin.parameters.size() - 1;
      takesChamfer(primitive) && wantsChamfer(call[last], call[last - 1]))
    return chamfered(call, call.context.add(std::move(shape), call.span), call[last].value);
  if (roundsByShrinking(primitive)) {
    const Arg radius = call[primitive.parameters.size()];
    if (!call.context.graph.isConstant(radius.notNegative().number(), 0))
      return rounded(call, std::move(shape), radius.value);
  }
  return call.context.add(std::move(shape), call.span);
}

ShapeId addPrimitive(Call& call, std::string_view name, std::vector<ExprId> args) {
  return call.context.add(
      {.op = &ops::primitive, .args = std::move(args), .primitive = &primitiveNamed(name)}, call.span);
}

Value tube(Call& call) {
  const std::vector<ExprId> points = pointsOf(call[0], 3, 2);
  const ExprId radius = call[1].notNegative().number();
  Shape all{.op = &ops::unite};
  for (std::size_t i = 1; i < points.size(); ++i)
    all.children.push_back(addPrimitive(call, "capsule", {points[i - 1], points[i], radius, radius}));
  return call.context.add(std::move(all), call.span);
}

Value field(Call& call) {
  const Arg bounds = call[1];
  const auto* corners = bounds.value.as<List>();
  if (bounds && (!corners || corners->cells->items.size() != 2))
    bounds.reject("two corners", "write `bounds=[[-1, -1, -1], [1, 1, 1]]`");
  const int dimensions = corners && call.context.widthOf(corners->cells->items[0]) == 2 ? 2 : 3;

  Shape shape{.op = &ops::field,
              .args = {call[0].resultFor({call.point(dimensions)}).number()},
              .dimensions = dimensions};
  if (call[2]) shape.args.push_back(call[2].positive().number());
  const ShapeId formula = call.context.add(std::move(shape), call.span);
  if (!corners) return formula;

  const std::vector<ExprId> ends = pointsOf(bounds, dimensions, 2);
  const Value low = call.context.fromExpr(ends[0]), high = call.context.fromExpr(ends[1]);
  const Arg half = bounds.with(call.maths(Op::Multiply, call.maths(Op::Subtract, high, low), 0.5));
  if (const auto* known = half.value.as<Numbers>(); known && minOf(Vec3(known->value)) < 0)
    throw CompileError(bounds.span, "the first corner of `bounds` must be the low one on every axis");
  const Arg centre = bounds.with(call.maths(Op::Multiply, call.maths(Op::Add, high, low), 0.5));
  const ShapeId box = addPrimitive(call, dimensions == 2 ? "rect" : "box",
                                   {half.vector(dimensions), call.context.graph.constant(0)});
  const ShapeId placed = call.wrap(ops::translate, box, {centre.inSpace(dimensions)});
  return call.context.add({.op = &ops::intersect, .children = {formula, placed}}, call.span);
}

Value mesh(Call& call) {
  Context& context = call.context;
  const Arg file = call[0];
  const int resolution = call[1].settledCount(leastBakeResolution, mostBakeResolution);
  const Arg fit = call[2];
  if (fit) fit.positive().number();
  context.spend(20 + file.text().size(), call.span);
  const std::filesystem::path path = context.sources.relativeTo(file.span, file.text());
  const MeshStore::Baked& baked = context.meshes.get(context.sources, path, resolution, file.span);
  const auto shapeOf = [&](const MeshStore::Baked& own) {
    const Primitive*& primitive = context.meshPrimitives[&own];
    if (!primitive) primitive = context.graph.own(own.primitive);
    return context.add({.op = &ops::primitive, .primitive = primitive}, call.span);
  };
  ShapeId unit = shapeOf(baked);
  if (const MeshStore::Baked* negative = baked.negative) {
    // A little larger, so that a flush end leaves no skin.
    const double size = maxOf(baked.box.half()), hair = 0.05 / resolution;
    ShapeId cutter = call.wrap(ops::scale, shapeOf(*negative),
                               {context.graph.constant(maxOf(negative->box.half()) / size)});
    cutter = call.wrap(ops::translate, cutter,
                       {context.graph.constant((negative->box.centre() - baked.box.centre()) / size)});
    unit = context.add({.op = &ops::subtract,
                        .children = {unit, call.wrap(ops::offset, cutter, {context.graph.constant(hair)})}},
                       call.span);
  }
  const ShapeId sized =
      call.wrap(ops::scale, unit, {(fit ? fit : fit.with(maxOf(baked.box.half()))).number()});
  return fit ? sized : call.wrap(ops::translate, sized, {context.graph.constant(baked.box.centre())});
}

} // namespace

std::vector<Builtin> shapeBuiltins(int dimensions) {
  std::vector<Builtin> all;
  for (const Primitive& primitive : primitives())
    if (primitive.dimensions == dimensions)
      all.push_back({signatureOf(primitive), primitive.doc, primitive.example,
                     [&primitive](Call& call) { return makePrimitive(call, primitive); }});
  if (dimensions == 3) {
    all.push_back({"tube(points, radius)", "A rod through a list of points, with round joints and ends.",
                   "tube([[-1, 0, 0], [0, 1, 0], [1, 0, 0.5], [1, -1, 0]], 0.15)", tube});
    all.push_back(
        {"field(formula; bounds, slope)",
         "The shape where `formula(p)` is negative. `bounds=[low, high]` clips it to a box; 2D corners make "
         "it a 2D shape. `slope` is the most that the formula changes over a unit of distance, for when the "
         "compiler cannot work that out.",
         "field(p => p.y - 0.2 * sin(3 * p.x) * cos(3 * p.z), bounds=[[-2, -0.5, -2], [2, 1, 2]])", field});
    all.push_back(
        {"mesh(file; resolution=64, fit)",
         "A model from an OBJ, STL, PLY, OFF, 3MF or glTF file, baked with `resolution` voxels along its "
         "longest side. "
         "`fit=1` centres it and scales its longest half-extent to 1.",
         R"(smin(mesh("model.obj", resolution=32, fit=1), sphere(0.5).translate(0.5, 0, 0), k=0.2))", mesh});
  }
  return all;
}

} // namespace sdfc
