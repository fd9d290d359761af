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
  const Term cell = placing.reserve("vec3", "cell");
  Scope inCell{.body = &placing};
  inCell.enterCell(walk.cellLevel, cell);
  std::vector<ExprWriter::Wanted> shifts;
  shifts.reserve(walk.moves.size());
  for (const CellWalk::Move& move : walk.moves) shifts.push_back({move.offset, "shift"});
  writer.exprs.writeInTurn(shifts, inCell, [&](std::size_t i, const Term& shift) {
    const Box& box = walk.moves[i].box;
    placing.assign(place, place + shift);
    const Term crossed = call("throughBox", {segment, place + box.low, place + box.high});
    if (i + 1 == shifts.size()) return placing.give(crossed);
    const Term span = placing.hold("span", crossed);
    placing.openIf(logicalNot(call("isStretch", {span})));
    placing.give(span);
    placing.close();
  });
  writer.module.add(Section::Marching, {"vec2", "throughCopy", {segment, cell, {place, "inout"}}},
                    std::move(placing));

  Body body;
  Scope scope = writer.entry(body, false);
  scope.enterCell(walk.cellLevel, body.reserve("vec3", "cell"));
  body.give(writer.value(*walk.copy, scope));
  return writer.define({"float", writer.module.names.fresh("copyField"), {scope.point, cell}},
                       std::move(body));
}

} // namespace sdfc
