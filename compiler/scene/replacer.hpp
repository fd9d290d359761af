#pragma once

#include "compiler/scene/graph.hpp"

#include <functional>

namespace sdfc {

/// Rebuilds formulas and shapes with something else in place of the variables that have these bits of
/// `reads`.
class Replacer {
public:
  Replacer(Graph& rebuilt, std::uint32_t read, std::function<ExprId(ExprId variable)> replacement)
      : graph(rebuilt), bits(read), replace(std::move(replacement)) {}

  ExprId operator()(ExprId id);
  ShapeId operator()(ShapeId id);

private:
  Graph& graph;
  std::uint32_t bits;
  std::function<ExprId(ExprId)> replace;
  std::unordered_map<ExprId, ExprId> exprs;
  std::unordered_map<ShapeId, ShapeId> shapes;
};

} // namespace sdfc
