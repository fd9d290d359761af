#include "compiler/shader/flat.hpp"

#include "compiler/shader/materials.hpp"

namespace sdfc {

void defineFlatScene(ShapeWriter& writer) {
  const Look& look = writer.plan.look;
  const FlatView& flat = look.flat.value();
  ExprWriter& exprs = writer.exprs;
  exprs.setting("CENTRE", exprs.perFrame(look.target, "target").swizzle("xy"));
  exprs.setting("VIEW", flat.view, "the canvas shows at least this much");
  exprs.setting("SAMPLES", integer(flat.samples), "for a pixel that an edge crosses");
  exprs.setting("EDGE_REACH", flat.edgeReach, "how near an edge that is, in pixels");
  defineSurface(writer, true);

  Body body;
  Scope scope = writer.entry(body, false);
  scope.owner = "background";
  body.give(exprs.write({{look.background.value(), "color"}}, scope)[0]);
  writer.module.add(Section::Paint, {"vec3", "background", {scope.point, scope.normal, scope.eye}},
                    std::move(body));
}

} // namespace sdfc
