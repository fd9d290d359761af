#pragma once
// Arithmetic on a graph's expressions. What is constant folds as it is built.

#include "compiler/scene/replacer.hpp"

#include <algorithm>

namespace sdfc {

class Formula {
public:
  Formula() = default;
  Formula(Graph& owner, ExprId expr) : graph(&owner), id(expr) {}

  /// A constant of the same graph.
  Formula of(double x) const { return {*graph, graph->constant(x)}; }
  Formula of(Vec3 v) const { return {*graph, graph->constant(v)}; }
  Formula of(const Formula& other) const { return other; }

  /// An operation with this as its first operand.
  Formula then(Op op, const auto&... others) const {
    return {*graph, graph->apply(op, {id, of(others).id...})};
  }
  Formula operator[](int component) const { return {*graph, graph->component(id, component)}; }
  Formula swizzled(int x, int y, int z) const { return {*graph, graph->swizzle(id, std::array{x, y, z})}; }
  /// A vec3 with this as its x.
  Formula with(const auto& y, const auto& z) const {
    return {*graph, graph->vector({id, of(y).id, of(z).id}, 3)};
  }

  const Expr* operator->() const { return &(*graph)[id]; }
  bool is(double value) const { return graph->isConstant(id, value); }
  /// Whether it reads nothing but these bits of `reads`.
  bool readsOnly(std::uint32_t bits) const { return !((*this)->reads & ~bits); }

  Graph* graph = nullptr;
  ExprId id{};
};

constexpr std::uint32_t frameInputs = reads::time | reads::input | reads::param;

Formula operator+(const Formula& a, const auto& b) { return a.then(Op::Add, b); }
Formula operator-(const Formula& a, const auto& b) { return a.then(Op::Subtract, b); }
Formula operator*(const Formula& a, const auto& b) { return a.then(Op::Multiply, b); }
Formula operator/(const Formula& a, const auto& b) { return a.then(Op::Divide, b); }
inline Formula operator-(const Formula& a) { return a.then(Op::Negate); }
inline Formula operator-(double a, const Formula& b) { return b.of(a) - b; }
inline Formula operator*(double a, const Formula& b) { return b.of(a) * b; }

inline Formula abs(const Formula& a) { return a.then(Op::Abs); }
inline Formula floor(const Formula& a) { return a.then(Op::Floor); }
inline Formula sqrt(const Formula& a) { return a.then(Op::Sqrt); }
inline Formula sin(const Formula& a) { return a.then(Op::Sin); }
inline Formula cos(const Formula& a) { return a.then(Op::Cos); }
inline Formula length(const Formula& a) { return a.then(Op::Length); }
Formula dot(const Formula& a, const auto& b) { return a.then(Op::Dot, b); }
Formula cross(const Formula& a, const auto& b) { return a.then(Op::Cross, b); }
Formula lesser(const Formula& a, const auto& b) { return a.then(Op::Min, b); }
Formula greater(const Formula& a, const auto& b) { return a.then(Op::Max, b); }
Formula clamped(const Formula& a, const auto& low, const auto& high) { return lesser(greater(a, low), high); }
/// 1 or 0, for each component.
Formula atLeast(const Formula& a, const auto& edge) { return a.of(edge).then(Op::Step, a); }

inline Formula sumOf(const Formula& v) { return dot(v, Vec3(1)); }
inline Formula maxOf(const Formula& v) { return greater(v[0], greater(v[1], v[2])); }
inline Formula minOf(const Formula& v) { return lesser(v[0], lesser(v[1], v[2])); }
/// Zero stays zero.
inline Formula unit(const Formula& v) { return v / (length(v) + 1e-20); }

inline Formula picked(const Formula& index, std::vector<ExprId> items) {
  if (std::ranges::count(items, items[0]) == std::ssize(items)) return {*index.graph, items[0]};
  items.insert(items.begin(), index.id);
  return {*index.graph, index.graph->apply(Op::Pick, std::move(items))};
}

/// A whole number below `outer * inner`, as one below each.
inline std::pair<Formula, Formula> digitsOf(const Formula& index, int outer, int inner) {
  if (outer == 1) return {index.of(0), inner == 1 ? index.of(0) : index};
  if (inner == 1) return {index, index.of(0)};
  const Formula high = floor((index + 0.5) / inner);
  return {high, index - high * inner};
}

/// Puts `value` in place of the variable with this bit of `reads`.
inline Replacer replacing(std::uint32_t bit, const Formula& value) {
  return {*value.graph, bit, [value](ExprId variable) {
            return (*value.graph)[variable].op == Op::State ? variable : value.id;
          }};
}

} // namespace sdfc
