#pragma once
// Boxes around the places where a field is low.
//
// A box around the solid alone says nothing about an inexact field outside it, so every question names a
// level: outside `of(shape, level)` the field is above `level`. Blends and offsets ask their operands at
// higher levels.

#include "compiler/analysis/ranges.hpp"

namespace sdfc {

class Bounds {
public:
  Bounds(const Scene& scene, Horizon horizon) : graph(scene.graph), ranges(scene, std::move(horizon)) {}

  Box of(ShapeId id, double level = 0);

  /// While the shape's field is within `level` of zero, it depends on an operand only where the operand's
  /// field is within this of zero. Long and endless blends have no exact cut-off; theirs leaves less than can
  /// be seen.
  double operandLevel(ShapeId id, double level);

  /// Where the points of `inner`, in an operand's space, lie in the shape's; and the other way.
  Box outward(const Shape& shape, const Box& inner);
  Box inward(const Shape& shape, const Box& outer);

  /// The most that a blend falls below its least operand.
  double blendDepth(const Shape& blend);
  /// How far apart two operands are when a blend stops mixing them.
  double blendWidth(const Shape& blend);

  const Graph& graph;
  ExprRanges ranges;

private:
  struct Key {
    ShapeId id;
    double level;
    int context;
    bool operator==(const Key&) const = default;
  };
  struct KeyHash {
    std::size_t operator()(const Key& key) const {
      return std::hash<double>{}(key.level) * 31 + static_cast<std::size_t>(key.id) + key.context * 7919U;
    }
  };

  Box compute(const Shape& shape, double level);
  Box ofOperands(const Shape& shape, double level);
  Box ofScale(const Shape& shape, double level);
  Box ofFormula(ExprId formula, double level);
  Box copyOffsets(const Shape& repeat);
  Interval number(const Shape& shape, int arg) { return ranges.of(shape.args[arg])[0]; }

  std::unordered_map<Key, Box, KeyHash> known;
};

} // namespace sdfc
