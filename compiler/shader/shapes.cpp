#include "compiler/shader/shapes.hpp"

#include "compiler/glsl/print.hpp"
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

std::vector<Term> defaultsOf(const Channels& channels) {
  std::vector<Term> defaults;
  defaults.reserve(channels.size());
  for (const int channel : channels) defaults.emplace_back(defaultMaterial.at(channel));
  return defaults;
}

bool isCall(const PlanNode& node) { return node.acceleration && node.acceleration->isCall(); }

std::string_view roleAt(const Scope& scope) { return scope.base ? "Surface" : ""; }

} // namespace

std::string_view channelField(int channel) {
  return channel == indexOf(Channel::Reflect)   ? "mirror"
         : channel == indexOf(Channel::Opacity) ? "alpha"
                                                : channelNames.at(channel);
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
      channels(std::move(used)), plainChannels(defaultsOf(channels)), countsEvals(counting) {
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
  for (const PlanNode* child : node.children)
    if (node.shape->painted && !child->shape->painted && !channels.empty()) underPaint.insert(child);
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
  scope.base = plainChannels;
  scope.plain = plainChannels;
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
  module.add(function.type == "Surface" ? Section::Paint : Section::Scene, function, std::move(body));
  made.function = std::move(function);
  return made;
}

const Callable& ShapeWriter::once(const void* owner, std::string_view role,
                                  const std::function<Callable()>& make) {
  const auto found = functions.find({owner, role});
  return found != functions.end() ? found->second : functions[{owner, role}] = make();
}

bool ShapeWriter::hasFunction(const PlanNode& node, const Scope& scope) const {
  if (isCall(node) || functions.contains({&node, node.shape->painted ? roleAt(scope) : ""})) return true;
  return isPaint(*node.shape) && hasFunction(*node.children[0], scope);
}

void ShapeWriter::include(const Primitive& primitive) {
  if (!included.insert(&primitive).second) return;
  module.add(Section::Shapes, primitive.definitions);
  if (!primitive.words.empty()) defineWords(primitive.function, primitive.words, primitive.wordsEach);
}

void ShapeWriter::defineWords(const std::string& name, const std::vector<std::uint32_t>& words, int each) {
  const Term i = variable("int", "i");
  Body body;
  body.give(buffers.store(name + "Table", {.all = words, .width = each, .unbroken = true})(i));
  module.add(Section::Shapes, {vectorType(each, "uint"), name + "Word", {i}}, std::move(body));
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
  if (!scope.owner.empty() || read == 0) return exprs.write(wanted, scope);
  Scope owned = scope;
  owned.owner = shape.children.empty() ? shape.name() : nameWithin(graph, shape.child());
  return exprs.write(wanted, owned);
}

Term ShapeWriter::namedMaterial(const Shape& paint) {
  const auto found = graph.written.materials.find(paint.args);
  if (found == graph.written.materials.end() ||
      !std::ranges::all_of(paint.args, [&](ExprId arg) { return isPerFrame(graph[arg]); }))
    return {};
  const Origin& origin = found->second;
  Term& known = materials[&origin];
  if (known) return known;
  Scope scope{.owner = origin.name};
  std::vector<Term> fields = arguments(paint, scope, channels);
  const bool isConstant =
      std::ranges::all_of(fields, [](const Term& field) { return field.constant().has_value(); });
  fields.insert(fields.begin(), 0.0);
  return known = exprs.userGlobal(origin, call("Surface", "Surface", fields),
                                  isConstant ? Section::Paint : Section::Motion);
}

bool ShapeWriter::deservesFunction(const PlanNode& node, const Scope& scope) {
  const Shape& shape = *node.shape;
  const Origin& origin = graph.origin(node.id);
  // A table's row is not handed on.
  if (shape.reads & reads::column && scope.parameters.empty()) return false;
  if (isCall(node)) return origin.isLet() && scope.calls < deepestCalls;
  // Such a paint adds a word or two to its operand, which has its name.
  if (isPaint(shape) && (!scope.base || (!graph[shape.child()].painted && !(shape.reads & reads::normal))))
    return false;
  const bool isLong = shape.primitives > 1 || node.size > shortCode;
  if (uses[&node] > 1 && isLong) return true;
  if (&node == plan.shapes || scope.calls >= deepestCalls) return false;
  if (origin.name.empty()) return underPaint.contains(&node) && node.size > shortCode && !scope.owner.empty();
  return isLong || origin.naming == Origin::Naming::Global;
}

Term ShapeWriter::value(const PlanNode& node, const Scope& scope) {
  if (scope.base && !node.shape->painted) return scope.surface(value(node, scope.unpainted()));
  return deservesFunction(node, scope) ? viaFunction(node, scope, scope.parameters) : expand(node, scope);
}

Term ShapeWriter::userCall(const UserCall& call, const PlanNode& body, Scope& scope) {
  const std::vector<Term> args = exprs.argumentsOf(call, scope);
  const PlanNode* called = &body;
  while (!scope.base && isPaint(*called->shape) && !isCall(*called)) called = called->children[0];
  Scope inside = scope;
  inside.parameters = exprs.parametersOf(graph.written.functions[call.function]);
  return called->shape->reads & reads::column ? viaFunction(*called, inside, args) : value(*called, scope);
}

Term ShapeWriter::operand(const PlanNode& node, Scope scope) {
  const PlanNode& child = *node.children[0];
  if (!node.boundingVolume) return value(child, scope);
  return bounded(*node.boundingVolume, scope.namePoint(), child.shape->dimensions, scope,
                 [&] { return value(child, scope); });
}

Term ShapeWriter::viaFunction(const PlanNode& node, const Scope& scope, const std::vector<Term>& args) {
  std::vector<Term> all{scope.point, scope.normal, scope.eye};
  std::vector<int> levels;
  for (const auto& [level, cell] : scope.cells)
    if (node.shape->reads & reads::cell(level)) {
      all.push_back(cell);
      levels.push_back(level);
    }
  const bool takesArgs = (node.shape->reads & reads::column) != 0;
  if (takesArgs) all.insert(all.end(), args.begin(), args.end());
  if (scope.base) all.push_back(scope.baseArgument());
  return once(&node, roleAt(scope), [&] {
    Body body;
    Scope inside = entry(body, scope.base.has_value());
    inside.calls = scope.calls + 1;
    inside.owner = scope.owner;
    const Origin& origin = graph.origin(node.id);
    const std::string name = !origin.name.empty()  ? origin.name
                             : scope.owner.empty() ? joinedName("shared", node.shape->name())
                                                   : joinedName(scope.owner, "shape");
    const bool isSaidAlready =
        scope.base && isPaint(*node.shape) && graph.origin(node.shape->child()).comment == origin.comment;
    Function function{scope.base ? "Surface" : "float",
                      name + std::string(roleAt(scope)),
                      {inside.point, inside.normal, inside.eye},
                      origin.comment && !isSaidAlready ? *origin.comment : ""};
    for (const int level : levels)
      function.parameters.emplace_back(inside.cells[level] = body.reserve("vec3", "cell"));
    if (takesArgs) inside.parameters = scope.parameters;
    for (const Term& parameter : inside.parameters)
      function.parameters.emplace_back(body.reserve(parameter->type, parameter->text));
    if (scope.base)
      inside.base = channelsOf(function.parameters.emplace_back(variable("Surface", "base")).name);
    if (takesArgs) exprs.writeLets(node.id, inside);
    body.give(expand(node, inside));
    const auto [known, isNew] = byText.try_emplace(print(function, body.statements()));
    if (!isNew) return known->second;
    function.name = module.names.fresh(function.name);
    return known->second = define(std::move(function), std::move(body));
  })(all);
}

Term ShapeWriter::expand(const PlanNode& node, Scope scope) {
  scope.origin = &graph.origin(node.id);
  if (!scope.origin->name.empty()) scope.owner = scope.origin->name;
  if (node.stepBound || scope.point->length > Scope::longestInline) scope.namePoint();
  if (const Term evals = variable("float", "evals");
      countsEvals && node.shape->primitives == 1 && node.shape->children.empty() && !isCall(node))
    scope.body->assign(evals, evals + 1.0);
  const auto write = [&](const Scope& at) {
    return node.acceleration ? node.acceleration->write(*this, node, at)
                             : node.shape->op->write(*this, node, at);
  };
  return node.stepBound && !scope.base ? withSafeStep(*this, node, scope, write) : write(scope);
}

} // namespace sdfc
