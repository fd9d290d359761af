#pragma once
// Run-time expressions as GLSL.

#include "compiler/glsl/storage.hpp"
#include "compiler/scene/scene.hpp"
#include "compiler/shader/scope.hpp"

namespace sdfc {

/// The field of a table's row that holds a column.
std::string columnName(int index);

/// What changes only from frame to frame goes into globals, which `animate` sets before any marching.
class ExprWriter {
public:
  /// `params` are the scene's, by their marked names.
  ExprWriter(const Graph& written, Module& target, std::vector<Term> params);

  struct Wanted {
    ExprId id;
    /// What it is for, which names its variable if the user has not.
    std::string_view stem;
    bool isParameter = false;
  };
  /// What they share goes into variables of the scope's body. Its point must be a name if they read it.
  std::vector<Term> write(const std::vector<Wanted>& wanted, const Scope& scope);
  /// Writes each just before it is handed to `use`, which may open a block or return before the next.
  void writeInTurn(const std::vector<Wanted>& wanted, const Scope& scope,
                   const std::function<void(std::size_t, const Term&)>& use);
  /// For one that reads only the time, the mouse and params.
  Term perFrame(ExprId id, std::string_view stem) { return write({{id, stem}}, {}).front(); }
  /// A constant as `origin` has it written, or as its value suggests.
  Term constant(const Numbers& numbers, const Origin* origin);
  std::vector<Term> parametersOf(const UserFunction& function) const;
  std::vector<Term> argumentsOf(const UserCall& call, const Scope& scope);
  /// Works out a shape's `let`s that read only the function's arguments, and adds them to the scope's `pose`.
  void writeLets(ShapeId shape, Scope& scope);
  /// A global with the user's name and comment. It is constant in any section but `Motion`.
  Term userGlobal(const Origin& origin, const Term& value, Section section);
  /// A global that holds it: a constant in that section if it can be.
  Term shared(Section section, std::string_view name, const Term& value, std::string_view comment = {});
  /// The cosine and the sine of an angle that changes only from frame to frame.
  Term heading(const Term& angle, std::string_view owner);
  /// Defines a global by that name: a constant if it can be.
  void setting(const std::string& name, const Term& value, std::string_view comment = {});
  void setting(const std::string& name, ExprId id, std::string_view comment = {});
  /// Constants go in one global table. Other items make an array in `body`, or with none a global one.
  Reader list(const std::string& name, const std::vector<Term>& items, Body* body);

  /// Code that goes into someone else's shader must leave `PI` and `TAU` to that.
  bool namesPi = true;
  /// Writes a shape's field at a scope, for the formulas that read one.
  std::function<Term(ShapeId, const Scope&)> writeField;

  bool isAnimated() const { return !animation.statements().empty(); }
  std::size_t animationLength() const { return animation.statements().size(); }
  /// Puts a comment above a statement of `animate`, if there is one at that place.
  void explainAnimation(std::size_t place, std::string comment) {
    animation.explain(place, std::move(comment));
  }
  /// Whether `animate` sets any of these.
  bool animatesAnyOf(const std::set<std::string>& names) const;
  /// Defines `animate`. Nothing may be written after that.
  void finish();

private:
  struct Batch {
    const Scope& scope;
    std::unordered_map<ExprId, int> uses;
    std::unordered_map<ExprId, Term> held;
    /// By a loop's arguments: its variables, once it is written.
    std::map<std::vector<ExprId>, std::vector<Term>> loops;
    /// The nearest of the user's names around what is being written.
    std::string_view owner = scope.owner;
  };
  /// What a value is written for.
  struct Use {
    /// Whether that changes more often than from frame to frame.
    bool varies = true;
    std::string_view stem;
    const Spellings* spellings = nullptr;
    bool isColor = false;
    /// Whether `stem` is the user's, which no variable of ours may take.
    bool isParameter = false;
  };
  /// A sum of what varies from point to point, and what drifts with time.
  struct Drifting {
    Term rest, drift;
  };

  void countUses(ExprId id, Batch& batch);
  Term text(ExprId id, Batch& batch, const Use& use);
  Term text(ExprId id, Batch& batch) { return text(id, batch, {}); }
  Term leaf(ExprId id, const Scope& scope, const Use& use);
  Term spell(ExprId id, Batch& batch, const Use& use);
  Term hold(ExprId id, const Term& value, Batch& batch, const Use& use);
  Term global(std::string_view name, const Term& value);

  // authorship.cpp
  Term spelled(const Numbers& numbers);
  /// The call that a value is written as, or null.
  const UserCall* callOf(ExprId id) const;
  /// The arguments of that, or else the value's own.
  const std::vector<ExprId>& operandsOf(ExprId id) const;
  Term spellCall(ExprId id, const UserCall& call, Batch& batch, const Use& use);

  // loops.cpp
  void findVariables(const Loop& loop, ExprId id, std::set<ExprId>& seen) const;
  Term spellWithStatements(const Expr& expr, Batch& batch);
  std::vector<Term> writeLoop(const Expr& expr, Batch& batch);
  void hoist(ExprId id, std::uint32_t bits, Batch& batch, std::set<ExprId>& seen);
  Term foreignCall(const Expr& expr, std::vector<Term> args);

  bool drifts(ExprId id, int depth = 0) const;
  Drifting split(ExprId id, Batch& batch, int depth = 0);
  std::optional<Term> withDriftWrapped(const Expr& expr, Batch& batch);

  const Graph& graph;
  Module& module;
  std::vector<Term> paramNames;
  bool hasManySines;
  std::unordered_map<ExprId, Term> perFrameValues;
  std::map<const Spelling*, Term> constants;
  std::map<std::size_t, Function> functions;
  std::set<std::size_t> openFunctions;
  /// By the text of their values.
  std::map<std::string, Term> globals;
  std::map<std::string, Reader> lists;
  Body animation;
  /// For each of the user's files of GLSL, its names in the shader.
  std::map<const ForeignFile*, std::map<std::string, std::string, std::less<>>> foreignNames;
};

} // namespace sdfc
