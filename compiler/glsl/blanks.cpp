#include "compiler/glsl/blanks.hpp"

#include "compiler/plan/rounding.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

/// A constant is named at the top of the shader, where it is easy to edit.
std::string settingText(const Graph& graph, ExprId id, std::string_view constant, ExprWriter& exprs) {
  return graph.isConstant(id) ? std::string(constant) : exprs.perFrame(id).within(Precedence::Atom);
}

std::string factor(double x) { return x == 1 ? "" : literal(roundedUp(x)).code + " * "; }

std::string lightFunction(const Look& look, ExprWriter& exprs) {
  Body body;
  for (std::size_t i = 0; i < look.lights.size(); ++i) {
    const PlacedLight& light = look.lights[i];
    const Text place = exprs.perFrame(light.place), color = exprs.perFrame(light.color),
               softness = exprs.perFrame(light.softness);
    const Text made = light.kind == Light::Kind::Sun
                          ? call("sun", {place, color, softness})
                          : call("lamp", {infix(place, "-", {"p"}), color, softness, literal(light.range)});
    body.line(fmt::format("{}return {};", i + 1 < look.lights.size() ? fmt::format("if (i == {}) ", i) : "",
                          made.code));
  }
  return body.under("Light lightAt(int i, vec3 p)");
}

std::string backgroundFunction(ExprId color, ExprWriter& exprs) {
  Body body;
  body.line(fmt::format("return {};", exprs.write(color, {.body = &body, .point = {"ray"}}).code));
  return body.under("vec3 background(vec3 ray)");
}

void addHaze(const Look& look, ExprWriter& exprs, Blanks& blanks) {
  const bool isColored = look.fog && look.fog->color;
  std::vector<std::string> clarity;
  if (look.fog && look.fog->density)
    clarity.push_back(
        fmt::format("exp(-t * {})", exprs.perFrame(*look.fog->density).within(Precedence::Atom)));
  if (!look.extent) clarity.emplace_back("(1.0 - smoothstep(0.15 * FAR, FAR, t))");
  blanks.flags["HAZE"] = !clarity.empty();
  blanks.flags["FOG"] = isColored;
  blanks.texts["CLARITY"] = fmt::format("{}", fmt::join(clarity, " * "));
  blanks.texts["SKY"] = isColored ? "sky" : "background";
  if (isColored) blanks.texts["FOG_COLOR"] = exprs.perFrame(*look.fog->color).code;
  blanks.texts["HAZE_COLOR"] = blanks.texts["SKY"] + "(ray)";
}

void addCamera(const Graph& graph, const Look& look, View view, ExprWriter& exprs, Blanks& blanks) {
  const std::string offset = settingText(graph, look.position, "CAMERA_POSITION", exprs) + " - target";
  blanks.texts["TARGET"] = settingText(graph, look.target, "CAMERA_TARGET", exprs);
  blanks.texts["FOV"] = settingText(graph, look.fov, "CAMERA_FOV", exprs);
  blanks.texts["OFFSET"] = view == View::Slice ? fmt::format("vec3(0.0, 0.0, length({}))", offset) : offset;
  const Text up = graph.isConstant(look.up) ? literal(glm::normalize(Vec3(graph[look.up].value)))
                                            : call("normalize", {exprs.perFrame(look.up)});
  blanks.texts["UP"] = view == View::Slice ? "vec3(0.0, 1.0, 0.0)" : up.code;
  if (view == View::Slice || look.ortho)
    blanks.texts["RAY"] = fmt::format("target + axes * vec3(uv, {}) * length(offset), -axes[2]",
                                      view == View::Slice ? "0.0" : "1.0");
  else
    blanks.texts["RAY"] = "target + axes[2] * length(offset), axes * normalize(vec3(uv, -1.0))";
}

} // namespace

