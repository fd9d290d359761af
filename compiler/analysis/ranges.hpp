#pragma once
// The values that expressions can take.

#include "compiler/analysis/interval.hpp"
#include "compiler/scene/instant.hpp"
#include "compiler/scene/scene.hpp"

namespace sdfc {

/// What an analysis must hold for.
struct Horizon {
  Interval time{0, infinity};
  /// Fixes the mouse and the params, which otherwise cover their ranges.
  std::optional<Instant> settings;

  static Horizon at(const Instant& instant) { return {Interval::at(instant.time), instant}; }
};

class Bounds;
struct Slope;

class ExprRanges {
public:
  using Memo = std::unordered_map<ExprId, Range>;

  ExprRanges(const Scene& analysed, Horizon covered) : scene(analysed), horizon(std::move(covered)) {}

  /// For an expression that does not read the point.
  Range of(ExprId id);
  Range of(ExprId id, const Box& points);
  /// `memo` serves later calls with the same points.
  Range of(ExprId id, const Box& points, Memo& memo);

  /// Narrows an expression that reads neither the point nor a cell. It must come before any question.
  void assume(ExprId id, const Range& range) { scopes[0].memo[id] = range; }

  /// For a shape whose field a formula reads: the most that it changes over a unit of distance.
  Slope slopeOf(ShapeId shape);

  /// Gives a repeat's cell its range for as long as it lives. Other shapes leave everything as it is.
  class CellScope {
  public:
    CellScope(ExprRanges& owner, const Shape& repeat);
    ~CellScope();
    CellScope(const CellScope&) = delete;
    CellScope& operator=(const CellScope&) = delete;

  private:
    ExprRanges& ranges;
    int outer;
  };

  /// Equal for two calls if the cells among `read` have the same ranges. A key for memos.
  int context(std::uint32_t read) const { return read & reads::anyCell ? scope : 0; }

private:
  struct Scope {
    int outer = 0, level = -1;
    Box cells;
    Memo memo;
  };

  Range compute(const Expr& expr, const Box& points, Memo& memo);
  Range ofParam(int index) const;
  Bounds& shapeBounds();

  const Scene& scene;
  Horizon horizon;
  std::deque<Scope> scopes{1};
  std::map<std::pair<int, const Shape*>, int> scopeOf;
  int scope = 0;
  std::shared_ptr<Bounds> bounds;
};

} // namespace sdfc
