#include "compiler/shader/area_lights.hpp"

#include "compiler/shader/subset.hpp"

namespace sdfc {
namespace {

std::vector<ExprWriter::Wanted> formulasOf(const AreaLights& run) {
  return {{run.centre, "centre"}, {run.size, "size"},         {run.xAxis, "axis"},
          {run.yAxis, "axis"},    {run.radiance, "radiance"}, {run.lean, "lean"}};
}

Term solidOf(const AreaLights& run) { return static_cast<double>(run.solid); }

/// Whether its lights can be worked out once a frame, as rows of a table.
bool isListed(const Graph& graph, const Luminaire& luminaire) {
  return luminaire.copies == 1 && std::ranges::all_of(luminaire.runs, [&](const AreaLights& run) {
           return run.count == 1 && std::ranges::all_of(formulasOf(run), [&](const auto& one) {
                    return isPerFrame(graph[one.id]);
                  });
         });
}

Term listedLight(ExprWriter& exprs, const std::vector<Luminaire>& luminaires, const Term& k) {
  constexpr std::array names{"lightCentres", "lightSizes", "lightLengths", "lightWidths",
                             "lightColors",  "lightLeans", "lightKinds"};
  std::array<std::vector<Term>, names.size()> columns;
  for (const Luminaire& luminaire : luminaires)
    for (const AreaLights& run : luminaire.runs) {
      auto column = columns.begin();
      for (const Term& value : exprs.write(formulasOf(run), {.owner = "light"})) column++->push_back(value);
      column->push_back(call("vec2", {solidOf(run), &run == &luminaire.runs.back() ? 1.0 : 0.0}));
    }
  const auto read = [&](const char* name, const std::vector<Term>& items) {
    return std::ranges::count(items, items[0]) == std::ssize(items) ? items[0]
                                                                    : exprs.list(name, items, nullptr)(k);
  };
  std::vector<Term> fields;
  for (std::size_t i = 0; i < names.size(); ++i) fields.push_back(read(names.at(i), columns.at(i)));
  const Term kind = std::exchange(fields.back(), fields.back()[0]);
  // A solid that the driver can see saves it the code for the others.
  if (std::ranges::all_of(columns.back(),
                          [&](const Term& other) { return other[0] == columns.back()[0][0]; }))
    fields.back() = columns.back()[0][0];
  fields.push_back(kind.constant() ? boolean(kind[1].is(1)) : infix(kind[1], ">", 0.0));
  return call("areaLight", fields);
}

/// Returns light k of a luminaire and its copies.
void giveLight(ShapeWriter& writer, const Luminaire& luminaire, const Term& k, Scope scope) {
  Body& body = *scope.body;
  const int each = areaLightsIn({&luminaire, 1}) / luminaire.copies;
  const auto asCell = [](const Term& number) { return call("vec3", {call("float", {number}), 0.0, 0.0}); };
  const Term copy = each == 1 ? k : luminaire.copies == 1 ? integer(0) : body.hold("copy", k / integer(each));
  const Term member = each == 1               ? integer(0)
                      : luminaire.copies == 1 ? k
                                              : body.hold("member", k - copy * integer(each));
  scope.cells[copyLevel] = asCell(copy);
  int first = 0;
  for (const AreaLights& run : luminaire.runs) {
    const bool isLast = &run == &luminaire.runs.back();
    const std::size_t mark = body.mark();
    if (!isLast) body.openIf(infix(member, "<", integer(first + run.count)));
    scope.cells[memberLevel] = asCell(first == 0 ? member : member - integer(first));
    std::vector<Term> fields = writer.exprs.write(formulasOf(run), scope);
    fields.push_back(solidOf(run));
    fields.push_back(!isLast || run.count == 1 ? boolean(isLast) : infix(member, "==", integer(each - 1)));
    body.give(call("areaLight", fields));
    if (!isLast) body.close();
    body.release(mark);
    first += run.count;
  }
}

} // namespace

void defineAreaLights(ShapeWriter& writer) {
  std::vector<Luminaire> listed, others;
  for (const Luminaire& luminaire : writer.plan.matter.luminaires)
    (isListed(writer.graph, luminaire) ? listed : others).push_back(luminaire);
  Body body;
  const Scope scope = writer.entry(body, false);
  const Term k = body.reserve("int", "k");
  holdWholeScene(body);
  const std::size_t mark = body.mark();
  for (const Luminaire& luminaire : others) {
    const bool isLast = listed.empty() && &luminaire == &others.back();
    const Term count = integer(areaLightsIn({&luminaire, 1}));
    if (!isLast) body.openIf(infix(k, "<", count));
    giveLight(writer, luminaire, k, scope);
    body.release(mark);
    if (isLast) break;
    body.close();
    body.assign(k, k - count);
  }
  if (!listed.empty()) body.give(listedLight(writer.exprs, listed, k));
  writer.module.add(
      Section::Light,
      {"AreaLight", "areaLightAt", {k, scope.point}, "The solids that stand for the shapes that shine."},
      std::move(body));
  writer.exprs.setting("AREA_LIGHTS_IN_ALL", integer(areaLightsIn(writer.plan.matter.luminaires)));
}

} // namespace sdfc
