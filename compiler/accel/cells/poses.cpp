#include "compiler/accel/cells/poses.hpp"

#include "compiler/glsl/print.hpp"
#include "compiler/shader/tables.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

std::string texelName(int part) { return fmt::format("part{}", part + 1); }

/// `vec4 f(int i)`, for all the texels of all rows.
std::string defineWorker(ShapeWriter& writer, const Table& table) {
  const Term i = variable("int", "i"), each = integer(table.poseTexels);
  Body body;
  const Scope scope{.body = &body, .row = body.hold("row", rowAt(writer, table, i / each))};
  const Term part = body.hold("part", infix(i, "%", each));
  const std::size_t mark = body.mark();
  for (int kind = 0; kind < std::ssize(table.poses); ++kind) {
    const bool isLast = kind + 1 == std::ssize(table.poses);
    if (!isLast) body.openIf(infix(scope.row.member("int", "kind"), "==", integer(kind)));
    std::vector<ExprWriter::Wanted> wanted;
    for (const ExprId id : table.poses[kind]) wanted.push_back({id, "posed"});
    std::vector<Term> numbers;
    if (table.poses.size() > 1) numbers.emplace_back(1.0 * kind);
    for (const Term& value : writer.exprs.write(wanted, scope)) {
      const Term held = body.named("posed", value);
      for (int component = 0; component < held.width(); ++component) numbers.push_back(held[component]);
    }
    numbers.resize(std::max<std::size_t>((numbers.size() + 3) / 4, 1) * 4, 0.0);
    for (auto first = numbers.begin(); first != numbers.end(); first += 4) {
      const bool isLastPart = first + 4 == numbers.end();
      if (!isLastPart) body.openIf(infix(part, "==", integer((first - numbers.begin()) / 4)));
      body.give(call("vec4", {first, first + 4}));
      if (!isLastPart) body.close();
    }
    if (!isLast) body.close();
    body.release(mark);
  }
  const Function worker{
      "vec4", writer.module.names.fresh("workOutPose"), {i}, "Where a shape is in this frame."};
  writer.module.add(Section::Scene, worker, std::move(body));
  return worker.name;
}

Callable definePose(ShapeWriter& writer, const Table& table) {
  const std::string type = writer.module.names.fresh("Pose"), reader = writer.module.names.fresh("poseTexel");
  writer.buffers.add({writer.plan.buffers.posesFirst ? Round::Poses : Round::Blocks,
                      defineWorker(writer, table), reader, true,
                      static_cast<int>(table.rows.size()) * table.poseTexels});
  const Term i = variable("int", "i"), row = rowAt(writer, table, i);
  std::vector<Term> fields{variable(row->type, "row")}, values{row};
  for (int part = 0; part < table.poseTexels; ++part) {
    fields.push_back(variable("vec4", texelName(part)));
    values.push_back(call("vec4", reader, {integer(table.poseTexels) * i + integer(part)}));
  }
  writer.module.add(Section::Scene, printStruct(type, fields, "Only paint reads the row itself."));
  Body body;
  body.give(call(type, type, values));
  return writer.define({type, writer.module.names.fresh("poseOf"), {i}}, std::move(body));
}

Callable definePosedValue(ShapeWriter& writer, const Table& table, const std::string& type, bool painted) {
  const Term pose = variable(type, "pose");
  const auto numberAt = [&](int at) { return pose.member("vec4", texelName(at / 4))[at % 4]; };
  const std::string rowType = rowAt(writer, table, integer(0))->type;
  return defineRowValue(writer, table, pose, call("wholeOf", {numberAt(0)}), painted,
                        [&](Scope& scope, int kind) {
                          scope.row = pose.member(rowType, "row");
                          scope.pose.clear();
                          for (int at = table.poses.size() > 1 ? 1 : 0; const ExprId id : table.poses[kind]) {
                            std::vector<Term> parts(writer.graph[id].width);
                            for (Term& part : parts) part = numberAt(at++);
                            scope.pose[id] = call(vectorType(writer.graph[id].width), std::move(parts));
                          }
                        });
}

} // namespace

Term posedRow(ShapeWriter& writer, const Table& table, const Term& index) {
  if (table.poseTexels == 0) return rowAt(writer, table, index);
  return writer.once(&table, "pose", [&] { return definePose(writer, table); })({index});
}

Term posedValue(ShapeWriter& writer, const Table& table, const Term& pose, const Scope& scope) {
  if (table.poseTexels == 0) return rowValue(writer, table, pose, scope);
  const bool painted = scope.base.has_value();
  return writer.once(&table, painted ? "posed surface" : "posed field", [&] {
    return definePosedValue(writer, table, pose->type, painted);
  })({pose, scope.point, scope.normal, scope.eye, scope.baseArgument()});
}

} // namespace sdfc
