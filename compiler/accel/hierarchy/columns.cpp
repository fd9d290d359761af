#include "compiler/accel/hierarchy/columns.hpp"

#include "compiler/analysis/rounding.hpp"
#include "compiler/plan/planner.hpp"
#include "compiler/shader/tables.hpp"

namespace sdfc {
namespace {

void defineLister(ShapeWriter& writer, const TreeTable& rows) {
  const Term i = variable("int", "number");
  Body body;
  const Term segment = body.hold("segment", call("Segment", "columnSegment", {i}));
  const Term column = body.hold("column", call("Column", "emptyColumn", {}));
  const auto crosses = [&](const Term& box) { return call("crossesBox", {segment, box}); };
  walkTree(writer, rows, body, crosses, [&](const Term& index) {
    body.openIf(crosses(rowAt(writer, rows.table, index).member("mat2x3", "box")));
    body.run(call("addToColumn", {column, index}));
    body.close();
  });
  body.give(call("columnTexel", {column}));
  writer.module.add(Section::Marching, {"vec4", "listColumn", {i}}, std::move(body));
  writer.buffers.add({.round = Round::Columns, .worker = "listColumn", .reader = "columnList", .share = 1});
}

} // namespace

Columns planColumns(Planner& planner, const TreeTable& rows) {
  const Look& look = planner.plan.look;
  const auto sun = std::ranges::find_if(look.lights, [&](const PlacedLight& light) {
    return light.kind == Light::Kind::Sun && !(planner.graph[light.place].reads & ~reads::param);
  });
  const bool hasSun = sun != look.lights.end();
  const double penumbra = hasSun ? planner.bounds.ranges.of(sun->softness)[0].high * look.penumbraReach : 0;
  // The rest is for a hit's tolerance.
  const double margin = roundedUp(1.1 * rows.tree.growth *
                                  std::max(look.occlusionReach, std::min(penumbra, look.widestPenumbra)));
  Box box;
  for (const ShapeId row : rows.table.rows) box = hull(box, planner.bounds.of(row));
  return {hasSun ? sun->place : planner.graph.constant(Vec3(0, 1, 0)), margin,
          roundedOutward(box.grown(1.1 * margin))};
}

RowList columnList(ShapeWriter& writer, const Columns& columns, const TreeTable& rows, const Term& segment,
                   Body& body) {
  writer.use(Section::Marching, "accel/hierarchy/columns");
  ExprWriter& exprs = writer.exprs;
  exprs.setting("COLUMN_WAY", call("normalize", {exprs.perFrame(columns.way, "light")}),
                "shadows this way read a list of shapes");
  exprs.setting("COLUMN_MARGIN", columns.margin);
  exprs.setting("COLUMNS_LOW", columns.box.low);
  exprs.setting("COLUMNS_HIGH", columns.box.high);
  exprs.setting("COLUMN_BITS", integer(rows.table.rows.size() <= 1 << 10 ? 10 : 15), "for each entry");
  defineLister(writer, rows);
  const Term column = body.hold("column", call("Column", "columnOf", {segment}));
  return {column.member("int", "count"), call("nextInColumn", {column})};
}

} // namespace sdfc
