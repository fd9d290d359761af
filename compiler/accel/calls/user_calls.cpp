// A call of one of the user's functions, written as a call. The function is planned once for all of its
// arguments, so this stands aside where that would march more slowly than the call written out.
#include "compiler/accel/accelerators.hpp"
#include "compiler/plan/planner.hpp"
#include "compiler/shader/shapes.hpp"

namespace sdfc {
namespace {

struct KeptCall final : Acceleration {
  explicit KeptCall(const UserCall& kept, const UserFunction& called) : call(kept), function(called) {}

  Term write(ShapeWriter& writer, const PlanNode& node, Scope scope) const override {
    return writer.userCall(call, *node.children[0], scope);
  }
  bool isCall() const override { return true; }
  std::string summary(const PlanNode&) const override { return ", as a call of " + function.name; }
  bool addRayTests(Planner& planner, const PlanNode& node, double level,
                   std::vector<RayTest>& tests) override {
    std::vector<RayTest> inner;
    if (function.calls == 1) planner.addRayTests(*node.children[0], level, inner);
    planner.addInnerTests(node.id, level, std::move(inner), tests);
    return true;
  }

  const UserCall& call;
  const UserFunction& function;
};

struct Trial {
  double cost, slope = 1, finest = infinity;
  bool isTroubled;
};

Trial trialOf(Planner& planner, ShapeId id, const Request& request) {
  Plan plan{.look = planner.plan.look, .room = planner.plan.room};
  Planner own(planner.scene, planner.options, plan);
  own.keepsCalls = false;
  Trial trial{.cost = own.planShape(id, request)->cost, .isTroubled = !plan.warnings.empty()};
  for (const PlanNode& node : plan.nodes) {
    if (node.pattern && planner.graph.isConstant(node.pattern->finest))
      trial.finest = std::min(trial.finest, planner.graph[node.pattern->finest].value.x);
    if (const auto& bound = node.stepBound) {
      const double slope = bound->slope + bound->perDistance * plan.look.size + 30 * bound->perSecond;
      trial.slope = std::max(trial.slope, slope + (bound->flattening ? 1 : 0));
    }
  }
  return trial;
}

} // namespace

bool planCall(Planner& planner, PlanNode& node, Request request) {
  const UserCall* call = planner.graph.written.callOf(node.id);
  if (!call || !planner.keepsCalls || !planner.options.optimize || !planner.options.form.empty())
    return false;
  const UserFunction& function = planner.graph.written.functions[call->function];
  const auto isLost = [&](ExprId arg) { return (planner.graph[arg].reads & ~node.shape->reads) != 0; };
  if (std::ranges::count(planner.openFunctions, &function) > 0 || std::ranges::any_of(call->args, isLost))
    return false;
  // Beside rows that hold what it works out, it would be a second copy.
  if (!function.isLight && planner.isPlanningRows) return false;
  const ShapeId body = function.shape.value();
  const Trial written = trialOf(planner, node.id, request);
  request.byRays = request.byRays && function.calls == 1;
  const Trial called = trialOf(planner, body, request);
  // A trial knows nothing of the cells around it.
  const double slope = node.shape->reads & reads::anyCell ? 1 : written.slope;
  if (called.isTroubled || called.slope > 1.05 * slope || called.cost > 1.15 * written.cost + 8) return false;
  // One filter serves all calls, so their patterns must be about as fine.
  if (called.finest < infinity && std::abs(std::log2(called.finest / written.finest)) > 1) return false;

  planner.openFunctions.push_back(&function);
  node.children = {planner.planShape(body, request)};
  planner.openFunctions.pop_back();
  node.cost = node.children[0]->cost;
  node.size = node.children[0]->size;
  node.acceleration = std::make_shared<KeptCall>(*call, function);
  return true;
}

} // namespace sdfc