std::string writeConstants(const Scene& scene, const Plan& plan) {
  const Look& look = plan.look;
  std::string text;
  const auto define = [&](std::string_view type, std::string_view name, const std::string& value,
                          std::string_view comment = {}) {
    text +=
        fmt::format("const {} {} = {};{}{}\n\n", type, name, value, comment.empty() ? "" : " // ", comment);
  };
  for (const auto& [id, name] : {std::pair{look.position, "CAMERA_POSITION"},
                                 {look.target, "CAMERA_TARGET"},
                                 {look.fov, "CAMERA_FOV"}})
    if (const Expr& expr = scene.graph[id]; expr.op == Op::Constant)
      define(typeName(expr.width), name, literal({expr.value, expr.width}).code);
  define("vec3", "COLOR", literal(defaultMaterial[0]).code);
  define("float", "ROUGHNESS", literal(defaultMaterial[1]).code);
  define("float", "FAR", literal(look.far).code, "the view fades out here");
  define("float", "OCCLUSION_REACH", literal(look.occlusionReach).code,
         plan.optimized ? "shapes are culled for these reaches: lower them freely," : "");
  define("float", "PENUMBRA_REACH", literal(look.penumbraReach).code,
         plan.optimized ? "but raising them can show the bounds" : "");
  const int samples = std::max((look.occlusionSamples + 3) / 4 * 4, 4);
  text += fmt::format("const int STEPS = {}, SHADOW_STEPS = {}, OCCLUSION_SAMPLES = {};\n\n", look.steps,
                      look.shadowSteps, samples);
  define("int", "BOUNCES", std::to_string(look.bounces));
  define("int", "ANTIALIAS", std::to_string(look.antialias), "samples along each side of a pixel");
  return text;
}

void addLookBlanks(const Scene& scene, const Plan& plan, const Options& options, ExprWriter& exprs,
                   Blanks& blanks) {
  const Look& look = plan.look;
  for (const auto& [view, flag] : {std::pair{View::Shaded, "SHADED"},
                                   {View::Silhouette, "SILHOUETTE"},
                                   {View::Normals, "NORMALS"},
                                   {View::Depth, "DEPTH"},
                                   {View::Steps, "COUNTS_STEPS"},
                                   {View::Evals, "COUNTS_EVALS"},
                                   {View::Slice, "SLICE"}})
    blanks.flags[flag] = options.view == view;
  blanks.flags["HOST_CONTROLS"] = options.hostControls;
  blanks.flags["ANTIALIAS"] = look.antialias > 1;
  const bool isShaded = options.view == View::Shaded || options.view == View::Evals;
  blanks.texts["OCCLUSION_PROBES"] = isShaded && look.occlusionSamples > 0 ? "OCCLUSION_SAMPLES / 4" : "0";
  blanks.flags["RELAYED"] = isShaded && plan.relayed;
  blanks.texts["SURVEY"] = blanks.flags["RELAYED"] ? "surveyed" : "survey(origin + ray * t, t)";
  blanks.flags["SHADOWS"] = look.shadowSteps > 0;
  blanks.flags["BACKGROUND"] = look.background.has_value();
  blanks.texts["LOOK"] = (look.background ? backgroundFunction(*look.background, exprs) + "\n\n" : "") +
                         lightFunction(look, exprs);
  blanks.texts["LIGHT_COUNT"] = std::to_string(look.lights.size());
  blanks.texts["SIZE"] = literal(look.size).code;
  blanks.texts["CONTOUR"] = literal(significant(look.size / 12, 1)).code;
  addHaze(look, exprs, blanks);
  addCamera(scene.graph, look, options.view, exprs, blanks);
}

