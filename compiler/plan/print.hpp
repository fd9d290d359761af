#pragma once
// The text of `--dump plan`.

#include "compiler/plan/plan.hpp"

#include <set>

namespace sdfc {

std::string printPlan(const Scene& scene, const Plan& plan);

std::string boxText(const Box& box);

class PlanPrinter {
public:
  explicit PlanPrinter(const Scene& source) : scene(source) {}

  void line(const std::string& content);
  /// A line, with what `print` adds indented below it.
  void under(const std::string& heading, const std::function<void()>& print);
  void node(const PlanNode& node);
  void table(const Table& rows);
  void operands(const PlanNode& parent);
  /// With a table before the `rowsAt`th.
  void operands(const PlanNode& parent, const Table& rows, std::size_t rowsAt);

  std::string text;

private:
  const Scene& scene;
  std::set<const PlanNode*> printed;
  std::size_t depth = 0;
};

} // namespace sdfc
