#include "compiler/glsl/shader.hpp"

#include "compiler/glsl/blanks.hpp"
#include "embedded/beam.hpp"
#include "embedded/blend.hpp"
#include "embedded/light.hpp"
#include "embedded/march.hpp"
#include "embedded/operators.hpp"
#include "embedded/paint.hpp"
#include "embedded/relay.hpp"
#include "embedded/trace.hpp"
#include "embedded/view.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

/// The globals that users' names must stay clear of.
Names marcherNames(const Scene& scene, const Plan& plan) {
  Names names;
  for (const std::string_view code :
       {formulaText(), embedded::operators(), embedded::paint(), embedded::beam(), embedded::trace(),
        embedded::relay(), embedded::light(), embedded::view()})
    for (std::string& name : globalNames(code)) names.take(std::move(name));
  for (std::string& name : globalNames(writeConstants(scene, plan))) names.take(std::move(name));
  for (const char* name :
       {"march", "marchPart", "penumbra", "penumbraPart", "solids", "nearby", "grounds", "surface", "aim",
        "animate", "lightAt", "nearestPart", "hitPart", "CAMERA_POSITION", "CAMERA_TARGET", "CAMERA_FOV"})
    names.take(name);
  for (std::size_t blend = 0; blend < blendNames.size(); ++blend)
    for (const char* stem : {"smax", "blend"}) names.take(stem + blendSuffix(static_cast<Blend>(blend)));
  for (int bit = 0; bit < plan.bits; bit += 32) names.take(maskName(bit));
  takeTableNames(names, "part");
  return names;
}

std::vector<std::string> paramNamesOf(const Scene& scene) {
  // Legal names are taken first, so that a renamed param never displaces one.
  std::set<std::string> taken;
  for (const SceneParam& param : scene.params) taken.insert(param.name);
  std::vector<std::string> names;
  std::set<std::string> given;
  for (const SceneParam& param : scene.params) {
    std::string name = legalName(param.name);
    for (int number = 2; given.contains(name) || (name != param.name && taken.contains(name)); ++number)
      name = legalName(fmt::format("{}_{}", legalName(param.name), number));
    names.push_back(*given.insert(name).first);
  }
  return names;
}

std::string writeParams(const Scene& scene, const std::vector<std::string>& names, bool asUniforms) {
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const SceneParam& param = scene.params[i];
    if (!param.live) continue;
    const bool isBoolean = param.type == SceneParam::Type::Boolean;
    const std::string type = isBoolean ? "bool" : typeName(param.value.width);
    const std::string value =
        isBoolean ? (param.value.value.x != 0 ? "true" : "false") : literal(param.value).code;
    text += asUniforms ? fmt::format("uniform {} @{};", type, names[i])
                       : fmt::format("const {} @{} = {};", type, names[i], value);
    if (param.range && !isBoolean)
      text += fmt::format(" // from {} to {}", literal({param.range->low, param.value.width}).code,
                          literal({param.range->high, param.value.width}).code);
    text += "\n\n";
  }
  return text;
}

Channels usedChannels(const Graph& graph, const Plan& plan, bool all) {
  Channels channels;
  for (int channel = 0; channel < channelCount; ++channel) {
    const auto differs = [&](const PlanNode& node) {
      const Shape& shape = graph[node.shape];
      return isPaint(shape.kind) && !(graph.isConstant(shape.args[channel]) &&
                                      graph[shape.args[channel]].value == defaultMaterial.at(channel).value);
    };
    if (all || std::ranges::any_of(plan.nodes, differs)) channels.push_back(channel);
  }
  return channels;
}

std::string madePrimitives(const Graph& graph, const Plan& plan) {
  std::set<const Primitive*> seen;
  std::string text;
  for (const PlanNode& node : plan.nodes)
    if (const Primitive* primitive = graph[node.shape].primitive; primitive && seen.insert(primitive).second)
      text += primitive->definitions + "\n\n";
  return text;
}

std::string blendFunctions(Blanks blanks) {
  // The lesser operand's share of the material, by `gap`, which is their difference over k.
  static constexpr std::array<std::string_view, blendNames.size()> shares{
      "0.5 * max(1.0 - gap, 0.0)",
      "0.5 * max(1.0 - gap, 0.0)",
      "0.5 * power(max(1.0 - gap, 0.0), 2.0)",
      "0.5 * power(max(1.0 - gap, 0.0), 3.0)",
      "1.0 / (1.0 + exp2(min(gap, 100.0)))",
      "0.5 - 0.5 * gap / sqrt(gap * gap + 1.0)",
      "0.5 * max(1.0 - gap, 0.0)"};
  std::string text;
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const bool hasSteps = static_cast<Blend>(i) == Blend::Stairs;
    blanks.texts["KIND"] = blendSuffix(static_cast<Blend>(i));
    blanks.texts["SHARE"] = shares.at(i);
    blanks.texts["STEPS_PARAMETER"] = hasSteps ? ", float steps" : "";
    blanks.texts["STEPS"] = hasSteps ? ", steps" : "";
    text += fillIn(embedded::blend(), blanks) + '\n';
  }
  return text;
}

