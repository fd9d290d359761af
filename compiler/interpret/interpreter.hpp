#pragma once

#include "compiler/interpret/examine.hpp"
#include "compiler/interpret/functions.hpp"
#include "compiler/interpret/marks.hpp"
#include "compiler/scene/replacer.hpp"

#include <set>

namespace sdfc {

/// One run of a program. An error ends its top-level statement, and those that use its value.
class Interpreter final : public Context {
public:
  /// Params named in `foldedParams` are folded in, and those found to decide structure are added to it.
  Interpreter(const Program& running, Scene& built, Sources& files, MeshStore& store,
              std::set<std::string>& foldedParams, FaultList& found);

  /// `Outdated` if it folded a param, so that the program must run again.
  enum class Ending { Finished, Outdated, PastLimit };
  Ending run();
  /// Makes it a run for an editor, which needs no shape and reads no mesh. Call it before `run`.
  void examineInto(Examination& results) { examination = &results; }
  /// Makes it a marked run. Call it before `run`.
  void markInto(std::vector<ShapeMark>& places) { marks = &places; }
  /// Call it after `run`.
  void reportValues();
  /// Finds the functions that the shader can keep. Call it after a `run` that found no fault.
  void keepFunctions();

  Value call(const Value& function, std::vector<Argument> arguments, Span span) override;
  Arity arity(const Value& function) const override;
  Value settle(const Value& value, std::string_view what, Span span) override;
  Value presentValue(const Value& value, std::string_view what, Span span) override;

private:
  /// Null at the top level of a file.
  using Scope = std::shared_ptr<Cells>;

  // statements.cpp
  void runFile(const SceneModule& module, bool isMain);
  /// Runs one top-level piece of work, unless the run has ended. Gives whether it succeeded.
  bool attempt(const std::function<void()>& work);
  void noteFault(Problem problem, bool isLimit);
  void place(const Value& value, Span span);
  Value block(const Node& node, const Scope& outer);
  void forgetOpenWork();
  Scope openScope(const Scope& outer, std::size_t slots, Span span);

  // params.cpp
  Value declareParam(const Node& statement);
  Numbers paramValue(const Node& node, bool& isBooleanValue);
  ArgumentRange paramRange(const Node& node, int width);
  ExprId presentValueOf(ExprId param);
  ExprId fold(ExprId param);
  /// Folds the params of the innermost run-time condition that reads any.
  void foldOpenCondition();

  // expressions.cpp
  Value evaluate(const Node& node, const Scope& scope) {
    return marks ? marked(node, unmarked(node, scope)) : unmarked(node, scope);
  }
  Value unmarked(const Node& node, const Scope& scope);
  Value valueOf(const Binding& binding, const Node& name, const Scope& scope);
  Value list(const Node& node, const Scope& scope);
  Value record(const Node& node, const Scope& scope);
  Value item(const Node& node, const Scope& scope);
  void collect(const Node& comprehension, std::size_t clause, const Scope& scope, std::vector<Value>& items);
  Value index(const Node& node, const Scope& scope);
  Value components(const Node& node, const Scope& scope);
  Value condition(const Node& node, const Scope& scope);
  Value conditional(const Node& node, const Scope& scope);
  /// Evaluates a branch of `choice` that is taken only where a run-time condition has the value `holds`.
  Value assuming(const Node& choice, ExprId test, bool holds, const Node& branch, const Scope& scope);

  // operators.cpp
  Value prefix(const Node& node, const Scope& scope);
  Value infix(const Node& node, const Scope& scope);
  Value logical(const Node& node, const Scope& scope);
  Value setOperation(const Node& node, const Scope& scope);
  Value arithmetic(const Node& node, const Value& left, const Value& right);

  // calls.cpp
  Value callNode(const Node& node, const Scope& scope);
  Value callee(const Node& node, const Scope& scope);
  Value callClosure(const Closure& function, std::vector<Argument> arguments, Span span);
  /// `scope` has a slot for each parameter.
  Value runClosure(const Closure& function, const Scope& scope, std::vector<Argument> arguments, Span span);
  void bind(const Node& lambda, std::vector<Argument> arguments, const Scope& scope, Span span);
  void addCallTrail(Problem& problem) const;

  // authorship.cpp
  const Origin& originOf(const Node& definition, Origin::Naming naming);
  void name(ShapeId shape, const Origin& origin);
  Value named(Value value, const Node& definition, Origin::Naming naming);
  Value builtinConstant(const Builtin& builtin, Span span);
  Value noteCall(const Closure& function, const Scope& scope, Value result, int height);
  Value rerun(const Closure& function, std::vector<Value> args, bool seeingCalls);

  // marks.cpp
  Value marked(const Node& node, Value value);

  // examine.cpp
  void noteValue(const Node& definition, const Value& value);
  Value atDefaults(const Value& value);
  Value runForEditor(Call& bound);
  Value meshStandIn(Call& bound);
  Value runDiscounted(Call& bound);

  struct Frame {
    Span span;
    std::string_view name;
    const Node* lambda;
  };

  const Program& program;
  std::set<std::string>& folded;
  const std::size_t foldedBefore;
  FaultList& faults;
  Ending ending = Ending::Finished;
  /// By file, then by statement.
  std::vector<std::vector<Value>> globals;
  /// The top-level definitions that failed, by file and slot.
  std::set<std::pair<std::uint32_t, std::size_t>> spoiled;
  std::vector<ShapeId> topShapes;
  /// Where the first of those that are 2D stands, and the first in 3D.
  std::map<int, Span> firstOfDimensions;
  std::map<std::string_view, Span> settingsSeen;
  std::vector<Frame> calls;
  /// The run-time conditions whose branches are running, and what is assumed of each.
  std::vector<ExprId> openConditions;
  std::unordered_map<ExprId, bool> assumed;
  std::unordered_map<const Node*, int> reentries;
  Replacer toPresentValues, foldingParams;
  std::uintptr_t stackBase;

  std::unordered_map<const Node*, Origin> definitions;
  std::unordered_map<const Node*, const Node*> definitionOfLambda;
  /// By their definitions, or their builtins.
  std::unordered_map<const void*, Numbers> constants;
  std::vector<SeenFunction> seenFunctions;
  std::unordered_map<const Node*, std::size_t> placeOfFunction;
  std::size_t callsSeen = 0;
  bool seesCalls = true;
  /// The longest chain of named calls that the running one has made.
  int callHeight = 0;

  std::vector<ShapeMark>* marks = nullptr;
  std::unordered_map<const Node*, std::size_t> markNumbers;

  Examination* examination = nullptr;
  /// The first value of each definition, and whether a later one differed.
  std::unordered_map<const Node*, std::pair<Value, bool>> valuesSeen;
  bool hasMeshStandIn = false;
};

} // namespace sdfc
