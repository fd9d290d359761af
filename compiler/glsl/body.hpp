#pragma once

#include "compiler/glsl/code.hpp"

#include <map>
#include <set>

namespace sdfc {

/// The statements of one function. Its variables are reused once they are released, so their names depend on
/// nesting rather than on position, and a small edit of the scene gives a small diff.
class Body {
public:
  /// A variable named after `stem` that holds `value` until it is released.
  Term hold(const std::string& stem, const Term& value);
  /// The same, unless `value` is as cheap as a variable.
  Term named(const std::string& stem, const Term& value) {
    return value.isTrivial() ? value : hold(stem, value);
  }
  /// A variable with no value yet.
  Term declare(const std::string& type, const std::string& stem);
  /// Takes a name for a parameter.
  Term reserve(const std::string& type, const std::string& stem);
  /// Whether a variable would get that very name, with no number.
  bool isFree(const std::string& stem, const std::string& type) const;
  std::size_t mark() const { return held.size(); }
  void release(std::size_t mark);

  void assign(const Term& target, const Term& value);
  /// For a call that matters by its effect.
  void run(const Term& effect) { add({Statement::Kind::Do, {}, effect}); }
  void give(const Term& result) { add({Statement::Kind::Return, {}, result}); }
  void giveIf(const Term& condition, const Term& result) {
    openIf(condition);
    give(result);
    close();
  }
  void breakIf(const Term& condition) {
    openIf(condition);
    add({Statement::Kind::Break});
    close();
  }
  /// Adds a comment to the last statement, at the end of its line or above it.
  void remark(std::string comment);
  void explain(std::string lines) { explain(scopes.back().statements.size() - 1, std::move(lines)); }
  void explain(std::size_t place, std::string lines);

  void openIf(const Term& condition);
  void otherwise();
  /// Returns the counter.
  Term openFor(const std::string& stem, const Term& first, const Term& end);
  void close();

  /// Drops the variables that nothing reads, and the blocks that this leaves empty.
  void dropDeadCode();
  bool mentions(const Term& name) const;
  const std::vector<Statement>& statements() const { return scopes.front().statements; }

private:
  struct Scope {
    std::vector<Statement> statements;
    std::set<std::string> declared;
    bool isElse = false;
  };
  struct Pool {
    std::vector<Term> variables;
    std::size_t inUse = 0;
  };

  void add(Statement statement) { scopes.back().statements.push_back(std::move(statement)); }
  Term put(const Term& target, const Term& value);

  std::vector<Scope> scopes{1};
  /// By stem and type.
  std::map<std::pair<std::string, std::string>, Pool> pools;
  std::map<std::string, int> lastNumber;
  std::vector<Pool*> held;
};

} // namespace sdfc
