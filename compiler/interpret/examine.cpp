#include "compiler/interpret/examine.hpp"

#include "compiler/interpret/interpreter.hpp"
#include "compiler/library/call.hpp"

#include <fmt/format.h>

#include <fstream>

namespace sdfc {
namespace {

bool isSameConstant(const Value& a, const Value& b) {
  if (a.index() != b.index()) return false;
  if (const auto* numbers = a.as<Numbers>())
    return numbers->width == b.as<Numbers>()->width && numbers->value == b.as<Numbers>()->value;
  if (const auto* text = a.as<std::string_view>()) return *text == *b.as<std::string_view>();
  if (const auto* expr = a.as<ExprId>()) return *expr == *b.as<ExprId>();
  return a.as<bool>() && *a.as<bool>() == *b.as<bool>();
}

/// Empty unless it is a short constant.
std::string spellingOf(const Value& value, int depth = 0) {
  constexpr std::size_t longest = 200;
  constexpr int deepest = 3;
  if (const auto* truth = value.as<bool>()) return *truth ? "true" : "false";
  std::string spelling;
  if (const auto* text = value.as<std::string_view>())
    spelling = fmt::format("{:?}", text->substr(0, longest));
  if (const auto* numbers = value.as<Numbers>()) {
    for (int i = 0; i < numbers->width; ++i)
      spelling += fmt::format("{}{:.10g}", i > 0 ? ", " : "", numbers->value[i]);
    return numbers->width > 1 ? "[" + spelling + "]" : spelling;
  }
  const auto* record = value.as<Record>();
  if ((record || value.as<List>()) && depth < deepest) {
    const std::vector<Value>& items = (record ? record->cells : value.as<List>()->cells)->items;
    for (std::size_t i = 0; i < items.size() && spelling.size() < longest; ++i) {
      const std::string item = spellingOf(items[i], depth + 1);
      if (item.empty()) return {};
      if (i > 0) spelling += ", ";
      spelling += record ? fmt::format("{}: {}", (*record->names)[i], item) : item;
    }
    spelling = record ? "{" + spelling + "}" : "[" + spelling + "]";
  }
  return spelling.size() < longest ? spelling : "";
}

} // namespace

void Interpreter::noteValue(const Node& definition, const Value& value) {
  const auto [seen, isFirst] = valuesSeen.try_emplace(&definition, value, false);
  if (!isFirst && !isSameConstant(seen->second.first, value)) seen->second.second = true;
}

Value Interpreter::atDefaults(const Value& value) {
  const auto* expr = value.as<ExprId>();
  return expr && graph[*expr].reads == reads::param ? fromExpr(toPresentValues(*expr)) : value;
}

void Interpreter::reportValues() {
  for (const auto& [definition, seen] : valuesSeen) {
    const auto& [value, varies] = seen;
    examination->values[definition] = {describe(value), varies ? "" : spellingOf(atDefaults(value)),
                                       value.isFunction()};
  }
}

Value Interpreter::runForEditor(Call& bound) {
  const std::string& name = bound.builtin.name;
  if (&bound.builtin != findBuiltin(name)) return bound.builtin.run(bound);
  if (name == "mesh") return meshStandIn(bound);
  if (name == "text" || name == "path" || name == "svg" || name == "stroke") return runDiscounted(bound);
  Value result = bound.builtin.run(bound);
  const bool measuresShape = name == "bounds" || name == "align" || name == "hull" ||
                             (name == "distance" && result.as<Numbers>() && bound[0].value.as<ShapeId>());
  if (hasMeshStandIn && measuresShape) throw Spoiled();
  return result;
}

// It is a box, so from here on the measures of shapes cannot be trusted.
Value Interpreter::meshStandIn(Call& bound) {
  const Arg file = bound[0];
  bound[1].settledCount(leastBakeResolution, mostBakeResolution);
  if (const Arg fit = bound[2]) fit.positive().number();
  sources.open(sources.relativeTo(file.span, file.text()), file.span);
  hasMeshStandIn = true;
  return call(findBuiltin("box"), {{1.0, bound.span}}, bound.span);
}

// Outlines are priced for the worst tangle of curves, at which two lines of text would use up all the steps.
Value Interpreter::runDiscounted(Call& bound) {
  constexpr std::size_t discount = 10;
  const std::size_t before = steps, most = stepLimit.most;
  const auto settleUp = [&] {
    steps = before + (steps - before + discount - 1) / discount;
    stepLimit.most = most;
  };
  stepLimit.most = before + discount * (most - before);
  try {
    Value result = bound.builtin.run(bound);
    settleUp();
    return result;
  } catch (const CompileError&) {
    settleUp();
    throw;
  }
}

Examination examine(const Program& program, Sources& sources, FaultList& faults, std::size_t mostSteps) {
  Examination examination;
  std::set<std::string> folded;
  MeshStore meshes;
  for (std::size_t steps = 0;;) {
    Scene scene;
    Interpreter interpreter(program, scene, sources, meshes, folded, faults);
    interpreter.stepLimit.most = mostSteps;
    interpreter.steps = steps;
    interpreter.examineInto(examination);
    const bool isLast = interpreter.run() != Interpreter::Ending::Outdated;
    steps = interpreter.steps;
    if (!isLast) continue;
    interpreter.reportValues();
    examination.warnings = std::move(scene.remarks);
    examination.warnings.insert(examination.warnings.end(), scene.warnings.begin(), scene.warnings.end());
    return examination;
  }
}

} // namespace sdfc
