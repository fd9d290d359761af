#include "compiler/glsl/body.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace sdfc {
namespace {

using Kind = Statement::Kind;
using Counts = std::unordered_map<std::string, int>;

void countNames(const Term& term, int change, Counts& counts) {
  if (!term) return;
  if (term->kind == Term::Kind::Name) counts[term->text] += change;
  for (const Term& part : term->parts) countNames(part, change, counts);
}

void countReads(const std::vector<Statement>& statements, Counts& counts) {
  for (const Statement& statement : statements) {
    countNames(statement.value, 1, counts);
    countNames(statement.end, 1, counts);
    if (statement.target && statement.target->kind != Term::Kind::Name)
      countNames(statement.target, 1, counts);
    countReads(statement.inner, counts);
    countReads(statement.otherwise, counts);
  }
}

/// Works backwards, so that what only a dead statement read dies with it.
void dropUnread(std::vector<Statement>& statements, const std::set<std::string>& locals, Counts& reads) {
  std::vector<Statement> kept;
  for (; !statements.empty(); statements.pop_back()) {
    Statement& last = statements.back();
    dropUnread(last.otherwise, locals, reads);
    dropUnread(last.inner, locals, reads);
    const bool isBlock = last.kind == Kind::If || last.kind == Kind::For;
    const bool isDead = isBlock ? last.inner.empty() && last.otherwise.empty()
                                : last.target && last.target->kind == Term::Kind::Name &&
                                      locals.contains(last.target->text) && reads[last.target->text] == 0;
    if (isDead)
      countNames(last.value, -1, reads);
    else
      kept.push_back(std::move(last));
  }
  statements.assign(std::make_move_iterator(kept.rbegin()), std::make_move_iterator(kept.rend()));
}

} // namespace

Term Body::reserve(const std::string& type, const std::string& stem) {
  Pool& pool = pools[{stem, type}];
  if (pool.inUse == pool.variables.size()) {
    const int number = ++lastNumber[stem];
    pool.variables.push_back(variable(type, number == 1 ? stem : stem + std::to_string(number)));
  }
  held.push_back(&pool);
  return pool.variables[pool.inUse++];
}

bool Body::holds(const std::string& stem, const std::string& type) const {
  const auto pool = pools.find({stem, type});
  return pool != pools.end() && pool->second.inUse > 0;
}

void Body::release(std::size_t mark) {
  for (; held.size() > mark; held.pop_back()) --held.back()->inUse;
}

Term Body::put(const Term& target, const Term& value) {
  if (std::ranges::none_of(scopes,
                           [&](const Scope& scope) { return scope.declared.contains(target->text); })) {
    scopes.back().declared.insert(target->text);
    add({Kind::Declare, target, value});
  } else if (value) {
    assign(target, value);
  }
  return target;
}

Term Body::hold(const std::string& stem, const Term& value) { return put(reserve(value->type, stem), value); }

Term Body::declare(const std::string& type, const std::string& stem) { return put(reserve(type, stem), {}); }

void Body::assign(const Term& target, const Term& value) {
  if (target != value) add({Kind::Assign, target, value});
}

void Body::remark(std::string comment) {
  std::vector<Statement>& list = scopes.back().statements;
  if (!list.empty() && list.back().inner.empty() && list.back().comment.empty())
    list.back().comment = std::move(comment);
}

void Body::openIf(const Term& condition) {
  add({Kind::If, {}, condition});
  scopes.emplace_back();
}

void Body::otherwise() {
  close();
  scopes.push_back({.isElse = true});
}

Term Body::openFor(const std::string& stem, const Term& first, const Term& end) {
  Term counter = reserve(first->type, stem);
  add({Kind::For, counter, first, end});
  scopes.emplace_back();
  return counter;
}

void Body::close() {
  Scope closed = std::move(scopes.back());
  scopes.pop_back();
  Statement& block = scopes.back().statements.back();
  (closed.isElse ? block.otherwise : block.inner) = std::move(closed.statements);
}

void Body::dropDeadCode() {
  std::set<std::string> locals;
  for (const auto& [key, pool] : pools)
    for (const Term& local : pool.variables) locals.insert(local->text);
  Counts reads;
  countReads(statements(), reads);
  dropUnread(scopes.front().statements, locals, reads);
}

bool Body::mentions(const Term& name) const {
  Counts reads;
  countReads(statements(), reads);
  return reads.contains(name->text);
}

} // namespace sdfc