void addMaterialBlanks(const Plan& plan, const Channels& channels, Blanks& blanks) {
  const auto isUsed = [&](Channel channel) {
    return std::ranges::count(channels, static_cast<int>(channel)) > 0;
  };
  std::string fields = "  float d;\n", mixed;
  for (const int channel : channels) {
    fields += fmt::format("  {} {};\n", typeName(defaultMaterial.at(channel).width), channelField(channel));
    mixed += fmt::format(", mix(a.{0}, b.{0}, t)", channelField(channel));
  }
  blanks.texts["SURFACE_FIELDS"] = fields;
  blanks.texts["MIXED_FIELDS"] = mixed;
  blanks.texts["COLOR"] = isUsed(Channel::Color) ? "s.color" : "COLOR";
  blanks.texts["ROUGHNESS"] = isUsed(Channel::Roughness) ? "s.roughness" : "ROUGHNESS";
  blanks.texts["METALLIC"] = isUsed(Channel::Metallic) ? "s.metallic" : "0.0";
  blanks.texts["MIRROR"] = isUsed(Channel::Reflect) ? "s.mirror" : "0.0";
  blanks.texts["EMISSION"] = "s.emission";
  blanks.texts["SURFACE_PARAMETER"] = channels.empty() ? "" : ", Surface s";
  blanks.texts["SURFACE"] = channels.empty() ? "" : ", surface(p, n)";
  blanks.flags["PAINTED"] = !channels.empty();
  blanks.flags["METAL"] = isUsed(Channel::Metallic);
  blanks.flags["EMITS"] = isUsed(Channel::Emission);
  blanks.flags["REFLECTS"] = plan.look.bounces > 0 && (isUsed(Channel::Metallic) || isUsed(Channel::Reflect));

  // Where a field rises more slowly than the distance, shading must not take that for something nearby.
  const bool isSoft = isSteep(plan);
  const bool shadeNeedsIt = isSoft && !blanks.flags["RELAYED"];
  blanks.texts["FIRMNESS_PARAMETER"] = shadeNeedsIt ? ", float firmness" : "";
  blanks.texts["TIMES_SLOPE"] = isSoft ? " * clamp(length(slope), 0.01, 1.0)" : "";
  blanks.texts["OVER_FIRMNESS"] = isSoft ? " / clamp(length(slope), 0.01, 1.0)" : "";
  blanks.texts["TIMES_FIRMNESS"] = isSoft ? " * firmness" : "";
  blanks.texts["SLOPE_FIRMNESS"] = shadeNeedsIt ? ", clamp(length(around.xyz), 0.01, 1.0)" : "";
}

void addTraceBlanks(const Plan& plan, ShapeWriter& shapes, ExprWriter& exprs, Blanks& blanks) {
  const Look& look = plan.look;
  blanks.flags["RELAXED"] = plan.relaxed;
  blanks.flags["STEEP"] = isSteep(plan);
  blanks.texts["SAFE_STEP"] = isSteep(plan) ? "safeStep(d)" : "d";
  blanks.texts["NEXT_STEP"] = isSteep(plan) ? "marchStep(d, tolerance(m.t + m.stride), i)" : "d";
  blanks.texts["WITH_GROUNDS"] = plan.grounds.empty() ? "d" : "min(d, grounds(p))";
  blanks.flags["AIMS"] = !plan.aims.empty();
  blanks.flags["UNAIMED"] = plan.solids >= 0 && plan.aims.empty();
  blanks.flags["MASKS"] = plan.bits > 0;
  blanks.flags["PARTS"] = plan.parts >= 0;
  blanks.flags["INLINE_SHAPES"] = plan.solids >= 0 || !plan.grounds.empty();
  blanks.texts["NEAREST_HIT"] = literal(look.nearestHit).code;
  blanks.texts["AIM_GROWTH"] = factor(plan.aimGrowth);
  blanks.texts["RAY_END"] = "FAR";
  if (look.extent) {
    const double radius = glm::length(look.extent->half());
    blanks.texts["RAY_END"] =
        fmt::format("distance(origin, {}) + {}", literal(roundedFor(look.extent->centre(), radius)).code,
                    literal(significant(1.1 * (radius + look.band), 2)).code);
  }
  std::string &hits = blanks.texts["GROUND_HITS"], &shadows = blanks.texts["GROUND_SHADOWS"];
  for (const Ground& ground : plan.grounds) {
    const std::string plane =
        call("vec4", {exprs.perFrame(ground.normal), exprs.perFrame(ground.offset)}).code;
    hits += fmt::format("  t = min(t, hitGround(origin, ray, {}));\n", plane);
    shadows += fmt::format("  light = min(light, groundPenumbra(origin, ray, end, softness, {}));\n", plane);
  }
  if (plan.parts < 0) return;
  const Table& parts = plan.tables[plan.parts];
  const auto loops = treeLoops(parts, shapes.table(plan.parts, false), "i", [](const std::string& box) {
    return fmt::format("crossesBox(beam, {})", box);
  });
  blanks.texts["WALK"] = fmt::format("  {}", fmt::join(loops, "\n  "));
  blanks.texts["PART_GROWTH"] = factor(parts.tree->growth);
}

} // namespace sdfc
