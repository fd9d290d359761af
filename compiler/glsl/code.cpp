#include "compiler/glsl/code.hpp"

namespace sdfc {

void forEachStatement(const Statements& statements, const std::function<void(const Statement&)>& visit) {
  for (const Statement& statement : statements) {
    visit(statement);
    if (!statement.isBlock()) continue;
    for (const Statements* list : {&statement.start, &statement.inner, &statement.step, &statement.otherwise})
      forEachStatement(*list, visit);
  }
}

void forEachList(Statements& statements, const std::function<void(Statements&)>& change) {
  for (Statement& statement : statements)
    for (Statements* list : {&statement.start, &statement.inner, &statement.step, &statement.otherwise})
      if (!list->empty()) forEachList(*list, change);
  change(statements);
}

void forEachTerm(const Term& term, const std::function<void(const Term&)>& visit) {
  if (!term) return;
  visit(term);
  for (const Term& part : term->parts) forEachTerm(part, visit);
}

void forEachTerm(const Statements& statements, const std::function<void(const Term&)>& visit) {
  forEachStatement(statements, [&](const Statement& statement) {
    if (statement.kind == Statement::Kind::Assign) forEachTerm(statement.target, visit);
    forEachTerm(statement.value, visit);
  });
}

Term rewritten(const Term& term, const Rule& rule) {
  if (!term) return term;
  std::vector<Term> parts;
  for (std::size_t i = 0; i < term->parts.size(); ++i) {
    Term part = rewritten(term->parts[i], rule);
    if (part.operator->() == term->parts[i].operator->()) continue;
    if (parts.empty()) parts = term->parts;
    parts[i] = std::move(part);
  }
  return rule(parts.empty() ? term : term.withParts(std::move(parts)));
}

void rewrite(Statements& statements, const Rule& rule) {
  forEachList(statements, [&](Statements& list) {
    for (Statement& statement : list) {
      if (statement.kind == Statement::Kind::Assign) statement.target = rewritten(statement.target, rule);
      statement.value = rewritten(statement.value, rule);
    }
  });
}

const std::string& variableOf(const Term& place) {
  static const std::string none;
  if (place->kind == Term::Kind::Member || place->kind == Term::Kind::Index)
    return variableOf(place->parts[0]);
  return place->kind == Term::Kind::Name ? place->text : none;
}

NameSet declaredIn(const Statements& statements) {
  NameSet names;
  forEachStatement(statements, [&](const Statement& statement) {
    if (statement.kind == Statement::Kind::Declare) names.insert(statement.target->text);
  });
  return names;
}

NameSet namesIn(const Statements& statements) {
  NameSet names;
  forEachTerm(statements, [&](const Term& term) {
    if (term->kind == Term::Kind::Name) names.insert(term->text);
  });
  return names;
}

} // namespace sdfc
