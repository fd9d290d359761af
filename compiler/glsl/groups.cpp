// ShapeWriter's combinations, in each of their forms.
#include "compiler/glsl/shapes.hpp"
#include "compiler/plan/rounding.hpp"

#include <fmt/format.h>

namespace sdfc {

std::string blendSuffix(Blend blend) {
  std::string name(blendNames.at(static_cast<std::size_t>(blend)));
  name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return name;
}

std::string maskName(int bit) { return fmt::format("live{}", bit / 32); }
std::string maskValue(int bit) { return fmt::format("{:#x}u", 1U << (bit % 32)); }

Text ShapeWriter::group(const PlanNode& node, Place place) {
  const Shape& shape = graph[node.shape];
  namePoint(place);
  Fold fold{node, shape, place,
            exprs.write(std::span(shape.args)
                            .first(!isBlend(shape.kind)           ? 0
                                   : shape.blend == Blend::Stairs ? 2
                                                                  : 1),
                        place)};
  if (node.form == GroupForm::Flat && node.children.size() == 2 && !place.base) {
    const Text first = shortened(value(node.children[0], place), place);
    return shortened(joined(fold, first, shortened(value(node.children[1], place), place)), place);
  }
  const std::size_t untested = node.steps.empty() ? node.children.size() : isCut(shape.kind) ? 1 : 0;
  for (std::size_t i = 0; i <= untested; ++i) {
    if (node.table >= 0 && i == node.tableAt) foldRows(fold);
    if (i < untested) foldOperand(fold, static_cast<int>(i));
  }
  foldSteps(fold, node.steps);
  return startedTotal(fold);
}

Text ShapeWriter::joined(const Fold& fold, const Text& a, const Text& b) const {
  const ShapeKind kind = fold.shape.kind;
  const auto join = [&](std::string_view sharp, std::string_view smooth, const Text& first,
                        const Text& second) {
    std::vector<Text> args{first, second};
    args.insert(args.end(), fold.args.begin(), fold.args.end());
    return call(isBlend(kind) ? std::string(smooth) + blendSuffix(fold.shape.blend) : std::string(sharp),
                args);
  };
  if (!fold.place.base)
    return isUnion(kind) ? join("min", "smin", a, b) : join("max", "smax", a, isCut(kind) ? negative(b) : b);
  if (isUnion(kind)) return join("closest", "blend", a, b);
  return call("negated",
              {join("closest", "blend", call("negated", {a}), isCut(kind) ? b : call("negated", {b}))});
}

const Text& ShapeWriter::startedTotal(Fold& fold) {
  if (!fold.total) fold.total = holdValue(surface({"NOTHING"}, fold.place), fold.place);
  return *fold.total;
}

void ShapeWriter::foldOperand(Fold& fold, int operand) {
  Body& body = *fold.place.body;
  const int child = fold.node.children[operand];
  const std::size_t mark = body.mark();
  const Text next = value(child, fold.place);
  if (fold.total) body.assign(*fold.total, joined(fold, *fold.total, next));
  body.release(mark);
  const bool isFirst = !fold.total;
  if (isFirst) fold.total = holdValue(next, fold.place);
  const std::string& name = graph.origin(plan.nodes[child].shape).name;
  if (!name.empty() && !functions.contains({child, fold.place.base.has_value()}))
    body.remark(legalName(name));
  // Unpainted cutters take the paint of what they cut.
  if (isFirst && fold.place.base && isCut(fold.shape.kind))
    fold.place.base = channelsOf(holdValue(*fold.total, fold.place));
}

/// How far past its box an operand can be and still change the total.
Text ShapeWriter::reachOf(const Fold& fold) const {
  const Text total = fold.total.value_or(Text{"NOTHING"}),
             distance = fold.place.base ? member(total, "d") : total;
  return infix(isCut(fold.shape.kind) ? negative(distance) : distance, "-",
               literal(roundedDown(fold.node.level - fold.node.blendWidth)));
}

void ShapeWriter::foldSteps(Fold& fold, const std::vector<Step>& steps) {
  Body& body = *fold.place.body;
  for (const Step& step : steps) {
    if (!step.box) {
      foldOperand(fold, step.operand);
      continue;
    }
    // A material is worked out once a ray, where tests in a blend would cost the driver more than they save.
    if (step.bit >= 0 && fold.place.base && isBlend(fold.shape.kind)) {
      foldSteps(fold, step.inner);
      continue;
    }
    startedTotal(fold);
    if (step.bit >= 0)
      body.open(fmt::format("if (({} & {}) != 0u)", maskName(step.bit), maskValue(step.bit)));
    else
      body.open(fmt::format("if ({})", call("near", {fold.place.point, literal(step.box->low),
                                                     literal(step.box->high), reachOf(fold)})
                                           .code));
    foldSteps(fold, step.inner);
    body.close();
  }
}

void ShapeWriter::foldRows(Fold& fold) {
  Body& body = *fold.place.body;
  const Text total = startedTotal(fold);
  const auto join = [&](const Text& row) { body.assign(total, joined(fold, total, row)); };
  if (plan.tables[fold.node.table].tree)
    return walkTree(fold.node.table, fold.place, reachOf(fold), fold.node.level, join);

  const TableText& text = table(fold.node.table, fold.place.base.has_value());
  const std::size_t mark = body.mark();
  const Text list = body.hold("vec3", "q", call(text.name + "List", {fold.place.point}));
  const std::string i = body.reserve("i");
  const Text unread = body.hold("uint", "unread", {"0u"});
  body.open(fmt::format("for (int {0} = ZERO; {0} < int({1}.y); {0}++)", i, list.code));
  body.line(fmt::format("{} row = {}Row({}Entry(int({}.x), {}, {}));", text.rowType, text.name, text.name,
                        list.code, i, unread.code));
  join(rowValue(fold.node.table, fold.place));
  body.close();
  const Text distance = fold.place.base ? member(total, "d") : total, others = member(list, "z");
  body.assign(distance, isCut(fold.shape.kind) ? call("max", {distance, negative(others)})
                                               : call("min", {distance, others}));
  body.release(mark);
}

void ShapeWriter::walkTree(int index, const Place& place, const Text& reach, double level,
                           const std::function<void(const Text&)>& join) {
  Body& body = *place.body;
  const TableText& text = table(index, place.base.has_value());
  const double growth = plan.tables[index].tree->growth;
  const auto test = [&](const std::string& box) {
    return call("nearBox", {place.point, {box}, literal(roundedUp(growth * level)), reach}).code;
  };
  const std::size_t mark = body.mark();
  const std::string i = body.reserve("i");
  const std::vector<std::string> loops = treeLoops(plan.tables[index], text, i, test);
  for (const std::string& loop : std::span(loops).first(loops.size() - 1)) body.line(loop);
  body.open(loops.back());
  body.line(fmt::format("{} row = {}Row({});", text.rowType, text.name, i));
  body.open(fmt::format("if ({})", test("row.box")));
  join(rowValue(index, place));
  body.close();
  body.close();
  body.release(mark);
}

Text ShapeWriter::rowValue(int index, const Place& place) {
  const TableText& text = table(index, place.base.has_value());
  if (!place.base) return call(text.name + "Field", {{"row"}, place.point});
  return call(text.name + "Surface", {{"row"}, place.point, place.normal, surface(literal(0), place)});
}

const TableText& ShapeWriter::table(int index, bool isPainted) {
  const Table& rows = plan.tables[index];
  if (!tables.contains(index)) {
    tables[index] = writeTable(rows, index == plan.parts ? "part" : tableName(names));
    defined += tables[index].definitions;
  }
  const TableText& text = tables[index];
  if (!rowFunctions.insert({index, isPainted}).second) return text;

  Body body;
  Place place = entry(body, isPainted);
  if (isPainted) place.base = channelsOf({"base"});
  if (!isPainted && index == plan.parts && isSteep(plan)) body.line("stepLimit = NOTHING;");
  for (std::size_t kind = 0; kind < rows.kindNodes.size(); ++kind) {
    const bool isLast = kind + 1 == rows.kindNodes.size();
    if (!isLast) body.open(fmt::format("if (row.kind == {})", kind));
    body.line(fmt::format("return {};", value(rows.kindNodes[kind], place).code));
    if (!isLast) body.close();
    body.release(0);
  }
  const std::string signature =
      isPainted
          ? fmt::format("Surface {}Surface({} row, vec3 p, vec3 n, Surface base)", text.name, text.rowType)
          : fmt::format("float {}Field({} row, vec3 p)", text.name, text.rowType);
  defined += body.under(signature) + "\n\n";
  return text;
}

} // namespace sdfc
