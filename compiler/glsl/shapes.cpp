#include "compiler/glsl/shapes.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

constexpr std::size_t longestInline = 76;
/// Browsers limit the depth of calls.
constexpr int deepestCalls = 24;

} // namespace

std::string_view channelField(int channel) {
  return channel == static_cast<int>(Channel::Reflect) ? "mirror" : channelNames.at(channel);
}

ShapeWriter::ShapeWriter(const Graph& shapes, const Plan& written, ExprWriter& exprWriter, Names& shaderNames,
                         Channels used, bool counting)
    : graph(shapes), plan(written), exprs(exprWriter), names(shaderNames), channels(std::move(used)),
      countsEvals(counting), uses(plan.nodes.size()) {
  if (plan.solids >= 0) countUses(plan.solids);
  for (const Table& rows : plan.tables)
    for (const int kind : rows.kindNodes) countUses(kind);
}

void ShapeWriter::countUses(int node) {
  if (uses[node]++ > 0) return;
  for (const int child : plan.nodes[node].children) countUses(child);
}

ShapeWriter::Place ShapeWriter::entry(Body& body, bool isPainted) const {
  Place place{{.body = &body, .point = {"p"}, .normal = {"n"}}};
  if (!isPainted) return place;
  place.base.emplace();
  for (const int channel : channels) place.base->push_back(literal(defaultMaterial.at(channel)));
  return place;
}

std::vector<Text> ShapeWriter::channelsOf(const Text& variable) const {
  std::vector<Text> fields;
  for (const int channel : channels) fields.push_back(member(variable, channelField(channel)));
  return fields;
}

Text ShapeWriter::surface(const Text& distance, const Place& place) const {
  if (!place.base) return distance;
  std::vector<Text> fields = *place.base;
  fields.insert(fields.begin(), distance);
  return call("Surface", fields);
}

Text ShapeWriter::holdValue(const Text& value, const Place& place) {
  return place.base ? place.body->hold("Surface", "s", value) : place.body->hold("float", "d", value);
}

Text ShapeWriter::shortened(const Text& value, const Place& place) {
  return value.code.size() > longestInline * (place.base ? 2 : 1) ? holdValue(value, place) : value;
}

void ShapeWriter::namePoint(Place& place) { place.point = place.body->named("vec3", "q", place.point); }

Text ShapeWriter::value(int index, const Place& place) {
  const PlanNode& node = plan.nodes[index];
  const Shape& shape = graph[node.shape];
  if (place.base && !shape.painted) {
    Place bare = place;
    bare.base.reset();
    return surface(value(index, bare), place);
  }
  const bool isShared = uses[index] > 1 && (shape.primitives > 1 || node.size > 60);
  const bool isNamed = !graph.origin(node.shape).name.empty() && shape.primitives > 1 &&
                       index != plan.solids && place.calls < deepestCalls;
  const bool callsOnly = shape.children.size() == 1 && uses[node.children[0]] > 1 && !isShared;
  return (isShared || (isNamed && !callsOnly)) && !(shape.reads & reads::column) ? viaFunction(index, place)
                                                                                 : expand(node, place);
}

Text ShapeWriter::viaFunction(int index, const Place& place) {
  const PlanNode& node = plan.nodes[index];
  const Shape& shape = graph[node.shape];
  Body body;
  Place inside = entry(body, place.base.has_value());
  inside.calls = place.calls + 1;
  std::vector<Text> args{place.point};
  std::string parameters = "vec3 p";
  if (place.base && shape.reads & reads::normal) {
    args.push_back(place.normal);
    parameters += ", vec3 n";
  }
  for (const auto& [level, cell] : place.cells)
    if (shape.reads & reads::cell(level)) {
      args.push_back(cell);
      inside.cells[level] = {body.reserve("cell")};
      parameters += ", vec3 " + inside.cells[level].code;
    }
  if (place.base && !isPaint(shape.kind)) {
    args.push_back(surface(literal(0), place));
    inside.base = channelsOf({"base"});
    parameters += ", Surface base";
  }
  std::string& name = functions[{index, place.base.has_value()}];
  if (name.empty()) {
    const std::string& given = graph.origin(node.shape).name;
    name = names.fresh((given.empty() ? "piece" : given) + (place.base ? "Surface" : ""));
    body.line(fmt::format("return {};", expand(node, inside).code));
    defined +=
        body.under(fmt::format("{} {}({})", place.base ? "Surface" : "float", name, parameters)) + "\n\n";
  }
  return call(name, args);
}

Text ShapeWriter::expand(const PlanNode& node, Place place) {
  const Shape& shape = graph[node.shape];
  if (node.slowdown || place.point.code.size() > longestInline) namePoint(place);
  if (countsEvals && shape.children.empty()) place.body->line("evals++;");
  Text result;
  switch (shape.kind) {
  case ShapeKind::Empty: return {"NOTHING"};
  case ShapeKind::Primitive: result = primitive(shape, place); break;
  case ShapeKind::Field:
    namePoint(place);
    result = exprs.write(shape.args[0], place);
    break;
  case ShapeKind::Paint:
  case ShapeKind::Repaint: result = painted(node, place); break;
  case ShapeKind::Morph:
  case ShapeKind::Choice: result = choice(node, place); break;
  case ShapeKind::Repeat:
  case ShapeKind::RepeatRadial: result = repeated(node, place); break;
  default: result = isCombination(shape.kind) ? group(node, place) : transformed(node, place);
  }
  return node.slowdown && !place.base ? slowed(*node.slowdown, result, place) : result;
}

