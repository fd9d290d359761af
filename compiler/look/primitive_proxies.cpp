#include "compiler/look/primitive_proxies.hpp"

#include "compiler/scene/rotation.hpp"

#include <numbers>

namespace sdfc {
namespace {

constexpr double pi = std::numbers::pi;
/// The segments of a circle, and how much larger it is drawn so that they keep to it on average.
constexpr int circleSegments = 12;
constexpr double chordGain = 1.015;
constexpr double mostSegments = 256;

/// A primitive's arguments.
struct Given {
  Graph& graph;
  Bounds& bounds;
  const Shape& shape;

  /// Vectors become vec3s.
  Formula operator[](int arg) const {
    const Formula value(graph, shape.args[arg]);
    return value->width == 2 ? value[0].with(value[1], 0) : value;
  }
  Formula size(int arg) const { return greater((*this)[arg], 0); }
  Formula zero() const { return {graph, graph.constant(0.0)}; }
  /// Enough segments for `each` times an argument, whatever it is.
  int segments(int arg, double each) const {
    return static_cast<int>(
        std::clamp(std::ceil(each * bounds.ranges.of(shape.args[arg])[0].high), 1.0, mostSegments));
  }
};

Proxy ball(const Formula& radius, int dimensions = 3) {
  Proxy proxy(ProxySolid::Ellipsoid, radius * Vec3(1, 1, dimensions - 2));
  proxy.isRound = true;
  return proxy;
}

Proxy placed(Proxy proxy, const Formula& centre, const Formula& weight) {
  proxy.centre = centre;
  proxy.weight = weight;
  return proxy;
}

std::array<Formula, 3> axesAlong(const Formula& way, int dimensions) {
  const Formula x = unit(way + Vec3(1e-12, 0, 0));
  if (dimensions == 2) return {x, cross(x, unitAxis(2)), x.of(unitAxis(2))};
  const Formula y = unit(cross(x, abs(x[1]).then(Op::Less, 0.93).then(Op::Choose, unitAxis(1), unitAxis(0))));
  return {x, y, cross(x, y)};
}

/// With `overhang` beyond each end.
Proxy rod(const Formula& a, const Formula& b, const Formula& radius, const Formula& overhang,
          int dimensions) {
  Proxy proxy(ProxySolid::Cylinder, (0.5 * length(b - a) + overhang).with(radius, radius * (dimensions - 2)));
  proxy.centre = 0.5 * (a + b);
  proxy.axes = axesAlong(b - a, dimensions);
  return proxy;
}

/// Through the points `corner(0)` to `corner(count)`.
Proxy tube(int count, const PointMap& corner, const Formula& radius, int dimensions) {
  const Formula i = count == 1 ? radius.of(0) : memberOf(*radius.graph);
  Proxy proxy = rod(corner(i), corner(i + 1), radius, radius.of(0), dimensions);
  proxy.count = count;
  proxy.lowFaces = proxy.highFaces = radius.of(Vec3(0, 1, 1));
  return proxy;
}

/// For a count that is only an upper bound, and so must not decide how it is split.
Proxy unsplit(Proxy proxy) {
  proxy.isSplit = true;
  return proxy;
}

/// Counter-clockwise from +Y.
Formula around(const Formula& radius, const Formula& angle) {
  return (-sin(angle)).with(cos(angle), 0) * radius;
}

/// Centred on +Y.
PointMap arcOf(const Formula& radius, const Formula& angle) {
  return [=](const Formula& i) {
    return around(radius * chordGain, clamped(angle, 0, 2 * pi) * (i / circleSegments - 0.5));
  };
}

/// Its corners lie between the axes, so that `elongate` stretches a segment and opens no gap.
PointMap circleOf(const Formula& radius) {
  return [=](const Formula& i) { return around(radius * chordGain, (i + 0.5) * (2 * pi / circleSegments)); };
}

Proxy levelTube(const PointMap& upright, const Formula& radius) {
  return tube(
      circleSegments, [&](const Formula& i) { return upright(i).swizzled(0, 2, 1); }, radius, 3);
}

Proxy column(const Formula& radius, const Formula& halfHeight) {
  Proxy proxy(ProxySolid::Cylinder, halfHeight.with(radius, radius));
  std::rotate(proxy.axes.begin(), proxy.axes.begin() + 1, proxy.axes.end());
  return proxy;
}

Proxy roundedBox(const Formula& size, const Formula& rounding) {
  Proxy proxy(ProxySolid::Box, size);
  if (rounding.is(0)) return proxy;
  const Formula radius = lesser(rounding, minOf(size)), core = size - radius;
  proxy.weight =
      (dot(core, core.swizzled(1, 2, 0)) + (pi / 2) * radius * (sumOf(core) + radius)) / sumOf(proxy.faces());
  return proxy;
}

/// A cylinder that shows as much from the end and from the side.
Proxy cone(const Formula& base, const Formula& top, const Formula& halfHeight) {
  const Formula radius = greater(base, top) + 1e-9, slant = length((base - top).with(2 * halfHeight, 0));
  const Formula lower = halfHeight * (base + top) / (2 * radius);
  return placed(column(radius, lower), halfHeight * (top - base) / (2 * radius) * unitAxis(1),
                ((base + top) * slant + base * base + top * top) / (2 * radius * (2 * lower + radius)));
}

std::vector<Proxy> boxFrame(const Given& a) {
  const Formula bar = lesser(a.size(0), 0.5 * a.size(1));
  const auto [high, low] = digitsOf(memberOf(a.graph), 2, 2);
  const Formula side = a.zero().with(2 * high - 1, 2 * low - 1);
  std::vector<Proxy> bars;
  for (int axis = 0; axis < 3; ++axis) {
    Proxy& four = bars.emplace_back(ProxySolid::Box, bar + (a.size(0) - bar) * unitAxis(axis));
    four.count = 4;
    four.centre = (a.size(0) - bar) * side.swizzled((3 - axis) % 3, (4 - axis) % 3, (5 - axis) % 3);
  }
  return bars;
}

Proxy helix(const Given& a) {
  constexpr double perTurn = 8;
  const Formula turns = a.size(3), stride = greater(turns / mostSegments, 1 / perTurn);
  const auto corner = [&](const Formula& i) {
    const Formula turn = lesser(i * stride, turns) - 0.5 * turns;
    return (a.size(0) * cos(2 * pi * turn)).with(a.size(2) * turn, -a.size(0) * sin(2 * pi * turn));
  };
  return unsplit(tube(a.segments(3, perTurn), corner, a.size(1), 3));
}

/// The part under the point, which gives nearly all of the light there.
Proxy plane(const Given& a) {
  const Formula p = pointOf(a.graph), height = dot(p, a[0]) - a[1];
  Proxy proxy(ProxySolid::Box, abs(height) * Vec3(0, 12, 12));
  proxy.centre = p - a[0] * height;
  proxy.axes = axesAlong(a[0], 3);
  return proxy;
}

Formula polygonCorner(const Given& a, const Formula& i) {
  std::vector<ExprId> corners;
  for (std::size_t at = 0; at <= a.shape.args.size(); ++at)
    corners.push_back(a[static_cast<int>(at % a.shape.args.size())].id);
  return picked(i, std::move(corners));
}

/// Negative if its corners run clockwise.
Formula polygonArea(const Given& a) {
  const auto count = static_cast<int>(a.shape.args.size());
  Formula area = a.zero();
  for (int i = 0; i < count; ++i) area = area + 0.5 * cross(a[i], a[(i + 1) % count])[2];
  return area;
}

Proxy filledPolygon(const Given& a) {
  Formula low = a[0], high = a[0];
  for (int i = 1; i < std::ssize(a.shape.args); ++i) low = lesser(low, a[i]), high = greater(high, a[i]);
  const Proxy box(ProxySolid::Box, 0.5 * (high - low));
  return placed(box, 0.5 * (low + high), abs(polygonArea(a)) / (4 * box.faces()[2]));
}

Proxy polygonOutline(const Given& a) {
  Proxy edges = tube(
      static_cast<int>(a.shape.args.size()), [&](const Formula& i) { return polygonCorner(a, i); }, a.zero(),
      2);
  edges.axes[1] = edges.axes[1] * (2 * atLeast(polygonArea(a), 0) - 1);
  return edges;
}

/// With `each` corners for each of the first argument, which take the two radii in turn.
Proxy starOutline(const Given& a, int each, const Formula& outer, const Formula& inner) {
  const Formula corners = lesser(greater(floor(a[0]), 2) * each, mostSegments);
  const auto corner = [&](const Formula& i) {
    const Formula number = lesser(i, corners);
    return around(outer + (inner - outer) * (number - 2 * floor(0.5 * number + 0.25)),
                  2 * pi * number / corners);
  };
  return unsplit(tube(a.segments(0, each), corner, a.zero(), 2));
}

/// Of the disc with the area of a regular polygon.
Formula evenRadius(const Formula& sides, const Formula& radius) {
  const Formula angle = sides.of(2 * pi) / greater(floor(sides), 3);
  return radius * sqrt(sin(angle) / angle);
}

Proxy filledPie(const Given& a) {
  const Formula half = 0.5 * clamped(a[1], 1e-6, 2 * pi);
  Proxy disc = ball(a.size(0) * sqrt(half / pi), 2);
  disc.centre = a.size(0) * sin(half) / half * Vec3(0, 2.0 / 3, 0);
  return disc;
}

using Maker = std::vector<Proxy> (*)(const Given&);
using Runs = std::vector<Proxy>;

const std::map<std::string_view, Maker> filledMakers{
    {"sphere", [](const Given& a) { return Runs{ball(a.size(0))}; }},
    {"ellipsoid",
     [](const Given& a) {
       return Runs{{ProxySolid::Ellipsoid, abs(a[0])}};
     }},
    {"box", [](const Given& a) { return Runs{roundedBox(a.size(0), a.size(1))}; }},
    {"box_frame", boxFrame},
    {"plane", [](const Given& a) { return Runs{plane(a)}; }},
    {"gyroid",
     [](const Given& a) {
       return Runs{placed({ProxySolid::Box, a[0] * Vec3(0.25)}, pointOf(a.graph), a.zero() + 1)};
     }},
    {"torus", [](const Given& a) { return Runs{levelTube(circleOf(a.size(0)), a.size(1))}; }},
    {"capped_torus", [](const Given& a) { return Runs{levelTube(arcOf(a.size(0), a[2]), a.size(1))}; }},
    {"link",
     [](const Given& a) {
       const auto corner = [&](const Formula& i) {
         const Formula place = circleOf(a.size(0))(i);
         return place + place[1].then(Op::Sign) * a.size(2) * unitAxis(1);
       };
       return Runs{tube(circleSegments, corner, a.size(1), 3)};
     }},
    {"helix", [](const Given& a) { return Runs{helix(a)}; }},
    {"bezier",
     [](const Given& a) {
       constexpr int count = 8;
       const auto corner = [&](const Formula& i) {
         const Formula t = i / count;
         return a[0].then(Op::Mix, a[1], t).then(Op::Mix, a[1].then(Op::Mix, a[2], t), t);
       };
       return Runs{tube(count, corner, a.size(3), 3)};
     }},
    // Flat ends that stand out by half the radius have the area of round ones.
    {"capsule",
     [](const Given& a) {
       const Formula radius = a[2].id == a[3].id ? a.size(2) : 0.5 * (a.size(2) + a.size(3));
       return Runs{rod(a[0], a[1], radius, 0.5 * radius, 3)};
     }},
    {"cylinder", [](const Given& a) { return Runs{column(a.size(0), a.size(1))}; }},
    {"prism", [](const Given& a) { return Runs{column(evenRadius(a[0], a.size(1)), a.size(2))}; }},
    {"cone", [](const Given& a) { return Runs{cone(a.size(0), a.size(2), a.size(1))}; }},
    {"pyramid", [](const Given& a) { return Runs{cone(1.15 * a.size(0), a.zero(), a.size(1))}; }},
    // Balls of the same area.
    {"tetrahedron", [](const Given& a) { return Runs{ball(0.606 * a.size(0))}; }},
    {"octahedron", [](const Given& a) { return Runs{ball(0.742 * a.size(0))}; }},
    {"dodecahedron", [](const Given& a) { return Runs{ball(0.915 * a.size(0))}; }},
    {"icosahedron", [](const Given& a) { return Runs{ball(0.873 * a.size(0))}; }},

    {"circle", [](const Given& a) { return Runs{ball(a.size(0), 2)}; }},
    {"ellipse",
     [](const Given& a) {
       return Runs{{ProxySolid::Ellipsoid, abs(a[0])}};
     }},
    {"rect",
     [](const Given& a) {
       return Runs{{ProxySolid::Box, a.size(0)}};
     }},
    {"polygon", [](const Given& a) { return Runs{filledPolygon(a)}; }},
    {"segment", [](const Given& a) { return Runs{rod(a[0], a[1], a.size(2), 0.5 * a.size(2), 2)}; }},
    {"ngon", [](const Given& a) { return Runs{ball(evenRadius(a[0], a.size(1)), 2)}; }},
    {"star",
     [](const Given& a) { return Runs{ball(evenRadius(2 * floor(a[0]), sqrt(a.size(1) * a.size(2))), 2)}; }},
    {"arc",
     [](const Given& a) { return Runs{tube(circleSegments, arcOf(a.size(0), a[1]), 0.5 * a.size(2), 2)}; }},
    {"pie", [](const Given& a) { return Runs{filledPie(a)}; }}};

/// A stroke's two sides count as one edge of twice the length.
Runs bothSides(const Given& a) {
  Runs strokes = filledMakers.at(a.shape.name())(a);
  strokes[0].size = strokes[0].size * unitAxis(0);
  strokes[0].weight = a.zero() + 2;
  return strokes;
}

const std::map<std::string_view, Maker> outlineMakers{
    {"circle", [](const Given& a) { return Runs{tube(circleSegments, circleOf(a.size(0)), a.zero(), 2)}; }},
    {"ellipse", [](const Given& a) { return Runs{tube(circleSegments, circleOf(abs(a[0])), a.zero(), 2)}; }},
    {"rect",
     [](const Given& a) {
       const auto corner = [&](const Formula& i) {
         return around(std::sqrt(2) * a.size(0), (i + 0.5) * (pi / 2));
       };
       return Runs{tube(4, corner, a.zero(), 2)};
     }},
    {"polygon", [](const Given& a) { return Runs{polygonOutline(a)}; }},
    {"segment", bothSides},
    {"arc", bothSides},
    {"ngon", [](const Given& a) { return Runs{starOutline(a, 1, a.size(1), a.size(1))}; }},
    {"star", [](const Given& a) { return Runs{starOutline(a, 2, a.size(1), a.size(2))}; }},
    {"pie", [](const Given& a) {
       const PointMap rim = arcOf(a.size(0), a[1]);
       return Runs{tube(circleSegments, rim, a.zero(), 2),
                   rod(a.zero().of(Vec3(0)), rim(a.zero()), a.zero(), a.zero(), 2),
                   rod(rim(a.zero() + circleSegments), a.zero().of(Vec3(0)), a.zero(), a.zero(), 2)};
     }}};

/// Lettering or a drawing never changes, so each tile of its box is measured by the midpoint rule.
Runs tiles(const Given& a, const Box& box, bool isOutline) {
  constexpr int samples = 16;
  const Vec2 sides = 2.0 * Vec2(box.half()) + 1e-12;
  const glm::ivec2 counts(glm::clamp(glm::round(2.0 * sides / std::min(sides.x, sides.y)), 2.0, 16.0));
  const Vec2 tile = sides / Vec2(counts);
  const double skin = std::max(tile.x, tile.y) / samples;
  std::vector<ExprId> centres, weights;
  for (int y = 0; y < counts.y; ++y)
    for (int x = 0; x < counts.x; ++x) {
      const Vec2 corner = Vec2(box.low) + tile * Vec2(x, y);
      double share = 0;
      for (int i = 0; i < samples * samples; ++i) {
        const Vec2 p = corner + tile * (Vec2(i % samples, i / samples) + 0.5) / Vec2(samples);
        const double d = a.shape.primitive->evaluate({p, 0}, {}) / skin;
        share += (isOutline ? std::max(1 - std::abs(d), 0.0) : d < 0 ? 1 : 0) / (samples * samples);
      }
      centres.push_back(a.graph.constant(Vec3(corner + tile / 2.0, 0)));
      weights.push_back(a.graph.constant(isOutline ? share * tile.y / skin : share));
    }
  const Formula i = memberOf(a.graph);
  Proxy run(isOutline ? ProxySolid::Cylinder : ProxySolid::Box,
            i.of(Vec3(tile.x, isOutline ? 0 : tile.y, 0) / 2.0));
  run.count = counts.x * counts.y;
  return {unsplit(placed(run, picked(i, centres), picked(i, weights)))};
}

/// From far off, a field and its slope tell where its solid ends.
Proxy ofField(const Given& a, ShapeId id, const Box& proved) {
  const Formula zero = a.zero();
  Formula centre = zero.of(Vec3(0)), size = centre, far = zero + 1000;
  for (int round = 0; round < 2; ++round) {
    const auto end = [&](int axis, double side) {
      if (axis >= a.shape.dimensions) return zero;
      const auto at = [&](const Formula& t) {
        return Formula(a.graph, a.graph.field(id, (centre + t * (side * unitAxis(axis))).id));
      };
      const Formula reach = far - at(far) * far / greater(at(2 * far) - at(far), 1e-20);
      const Formula found = centre[axis] + side * greater(reach, -far);
      return clamped(found, std::max(proved.low[axis], -1e6), std::min(proved.high[axis], 1e6));
    };
    const Formula low = end(0, -1).with(end(1, -1), end(2, -1)), high = end(0, 1).with(end(1, 1), end(2, 1));
    centre = 0.5 * (low + high), size = 0.5 * abs(high - low);
    far = 20 * maxOf(size) + 0.1;
  }
  return placed({ProxySolid::Ellipsoid, size}, centre, zero + 1);
}

} // namespace

ProxyBody proxiesOfLeaf(Graph& graph, Bounds& bounds, ShapeId id, bool isOutline) {
  const Shape& shape = graph[id];
  const Given given{graph, bounds, shape};
  const Box box = bounds.of(id);
  if (box.empty()) return {};
  if (!shape.primitive) return {{ofField(given, id, box)}};
  const auto& makers = isOutline ? outlineMakers : filledMakers;
  if (const auto maker = makers.find(shape.name());
      maker != makers.end() && shape.primitive->definitions.empty()) {
    const bool isEndless = shape.name() == "plane" || shape.name() == "gyroid";
    return {maker->second(given), 1, isEndless ? ProxyBody::Extent::FillsSpace : ProxyBody::Extent::Finite};
  }
  if (shape.dimensions == 2) return {tiles(given, box, isOutline)};
  const Formula one = given.zero() + 1;
  return {{placed({ProxySolid::Ellipsoid, one.of(box.half())}, one.of(box.centre()), one)}};
}

} // namespace sdfc
