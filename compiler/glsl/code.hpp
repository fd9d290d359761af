#pragma once
// GLSL statements and functions as trees, and ways to walk them.

#include "compiler/glsl/term.hpp"

#include <functional>
#include <unordered_set>

namespace sdfc {

struct Statement {
  enum class Kind : std::uint8_t { Declare, Assign, Do, Return, Break, Continue, Directive, If, For, While };
  Kind kind;
  /// A block's `value` is its condition. A `Declare` and a `Return` may have none.
  Term target, value;
  /// A `For` has the last two.
  std::vector<Statement> inner, otherwise, start, step;
  /// The comment at the end of its line, and the lines above it, without their slashes.
  std::string comment, above;
  bool isConstant = false;

  bool isBlock() const { return kind >= Kind::If; }
};
using Statements = std::vector<Statement>;

struct Function {
  struct Parameter {
    Parameter(Term named, std::string passing = {}) : name(std::move(named)), qualifier(std::move(passing)) {}
    Term name;
    /// Such as `out` or `inout`.
    std::string qualifier;

    bool isOutput() const { return qualifier.ends_with("out"); }
  };
  std::string type, name;
  std::vector<Parameter> parameters;
  std::string comment;

  Term operator()(std::vector<Term> args) const { return call(type, name, std::move(args)); }
};

struct FunctionCode {
  Function head;
  Statements body;
};

struct Struct {
  std::string name, comment;
  /// Declarations.
  Statements fields;
};

using NameSet = std::unordered_set<std::string>;

/// Each block comes before what is in it.
void forEachStatement(const Statements& statements, const std::function<void(const Statement&)>& visit);
/// Each list comes after those in it.
void forEachList(Statements& statements, const std::function<void(Statements&)>& change);
void forEachTerm(const Term& term, const std::function<void(const Term&)>& visit);
/// But for the names that are being declared.
void forEachTerm(const Statements& statements, const std::function<void(const Term&)>& visit);

/// Applies a rule to every part of a term, from the leaves up.
using Rule = std::function<Term(const Term&)>;
Term rewritten(const Term& term, const Rule& rule);
void rewrite(Statements& statements, const Rule& rule);

/// The variable that `a.b[i]` is a part of, or an empty name.
const std::string& variableOf(const Term& place);
NameSet declaredIn(const Statements& statements);
/// The variables that are read or assigned.
NameSet namesIn(const Statements& statements);

} // namespace sdfc
