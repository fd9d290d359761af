#pragma once
// Ellipsoids, cylinders and boxes that stand in for a shape. They are formulas of this frame's values, so a
// scene that moves gets the proxies that it would get if it stood still there.

#include "compiler/look/area_lights.hpp"
#include "compiler/look/formula.hpp"

namespace sdfc {

using PointMap = std::function<Formula(const Formula&)>;

/// A run of `count` solids, numbered by `memberOf`. In 2D the third axis is z, and the size along it 0.
struct Proxy {
  Proxy(ProxySolid kind, const Formula& halfSizes);

  int count = 1;
  ProxySolid solid;
  Formula centre, size;
  std::array<Formula, 3> axes;
  /// The surface that it stands for, over its own.
  Formula weight;
  /// For each axis, 1 if that face is part of the surface, and 0 if a neighbour hides it.
  Formula lowFaces, highFaces;
  Formula radiance, lean;
  bool isPainted = false, isSplit = false;
  /// Turning it changes nothing.
  bool isRound = false;

  void replace(Replacer& replacer);
  /// The offset of a place that is given along its axes.
  Formula along(const Formula& local) const;
  /// How far it reaches from its centre in a direction.
  Formula reach(const Formula& direction) const;
  /// A quarter of the area of its box's face across each axis.
  Formula faces() const;
  /// The share of its own surface that is not hidden.
  Formula exposure() const;

  void turn(const PointMap& rotation);
  /// By a linear map that gives these of its axes. A shear is left out.
  void stretch(const std::array<Formula, 3>& images);
  void deform(const PointMap& map);
  /// Into about 16 members, for what varies along it. An ellipsoid stays whole.
  void split();

  /// The mean of a function of the point and the normal over its surface; and for a colour, how much brighter
  /// the high end of each axis is than the low one.
  struct Average {
    Formula mean, rise;
  };
  using SurfaceFunction = std::function<Formula(const Formula& point, const Formula& normal)>;
  /// Unless `isFine`, it is read only at the middle of each face.
  Average average(const SurfaceFunction& function, bool isFine) const;
};

/// The proxies of one body, and how many copies of it `copyOf` numbers.
struct ProxyBody {
  /// An endless one reads the point, and gives what lies about it.
  enum class Extent : std::uint8_t { Finite, Repeats, FillsSpace };

  std::vector<Proxy> runs;
  int copies = 1;
  Extent extent = Extent::Finite;

  int members() const;
  void replace(std::uint32_t bit, const Formula& value);
  void renumber(int level, const Formula& number) { replace(reads::cell(level), number.with(0, 0)); }
  void weigh(const Formula& factor);
};

inline Formula pointOf(Graph& graph) { return {graph, graph.variable(Op::Point, 3)}; }
inline Formula copyOf(Graph& graph) { return Formula(graph, graph.variable(Op::Cell, 3, copyLevel))[0]; }
inline Formula memberOf(Graph& graph) { return Formula(graph, graph.variable(Op::Cell, 3, memberLevel))[0]; }

} // namespace sdfc
