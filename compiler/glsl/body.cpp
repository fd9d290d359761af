#include "compiler/glsl/body.hpp"

#include "compiler/glsl/dead_code.hpp"

#include <algorithm>

namespace sdfc {
namespace {

using Kind = Statement::Kind;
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

bool Body::isFree(const std::string& stem, const std::string& type) const {
  const auto pool = pools.find({stem, type});
  return pool == pools.end() ? !lastNumber.contains(stem)
                             : pool->second.inUse == 0 && pool->second.variables[0]->text == stem;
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

void Body::explain(std::size_t place, std::string lines) {
  std::vector<Statement>& list = scopes.back().statements;
  if (!lines.empty() && place < list.size()) list[place].above = std::move(lines);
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
  add({.kind = Kind::For,
       .value = infix(counter, "<", end),
       .start = {{Kind::Declare, counter, first}},
       .step = {{Kind::Do, {}, countingOn(counter)}}});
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
  const NameSet locals = declaredIn(statements());
  sdfc::dropDeadCode(scopes.front().statements, {},
                     [&](const std::string& name) { return !locals.contains(name); });
}

bool Body::mentions(const Term& name) const { return namesIn(statements()).contains(name->text); }

} // namespace sdfc
