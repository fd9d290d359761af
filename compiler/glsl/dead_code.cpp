#include "compiler/glsl/dead_code.hpp"

#include <algorithm>

namespace sdfc {
namespace {

using Kind = Statement::Kind;

class Liveness {
public:
  Liveness(const CallEffects& known, const std::function<bool(const std::string&)>& isKept)
      : effects(known), matters(isKept) {}

  void settle(const Statements& statements) {
    for (std::size_t known = ~live.size(); known != live.size();) {
      known = live.size();
      mark(statements);
    }
  }

  bool drop(Statements& statements) const {
    bool hasDropped = false;
    forEachList(statements, [&](Statements& list) {
      hasDropped |= std::erase_if(list, [&](const Statement& statement) { return !isKept(statement); }) > 0;
    });
    return hasDropped;
  }

private:
  bool isKept(const Statement& statement) const {
    if (statement.isBlock())
      return !statement.inner.empty() || !statement.otherwise.empty() || isLive(statement);
    return isLive(statement);
  }

  bool isLive(const Statement& statement) const {
    if (statement.kind >= Kind::Return && !statement.isBlock()) return true;
    bool isRead = statement.kind == Kind::Declare && live.contains(statement.target->text);
    const bool changesMore = forEachWrite(statement, effects, [&](const Term& place) {
      isRead |= live.contains(variableOf(place)) || matters(variableOf(place));
    });
    return isRead || changesMore;
  }

  /// Works backwards, so that one round is enough for code without loops.
  bool mark(const Statements& statements) {
    bool any = false;
    for (std::size_t i = statements.size(); i-- > 0;) {
      const Statement& statement = statements[i];
      bool isNeeded = isLive(statement);
      for (const Statements* list : {&statement.otherwise, &statement.inner}) isNeeded |= mark(*list);
      if (isNeeded)
        for (const Term& term : {statement.target, statement.value})
          forEachTerm(term, [&](const Term& part) {
            if (part->kind == Term::Kind::Name) live.insert(part->text);
          });
      for (const Statements* list : {&statement.step, &statement.start}) mark(*list);
      any |= isNeeded;
    }
    return any;
  }

  const CallEffects& effects;
  const std::function<bool(const std::string&)>& matters;
  NameSet live;
};

} // namespace

bool forEachWrite(const Statement& statement, const CallEffects& effects,
                  const std::function<void(const Term& place)>& visit) {
  if (statement.kind == Kind::Assign) visit(statement.target);
  bool changesMore = statement.kind == Kind::Do && effects.empty();
  forEachTerm(statement.value, [&](const Term& term) {
    if (term->text == "++" || term->text == "--" || term->text == "=") visit(term->parts[0]);
    const auto effect = term->kind == Term::Kind::Call ? effects.find(term->text) : effects.end();
    if (effect == effects.end()) return;
    changesMore |= effect->second.changesGlobals;
    for (std::size_t i = 0; effect->second.head && i < term->parts.size(); ++i)
      if (effect->second.head->parameters[i].isOutput()) visit(term->parts[i]);
  });
  return changesMore;
}

NameSet assignedIn(const Statements& statements, const CallEffects& effects) {
  NameSet names;
  forEachStatement(statements, [&](const Statement& statement) {
    forEachWrite(statement, effects, [&](const Term& place) { names.insert(variableOf(place)); });
  });
  return names;
}

bool dropDeadCode(Statements& statements, const CallEffects& effects,
                  const std::function<bool(const std::string&)>& matters) {
  Liveness liveness(effects, matters);
  liveness.settle(statements);
  return liveness.drop(statements);
}

} // namespace sdfc
