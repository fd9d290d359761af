#pragma once
// Run-time expressions as GLSL.

#include "compiler/glsl/storage.hpp"
#include "compiler/scene/scene.hpp"
#include "compiler/shader/scope.hpp"

namespace sdfc {

inline bool isPerFrame(const Expr& expr) {
  return !(expr.reads & ~(reads::time | reads::mouse | reads::param));
}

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
  };
  /// What they share goes into variables of the scope's body. Its point must be a name if they read it.
  std::vector<Term> write(const std::vector<Wanted>& wanted, const Scope& scope);
  /// Writes each just before it is handed to `use`, which may open a block or return before the next.
  void writeInTurn(const std::vector<Wanted>& wanted, const Scope& scope,
                   const std::function<void(std::size_t, const Term&)>& use);
  /// For one that reads only the time, the mouse and params.
  Term perFrame(ExprId id, std::string_view stem) { return write({{id, stem}}, {}).front(); }
  /// The cosine and the sine of an angle that changes only from frame to frame.
  Term heading(const Term& angle);
  /// Defines a global by that name: a constant if it can be.
  void setting(const std::string& name, const Term& value, std::string_view comment = {});
  /// Constants go in one global table. Other items make an array in `body`, or with none a global one.
  Reader list(const std::string& name, const std::vector<Term>& items, Body* body);

  /// Writes a shape's field at a scope, for the formulas that read one.
  std::function<Term(ShapeId, const Scope&)> writeField;

  bool isAnimated() const { return !animation.statements().empty(); }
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
  };
  /// A sum of what varies from point to point, and what drifts with time.
  struct Drifting {
    Term rest, drift;
  };

  void countUses(ExprId id, Batch& batch);
  Term text(ExprId id, Batch& batch, bool parentVaries, std::string_view stem = {});
  Term leaf(const Expr& expr, const Scope& scope) const;
  Term spell(const Expr& expr, Batch& batch);
  Term global(std::string_view name, const Term& value);

  // loops.cpp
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
  std::unordered_map<ExprId, std::string> localNames;
  /// By the text of their values.
  std::map<std::string, Term> globals;
  std::map<std::string, Reader> lists;
  Body animation;
  /// For each of the user's files of GLSL, its names in the shader.
  std::map<const ForeignFile*, std::map<std::string, std::string, std::less<>>> foreignNames;
};

} // namespace sdfc
