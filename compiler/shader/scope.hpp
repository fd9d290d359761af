#pragma once

#include "compiler/glsl/body.hpp"
#include "compiler/scene/authorship.hpp"

namespace sdfc {

/// The field where there is no surface, and a zero that keeps drivers from unrolling a loop.
inline Term nothing() { return variable("float", "NOTHING"); }
inline Term zero() { return variable("int", "ZERO"); }

/// Where a shape or a formula is written, and what its variables are there.
struct Scope {
  Body* body = nullptr;
  Term point, normal, row;
  /// Points at the eye, and is as long as a pixel is wide.
  Term eye;
  std::map<int, Term> cells;
  /// What a row's pose, or the start of a function, has worked out already.
  std::map<ExprId, Term> pose;
  /// The material of what is unpainted. With one, a shape's value is a `Surface`, and else a `float`.
  std::optional<std::vector<Term>> base;
  /// What `base` is where no paint has set it.
  std::span<const Term> plain;
  /// Those of the user's function that is being written.
  std::vector<Term> parameters;
  /// The shape that is being written, and the nearest name around it, which starts those that we make up.
  const Origin* origin = nullptr;
  std::string_view owner;
  /// Whether the function gives a material, so that no march follows.
  bool paints = false;
  /// The functions that are open around it.
  int calls = 0;

  /// A repeat whose copies are all alike has no level, and nothing reads its cell.
  void enterCell(int level, const Term& cell) {
    if (level >= 0) cells[level] = cell;
  }
  /// Makes the point cheap to write twice.
  const Term& namePoint() { return point = body->named("q", point); }
  Term holdValue(const Term& value) const { return body->hold(base ? "s" : "d", value); }
  /// Moves a long value into a variable.
  Term shortened(const Term& value) const {
    return value->length > longestInline * (base ? 2 : 1) ? holdValue(value) : value;
  }
  Term distanceOf(const Term& value) const { return base ? value.member("float", "d") : value; }
  /// The value of something unpainted at that distance.
  Term surface(const Term& distance) const;
  /// The value of something that is too far to show, whose material does not matter.
  Term unseen(const Term& distance) const {
    return base ? call("Surface", "unpainted", {distance}) : distance;
  }
  /// `base`, for a function that takes it.
  Term baseArgument() const;
  Scope unpainted() const {
    Scope bare = *this;
    bare.base.reset();
    return bare;
  }

  /// Longer text goes into a variable, which also keeps nesting within what browsers allow.
  static constexpr std::size_t longestInline = 80;
};

} // namespace sdfc
