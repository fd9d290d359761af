#include "compiler/tidy/program.hpp"

#include <algorithm>

namespace sdfc {
namespace {

using Kind = Statement::Kind;

std::optional<bool> truthOf(const Term& term) {
  return term && term->kind == Term::Kind::Literal && term->type == "bool" ? std::optional(term->value != 0)
                                                                           : std::nullopt;
}

bool isLiteral(const Term& term, double value) {
  return term->kind == Term::Kind::Literal && term->value == value;
}

/// A scalar, a vector or a product of zero. The sums in which we leave one have the type of their other side.
bool isZero(const Term& term) {
  if (term->kind == Term::Kind::Call)
    return term->text.starts_with("vec") && std::ranges::all_of(term->parts, isZero);
  if (term->kind == Term::Kind::Infix) return term->text == "*" && std::ranges::any_of(term->parts, isZero);
  return isLiteral(term, 0);
}

Term compared(const Term& term, const std::map<std::string, int>& ranks) {
  const auto a = ranks.find(term->parts[0]->text), b = ranks.find(term->parts[1]->text);
  if (a == ranks.end() || b == ranks.end()) return term;
  const char order = a->second < b->second ? '<' : a->second > b->second ? '>' : '=';
  return boolean(term->text == "!=" ? order != '=' : term->text.find(order) != std::string::npos);
}

Term foldedInfix(const Term& term, const std::map<std::string, int>& ranks) {
  const Term &left = term->parts[0], &right = term->parts[1];
  if (term->text == "&&" || term->text == "||") {
    const bool decides = term->text == "||";
    if (const auto known = truthOf(left)) return *known == decides ? left : right;
    if (const auto known = truthOf(right)) return *known == decides ? right : left;
  }
  if ((term->text == "+" || term->text == "-") && isZero(right)) return left;
  if (term->text == "+" && isZero(left)) return right;
  if (term->text == "*" && isLiteral(left, 1)) return right;
  if (term->text == "*" && isLiteral(right, 1)) return left;
  return compared(term, ranks);
}

Term folded(const Term& term, const std::map<std::string, int>& ranks) {
  if (term->kind == Term::Kind::Infix) return foldedInfix(term, ranks);
  const std::optional<bool> known = term->parts.empty() ? std::nullopt : truthOf(term->parts[0]);
  if (known && term->kind == Term::Kind::Choice) return term->parts[*known ? 1 : 2];
  if (known && term->text == "!") return boolean(!*known);
  if (term->kind == Term::Kind::Call && term->text == "min" && term->parts[0]->text == "NOTHING")
    return term->parts[1];
  return term;
}

void foldBranches(Statements& list) {
  Statements kept;
  for (Statement& statement : list) {
    const std::optional<bool> known = statement.kind == Kind::If ? truthOf(statement.value) : std::nullopt;
    if (!known) {
      if (statement.kind != Kind::Assign || statement.target != statement.value)
        kept.push_back(std::move(statement));
      continue;
    }
    Statements& taken = *known ? statement.inner : statement.otherwise;
    if (*known && !taken.empty() && taken[0].above.empty()) taken[0].above = statement.above;
    std::ranges::move(taken, std::back_inserter(kept));
    if (!taken.empty() && kept.back().kind == Kind::Return) break;
  }
  list = std::move(kept);
}

} // namespace

void fold(Statements& body, const std::map<std::string, Term>& values,
          const std::map<std::string, int>& ranks) {
  // Only what a known value has touched is folded, since these trees have no types to go by.
  const auto visit = [&](const auto& self, const Term& term) -> Term {
    if (!term) return {};
    if (const auto value = values.find(term->text); term->kind == Term::Kind::Name && value != values.end())
      return value->second;
    std::vector<Term> parts;
    for (std::size_t i = 0; i < term->parts.size(); ++i)
      if (Term part = self(self, term->parts[i])) {
        if (parts.empty()) parts = term->parts;
        parts[i] = std::move(part);
      }
    return parts.empty() ? Term() : folded(term.withParts(std::move(parts)), ranks);
  };
  forEachList(body, [&](Statements& list) {
    for (Statement& statement : list)
      for (Term* term : {&statement.target, &statement.value})
        if (term == &statement.value || statement.kind == Kind::Assign)
          if (Term changed = visit(visit, *term)) *term = std::move(changed);
    foldBranches(list);
  });
  if (!body.empty() && body.back().kind == Kind::Return && !body.back().value) body.pop_back();
}

} // namespace sdfc