std::string marchFunctions(Blanks blanks, const Entries& entries) {
  const auto variant = [&](const char* what, const char* row, const std::string& field) {
    blanks.texts["WHAT"] = what;
    blanks.texts["ROW"] = row;
    blanks.texts["FIELD"] = field;
    return fillIn(embedded::march(), blanks) + '\n';
  };
  const std::string solids = variant("", "", entries.solids + "(");
  blanks.flags["RELAXED"] = false;
  return solids + variant("Part", "PartRow row, ", "partField(row, ");
}

/// Params keep their names, so it is our own identifiers that give way. A prefix goes before every global.
std::string finishNames(const std::string& code, const Scene& scene, std::vector<std::string>& paramNames,
                        const std::string& prefix) {
  std::map<std::string, std::string, std::less<>> changes;
  const std::set<std::string> params(paramNames.begin(), paramNames.end());
  for (std::size_t i = 0; i < paramNames.size(); ++i) {
    if (!scene.params[i].live) continue;
    std::string other = legalName(paramNames[i] + "_own");
    while (params.contains(other) || code.find(other) != std::string::npos) other += 'x';
    changes[paramNames[i]] = other;
  }
  std::string text = renamed(code, changes);
  if (prefix.empty()) return text;
  changes.clear();
  for (const std::string& name : globalNames(text)) changes[name] = legalName(prefix + name);
  for (std::string& name : paramNames) name = legalName(fmt::format("{}{}", prefix, name));
  return renamed(text, changes);
}

} // namespace

ShaderText printShader(const Scene& scene, const Plan& plan, const Options& options) {
  const Graph& graph = scene.graph;
  const bool mapOnly = options.target == Target::Map;
  const bool isPainted = options.view == View::Shaded || options.view == View::Evals;
  const Channels channels = mapOnly || isPainted ? usedChannels(graph, plan, mapOnly) : Channels{};
  ShaderText shader{.paramNames = paramNamesOf(scene)};
  Names names = marcherNames(scene, plan);
  for (const std::string& name : shader.paramNames) names.take(name);
  ExprWriter exprs(graph, names, shader.paramNames);
  ShapeWriter shapes(graph, plan, exprs, names, channels, options.view == View::Evals && !mapOnly);

  Blanks blanks;
  if (!mapOnly) {
    addLookBlanks(scene, plan, options, exprs, blanks);
    addTraceBlanks(plan, shapes, exprs, blanks);
  }
  addMaterialBlanks(plan, channels, blanks);
  const Entries entries = writeEntries(plan, shapes, exprs, !channels.empty(), mapOnly);
  blanks.flags["ANIMATED"] = exprs.isAnimated();
  blanks.texts["FIELD"] = entries.solids + "(";
  blanks.texts["NEARBY"] = entries.nearby;

  Linker linker;
  linker.section("Params: edit them within their ranges");
  linker.add(writeParams(scene, shader.paramNames, options.hostControls));
  linker.section("Settings");
  linker.add(writeConstants(scene, plan));
  linker.section("Shapes and operators");
  linker.add(formulaText());
  linker.add(embedded::operators());
  linker.add(madePrimitives(graph, plan));
  linker.add(fillIn(embedded::paint(), blanks));
  linker.add(blendFunctions(blanks));
  linker.section("The scene");
  for (int bit = 0; bit < plan.bits; bit += 32)
    linker.add(
        fmt::format("uint {} = 0u; // a bit for each group that the present ray comes near", maskName(bit)));
  for (const std::string& code : {exprs.definitions(), shapes.definitions(), entries.definitions})
    linker.add(code);
  if (!mapOnly) {
    linker.section("Marching");
    linker.add(fillIn(embedded::beam(), blanks));
    linker.add(entries.aim);
    const bool isRelayed = blanks.flags["RELAYED"];
    if (!isRelayed) linker.add(marchFunctions(blanks, entries) + fillIn(embedded::trace(), blanks));
    linker.section("Light");
    linker.add(fillIn(embedded::light(), blanks));
    linker.section("Tracing");
    if (isRelayed) linker.add(fillIn(embedded::relay(), blanks));
    linker.section("The picture");
    linker.add(fillIn(embedded::view(), blanks));
  }

  const bool hasOwnCamera = options.target == Target::Glsl || options.target == Target::Spirv;
  std::vector<std::string> roots{"map", mapOnly ? "surface" : hasOwnCamera ? "render" : "mainImage"};
  for (const std::string& name : shader.paramNames) roots.push_back("@" + name);
  const std::string title =
      mapOnly || hasOwnCamera ? "// Made by sdfc.\n"
                              : "// Made by sdfc. Paste it into Shadertoy's Image tab, and drag to orbit.\n";
  shader.code =
      title + finishNames(linker.link(roots), scene, shader.paramNames, mapOnly ? options.prefix : "");
  return shader;
}

} // namespace sdfc