Text ShapeWriter::primitive(const Shape& shape, const Place& place) {
  const Primitive& formula = *shape.primitive;
  const Text point = formula.dimensions == 2 ? member(place.point, "xy") : place.point;
  std::vector<Text> args = exprs.write(shape.args, place);
  if (!formula.parameters.empty() && formula.parameters[0].type == PrimitiveParameter::Type::Points) {
    Body& body = *place.body;
    const std::string type = fmt::format("vec2[{}]", args.size());
    const Text corners = body.hold(type, names.fresh("corners"), call(type, args));
    const Text at = body.hold("vec2", "pair", point), state = body.hold("vec2", "pair", {"vec2(1e30, 1.0)"});
    body.line(fmt::format("for (int k = 0; k < {0}; k++) {1} = {2}({1}, {3}, {4}[k], {4}[(k + 1) % {0}]);",
                          args.size(), state.code, formula.function, at.code, corners.code));
    return infix(member(state, "y"), "*", call("sqrt", {member(state, "x")}));
  }
  std::vector<Text> plainArgs{point};
  bool isPlain = !formula.plainFunction.empty();
  for (std::size_t i = 0; i < args.size(); ++i) {
    const PrimitiveParameter& parameter = formula.parameters[i];
    if (!parameter.byName)
      plainArgs.push_back(args[i]);
    else if (parameter.fallbackTo)
      isPlain = isPlain && shape.args[i] == shape.args[*parameter.fallbackTo];
    else
      isPlain =
          isPlain && graph.isConstant(shape.args[i]) && graph[shape.args[i]].value == parameter.fallback;
  }
  args.insert(args.begin(), point);
  return isPlain ? call(formula.plainFunction, plainArgs) : call(formula.function, args);
}

Text ShapeWriter::painted(const PlanNode& node, Place place) {
  if (!place.base) return value(node.children[0], place);
  const Shape& shape = graph[node.shape];
  std::vector<ExprId> ids;
  std::uint32_t read = 0;
  for (const int channel : channels) {
    ids.push_back(shape.args[channel]);
    read |= graph[ids.back()].reads;
  }
  if (read & reads::point) namePoint(place);
  if (read & reads::normal) place.normal = place.body->named("vec3", "q", place.normal);
  place.base = exprs.write(ids, place);
  if (shape.kind == ShapeKind::Paint) return value(node.children[0], place);
  Place bare = place;
  bare.base.reset();
  return surface(value(node.children[0], bare), place);
}

Text ShapeWriter::choice(const PlanNode& node, Place place) {
  const Shape& shape = graph[node.shape];
  Body& body = *place.body;
  namePoint(place);
  const Text test = exprs.write(shape.args[0], place);
  if (shape.kind == ShapeKind::Morph) {
    const Text first = shortened(value(node.children[0], place), place);
    return call(place.base ? "morphSurfaces" : "morph",
                {first, shortened(value(node.children[1], place), place), test});
  }
  // One test after another, so that a long chain of choices does not nest.
  Text chosen = holdValue(surface({"NOTHING"}, place), place);
  const std::size_t mark = body.mark();
  body.open(fmt::format("if ({})", test.code));
  body.assign(chosen, value(node.children[0], place));
  body.release(mark);
  constexpr std::uint32_t deepestElse = 48;
  if (shape.depth > deepestElse) {
    body.close();
    const Text other = value(node.children[1], place);
    body.line(fmt::format("if (!{}) {} = {};", test.within(Precedence::Atom), chosen.code, other.code));
  } else {
    body.otherwise();
    body.assign(chosen, value(node.children[1], place));
    body.close();
  }
  body.release(mark);
  return chosen;
}

Text ShapeWriter::slowed(const Slowdown& slowdown, const Text& distance, const Place& place) {
  Body& body = *place.body;
  std::optional<Text> toBox;
  if (minOf(glm::min(glm::abs(slowdown.box.low), glm::abs(slowdown.box.high))) < infinity)
    toBox = call("boxDistance", {place.point, literal(slowdown.box.low), literal(slowdown.box.high)});
  const auto atLeastBox = [&](const Text& d) { return toBox ? call("max", {d, *toBox}) : d; };

  Text d = body.named("float", "d", distance);
  const Text capped =
      slowdown.cap < infinity ? call("clamp", {d, literal(-slowdown.cap), literal(slowdown.cap)}) : d;
  Text slope = literal(slowdown.slope);
  if (slowdown.perSecond > 0) slope = infix(slope, "+", infix(literal(slowdown.perSecond), "*", {"iTime"}));
  Text step = slope.code == "1.0" ? capped : infix(capped, "/", slope);
  if (const Text growth = literal(slowdown.perDistance); slowdown.perDistance > 0)
    step = call("stepUnder",
                {capped, infix(slope, "+", infix(growth, "*", call("length", {place.point}))), growth});
  if (const auto& calm = slowdown.calm) {
    const Text toSteepParts =
        call("boxDistance", {place.point, literal(calm->steepParts.low), literal(calm->steepParts.high)});
    step = call("max", {step, call("min", {infix(capped, "/", literal(calm->value)), toSteepParts})});
  }
  body.assign({"stepLimit"}, call("min", {{"stepLimit"}, atLeastBox(step)}));
  if (slowdown.flattening == 1) return d;
  const Text centre = literal(slowdown.box.centre()), half = literal(slowdown.box.half());
  return atLeastBox(infix(
      d, "*", call("unflatten", {infix(place.point, "-", centre), half, literal(slowdown.flattening)})));
}

} // namespace sdfc
