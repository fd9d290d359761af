#include "compiler/shader/cells.hpp"

#include "compiler/glsl/print.hpp"

namespace sdfc {

Callable defineCellWalk(ShapeWriter& writer, const CellWalk& walk) {
  const auto constant = [&](const std::string& name, const Term& value) {
    writer.module.add(Section::Marching, printGlobal("const", variable(value->type, name), value));
  };
  writer.exprs.setting("GRID_ORIGIN", writer.exprs.perFrame(walk.origin, "origin"));
  constant("GRID_SPACING", walk.spacing);
  constant("GRID_FIRST", glm::mix(Vec3(0), Vec3(-infinity), glm::isinf(walk.last)));
  constant("GRID_LAST", walk.last);
  constant("GRID_LOW", walk.all.low);
  constant("GRID_HIGH", walk.all.high);
  constant("COPY_LOW", walk.inCell.low);
  constant("COPY_HIGH", walk.inCell.high);
  constant("COPY_GROWTH", walk.growth);

  const Term segment = variable("Segment", "segment"), place = variable("vec3", "place");
  Body placing;
  const Site inCell{.body = &placing, .cells = {{walk.cellLevel, placing.reserve("vec3", "cell")}}};
  Term span;
  for (const CellWalk::Move& move : walk.moves) {
    if (span) {
      placing.openIf(logicalNot(call("isStretch", {span})));
      placing.give(span);
      placing.close();
    }
    placing.assign(place, place + writer.exprs.write({{move.offset, "shift"}}, inCell)[0]);
    span = call("throughBox", {segment, place + move.box.low, place + move.box.high});
    if (&move != &walk.moves.back()) span = placing.hold("span", span);
  }
  placing.give(span);
  const Term cell = inCell.cells.begin()->second;
  writer.module.add(Section::Marching, {"vec2", "throughCopy", {segment, cell, {place, "inout"}}},
                    std::move(placing));

  Body body;
  Site site = writer.entry(body, false);
  site.cells[walk.cellLevel] = body.reserve("vec3", "cell");
  body.give(writer.value(*walk.copy, site));
  return writer.define({"float", writer.module.names.fresh("copyField"), {site.point, cell}},
                       std::move(body));
}

} // namespace sdfc
