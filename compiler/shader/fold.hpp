#pragma once

#include "compiler/plan/accelerator.hpp"
#include "compiler/shader/shapes.hpp"

namespace sdfc {

/// A combination while its form folds the operands in.
class Fold {
public:
  /// `operands` folds in every operand that can matter.
  static Term write(ShapeWriter& writer, const PlanNode& node, Scope scope,
                    const std::function<void(Fold&)>& operands);

  void addAll();
  /// The node's children from `first` to just before `end`.
  void addOperands(std::size_t first, std::size_t end);
  /// Declares the total, which must come before any block that adds to it.
  void start();
  void add(const Term& value);
  /// For operands that were left out, whose fields are all above `least`.
  void addBound(const Term& least);
  /// How far past its box an operand can be and still change the total.
  Term reach() const;
  /// The least that an operand must be to leave the total as it is.
  Term threshold() const;
  bool isStarted() const { return static_cast<bool>(sum); }
  Term distance() const { return scope.distanceOf(sum); }

  ShapeWriter& writer;
  const PlanNode& node;
  Scope scope;

private:
  Fold(ShapeWriter& shapes, const PlanNode& combination, Scope where);
  Term joined(const Term& a, const Term& b) const;
  /// With a loop over the node's `paintRows`.
  void addPaintRows();

  /// A blend's.
  std::vector<Term> args;
  Term sum;
};

/// What a form made of one group.
class GroupLayout : public Acceleration {
public:
  virtual void fold(Fold& fold) const = 0;
  Term write(ShapeWriter& writer, const PlanNode& node, Scope scope) const final {
    return Fold::write(writer, node, std::move(scope), [&](Fold& own) { fold(own); });
  }
};

} // namespace sdfc
