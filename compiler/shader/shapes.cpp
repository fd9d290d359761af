#include "compiler/shader/shapes.hpp"

#include "compiler/plan/accelerator.hpp"
#include "compiler/shader/bounding_volumes.hpp"
#include "compiler/shader/steps.hpp"
#include "compiler/shader/subset.hpp"

namespace sdfc {
namespace {

/// Browsers limit the depth of calls.
constexpr int deepestCalls = 24;
/// A lone primitive that is shared becomes a function if its code is longer than this.
constexpr double shortCode = 60;

std::string_view roleAt(const Scope& scope) { return scope.base ? "Surface" : ""; }

} // namespace

std::string_view channelField(int channel) {
  return channel == static_cast<int>(Channel::Reflect) ? "mirror" : channelNames.at(channel);
}

Term Callable::operator()(const std::vector<Term>& args) const {
  std::vector<Term> taken;
  for (std::size_t i = 0; i < args.size(); ++i)
    if (takes[i]) taken.push_back(args[i]);
  taken.insert(taken.end(), context.begin(), context.end());
  return function(std::move(taken));
}

ShapeWriter::ShapeWriter(const Graph& shapes, const Plan& written, Module& target, ExprWriter& exprWriter,
                         Channels used, bool counting)
    : graph(shapes), plan(written), module(target), exprs(exprWriter), buffers(written, target),
      channels(std::move(used)), countsEvals(counting) {
  exprs.writeField = [this](ShapeId shape, const Scope& scope) {
    return value(*plan.fields.at(shape), scope);
  };
  for (const auto& [shape, node] : plan.fields) countUses(*node);
  if (plan.shapes) countUses(*plan.shapes);
  for (const Region& layer : plan.matter.glass) countUses(*layer.node);
  for (const auto& region : {plan.matter.lights, plan.matter.halos})
    if (region) countUses(*region->node);
  for (const PlannedVolume& volume : plan.matter.volumes) countUses(*volume.region.node);
  for (const auto& traversal : plan.traversals)
    for (const PlanNode* node :
         std::span(traversal->nodes).first(traversal->marchesParts ? traversal->nodes.size() : 0))
      countUses(*node);
}

void ShapeWriter::countUses(const PlanNode& node) {
  if (uses[&node]++ > 0) return;
  for (int i = 0; i < (node.acceleration ? node.acceleration->writings() : 1); ++i)
    for (const PlanNode* child : node.children) countUses(*child);
  for (const Table* table : {node.acceleration ? node.acceleration->table() : nullptr, node.paintRows.get()})
    if (table)
      for (const PlanNode* kind : table->kindNodes) countUses(*kind);
}

Scope ShapeWriter::entry(Body& body, bool painted) const {
  Scope scope{.body = &body,
              .point = variable("vec3", "p"),
              .normal = variable("vec3", "n"),
              .eye = variable("vec3", "v")};
  if (!painted) return scope;
  scope.paints = true;
  scope.base.emplace();
  for (const int channel : channels) scope.base->emplace_back(defaultMaterial.at(channel));
  return scope;
}

std::vector<Term> ShapeWriter::channelsOf(const Term& surface) const {
  std::vector<Term> fields;
  fields.reserve(channels.size());
  for (const int channel : channels)
    fields.push_back(surface.member(vectorType(defaultMaterial.at(channel).width), channelField(channel)));
  return fields;
}

Callable ShapeWriter::define(Function function, Body body) {
  body.dropDeadCode();
  Callable made;
  const auto isUnread = [&](const Function::Parameter& parameter) { return !body.mentions(parameter.name); };
  for (const Function::Parameter& parameter : function.parameters) made.takes.push_back(!isUnread(parameter));
  std::erase_if(function.parameters, isUnread);
  for (const Function::Parameter& parameter : {Function::Parameter(subset()), {stepLimit(), "inout"}}) {
    if (isUnread(parameter)) continue;
    function.parameters.push_back(parameter);
    made.context.push_back(parameter.name);
  }
  module.add(Section::Scene, function, std::move(body));
  made.function = std::move(function);
  return made;
}

const Callable& ShapeWriter::once(const void* owner, std::string_view role,
                                  const std::function<Callable()>& make) {
  const auto found = functions.find({owner, role});
  return found != functions.end() ? found->second : functions[{owner, role}] = make();
}

bool ShapeWriter::hasFunction(const PlanNode& node, const Scope& scope) const {
  return functions.contains({&node, node.shape->painted ? roleAt(scope) : ""});
}

void ShapeWriter::include(const Primitive& primitive) {
  if (!included.insert(&primitive).second) return;
  module.add(Section::Shapes, primitive.definitions);
  if (primitive.words.empty()) return;
  const Term i = variable("int", "i");
  Body body;
  body.give(buffers.store(primitive.function + "Table",
                          {.all = primitive.words, .width = primitive.wordsEach, .unbroken = true})(i));
  module.add(Section::Shapes, {vectorType(primitive.wordsEach, "uint"), primitive.function + "Word", {i}},
             std::move(body));
}

std::vector<Term> ShapeWriter::arguments(const Shape& shape, Scope& scope,
                                         const std::optional<std::vector<int>>& chosen) {
  std::vector<ExprWriter::Wanted> wanted;
  std::uint32_t read = 0;
  for (int i = 0; i < std::ssize(shape.args); ++i) {
    if (chosen && std::ranges::count(*chosen, i) == 0) continue;
    wanted.push_back({shape.args[i], shape.op->argument(shape, i).name});
    read |= graph[shape.args[i]].reads;
  }
  if (read & reads::point) scope.namePoint();
  if (read & reads::normal) {
    scope.normal = scope.body->named("normal", scope.normal);
    scope.eye = scope.body->named("eye", scope.eye);
  }
  return exprs.write(wanted, scope);
}

Term ShapeWriter::value(const PlanNode& node, const Scope& scope) {
  const Shape& shape = *node.shape;
  if (scope.base && !shape.painted) return scope.surface(value(node, scope.unpainted()));
  const bool isShared = uses[&node] > 1 && (shape.primitives > 1 || node.size > shortCode);
  const bool isNamed = !graph.origin(node.id).name.empty() && shape.primitives > 1 && &node != plan.shapes &&
                       scope.calls < deepestCalls;
  const bool callsOnly =
      node.children.size() == 1 && shape.children.size() == 1 && uses[node.children[0]] > 1;
  return (isShared || (isNamed && !callsOnly)) && !(shape.reads & reads::column) ? viaFunction(node, scope)
                                                                                 : expand(node, scope);
}

Term ShapeWriter::operand(const PlanNode& node, Scope scope) {
  const PlanNode& child = *node.children[0];
  if (!node.boundingVolume) return value(child, scope);
  return bounded(*node.boundingVolume, scope.namePoint(), child.shape->dimensions, scope,
                 [&] { return value(child, scope); });
}

Term ShapeWriter::viaFunction(const PlanNode& node, const Scope& scope) {
  std::vector<Term> args{scope.point, scope.normal, scope.eye};
  std::vector<int> levels;
  for (const auto& [level, cell] : scope.cells)
    if (node.shape->reads & reads::cell(level)) {
      args.push_back(cell);
      levels.push_back(level);
    }
  if (scope.base) args.push_back(scope.surface(0.0));
  return once(&node, roleAt(scope), [&] {
    Body body;
    Scope inside = entry(body, scope.base.has_value());
    inside.calls = scope.calls + 1;
    const std::string& given = graph.origin(node.id).name;
    Function function{scope.base ? "Surface" : "float",
                      module.names.fresh((given.empty() ? "piece" : given) + std::string(roleAt(scope))),
                      {inside.point, inside.normal, inside.eye}};
    for (const int level : levels)
      function.parameters.emplace_back(inside.cells[level] = body.reserve("vec3", "cell"));
    if (scope.base)
      inside.base = channelsOf(function.parameters.emplace_back(variable("Surface", "base")).name);
    body.give(expand(node, inside));
    return define(std::move(function), std::move(body));
  })(args);
}

Term ShapeWriter::expand(const PlanNode& node, Scope scope) {
  if (node.stepBound || scope.point->length > Scope::longestInline) scope.namePoint();
  if (const Term evals = variable("float", "evals");
      countsEvals && node.shape->primitives == 1 && node.shape->children.empty())
    scope.body->assign(evals, evals + 1.0);
  const auto write = [&](const Scope& at) {
    return node.acceleration ? node.acceleration->write(*this, node, at)
                             : node.shape->op->write(*this, node, at);
  };
  return node.stepBound && !scope.base ? withSafeStep(*this, node, scope, write) : write(scope);
}

} // namespace sdfc
