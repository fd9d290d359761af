#pragma once

#include "compiler/plan/guards.hpp"
#include "compiler/shader/shapes.hpp"

namespace sdfc {

/// A combination while its form folds the operands in.
class Fold {
public:
  Fold(ShapeWriter& shapes, const PlanNode& combination, Scope where);

  void addAll();
  /// The node's children from `first` to just before `end`.
  void addOperands(std::size_t first, std::size_t end);
  /// All of them, each within its tests.
  void addGuarded(const std::vector<Guard>& guards);
  /// All of them, with a loop over the node's `paintRows`.
  void addPaintRows();
  /// Declares the total, which must come before any block that adds to it.
  void start();
  void add(const Term& value);
  /// For operands that were left out, whose fields are all above `least`.
  void addBound(const Term& least);
  /// How far past its box an operand can be and still change the total.
  Term reach() const;
  Term total();

  ShapeWriter& writer;
  const PlanNode& node;
  Scope scope;

private:
  Term joined(const Term& a, const Term& b) const;
  void addGuards(const std::vector<Guard>& guards);
  void addBounded(const BoundingVolume& boundingVolume, const std::vector<Guard>& guards);

  /// A blend's.
  std::vector<Term> args;
  Term sum;
  /// The least that a blend's skipped operands can be. It joins last, since it must not be blended.
  Term skipped;
};

} // namespace sdfc
