#include "compiler/primitives/primitive.hpp"
#include "tests/primitives/oracle.hpp"
#include "tests/support/catch.hpp"

#include <set>

using namespace oracle;

namespace {

struct Case {
  std::string name;
  std::vector<Vec4> arguments;
  Distance truth;
  /// Parts overlap, so that inside only the sign is promised.
  bool exactInside = true;
};

Vec4 n(double x) { return {x, 0, 0, 0}; }
Vec4 v(Vec3 p) { return {p, 0}; }
Vec2 polar(double radius, double fromUp) { return radius * Vec2(std::sin(fromUp), std::cos(fromUp)); }
Distance rectangle(double x, double y) { return outline({{x, y}, {-x, y}, {-x, -y}, {x, -y}}); }

Distance toArc(double radius, double angle) {
  return toCurve([=](double t) { return Vec3(polar(radius, (t - 0.5) * angle), 0); });
}

Distance toRing(double radius, double angle) {
  return [arc = toArc(radius, angle)](Vec3 p) { return arc({p.x, p.z, p.y}); };
}

std::vector<Vec2> starPoints(int count, double even, double odd) {
  std::vector<Vec2> points(count);
  for (int i = 0; i < count; ++i) points[i] = polar(i % 2 ? odd : even, tau * i / count);
  return points;
}

/// Each seed with every choice of signs and, if asked, every cyclic order of the axes.
std::vector<Vec3> mirrored(const std::vector<Vec3>& seeds, bool cycle) {
  std::vector<Vec3> all;
  for (Vec3 seed : seeds)
    for (int turn = 0; turn < (cycle ? 3 : 1); ++turn, seed = {seed.y, seed.z, seed.x})
      for (int signs = 0; signs < 8; ++signs) {
        const Vec3 p = seed * Vec3(signs & 1 ? -1 : 1, signs & 2 ? -1 : 1, signs & 4 ? -1 : 1);
        if (std::find(all.begin(), all.end(), p) == all.end()) all.push_back(p);
      }
  return all;
}

Distance cuboid(Vec3 size) { return hullOf(mirrored({size}, false)); }

Case frame(Vec3 size, double thickness) {
  std::vector<Distance> bars;
  for (int axis = 0; axis < 3; ++axis) {
    Vec3 half(thickness / 2);
    half[axis] = size[axis];
    for (const Vec3 at : mirrored({size - half}, false))
      bars.emplace_back([=, bar = cuboid(half)](Vec3 p) { return bar(p - at); });
  }
  return {"box_frame", {v(size), n(thickness)}, nearest(bars), false};
}

Case cone(double radius, double h, double top) {
  return {
      "cone", {n(radius), n(h), n(top)}, turned(outline({{radius, -h}, {top, h}, {-top, h}, {-radius, -h}}))};
}

Case capsule(Vec3 a, Vec3 b, double from, double to) {
  return {"capsule", {v(a), v(b), n(from), n(to)}, [=](Vec3 p) {
            return least(
                [&](double t) { return glm::distance(p, glm::mix(a, b, t)) - std::lerp(from, to, t); }, 4);
          }};
}

Case ellipsoid(Vec3 size) {
  const Distance octant = toPatch(
      [=](double s, double t) {
        const Vec2 around = polar(1, s * pi / 2), up = polar(1, t * pi / 2);
        return size * Vec3(around * up.x, up.y);
      },
      8);
  return {"ellipsoid",
          {v(size)},
          withSign([=](Vec3 p) { return octant(glm::abs(p)); },
                   [=](Vec3 p) { return glm::length(p / size) < 1; })};
}

Case ellipse(Vec2 size) {
  return {"ellipse",
          {Vec4(size, 0, 0)},
          withSign(toCurve([=](double t) { return Vec3(size * polar(1, t * 7), 0); }, 3000),
                   [=](Vec3 p) { return glm::length(Vec2(p) / size) < 1; })};
}

Case helix(double radius, double pitch, double turns) {
  const Curve wire = [=](double t) {
    const double turn = (t - 0.5) * turns;
    return Vec3(radius * std::cos(tau * turn), pitch * turn, -radius * std::sin(tau * turn));
  };
  return {"helix", {n(radius), n(0.1), n(pitch), n(turns)}, grown(toCurve(wire), 0.1)};
}

Case bezier(Vec3 a, Vec3 b, Vec3 c) {
  const Curve spine = [=](double t) { return glm::mix(glm::mix(a, b, t), glm::mix(b, c, t), t); };
  return {"bezier", {v(a), v(b), v(c), n(0.1)}, grown(toCurve(spine), 0.1)};
}

Case pie(double angle) {
  const Distance rim =
      nearest({toArc(1, angle), toLine({}, {polar(1, angle / 2), 0}), toLine({}, {polar(1, -angle / 2), 0})});
  return {"pie", {n(1), n(angle)}, withSign(rim, [=](Vec3 p) {
            return glm::length(p) < 1 && std::abs(std::atan2(p.x, p.y)) < angle / 2;
          })};
}

Case prism(int sides, double radius, double h) {
  std::vector<Vec3> corners;
  for (const Vec2 p : starPoints(sides, radius, radius))
    corners.insert(corners.end(), {{p.x, h, p.y}, {p.x, -h, p.y}});
  return {"prism", {n(sides), n(radius), n(h)}, hullOf(corners)};
}

Case pyramid(double w, double h) {
  return {"pyramid", {n(w), n(h)}, hullOf({{0, h, 0}, {w, -h, w}, {-w, -h, w}, {w, -h, -w}, {-w, -h, -w}})};
}

std::vector<Case> cases() {
  const double phi = std::numbers::phi;
  std::vector<Vec3> tetrahedron{{0, 1, 0}};
  for (const Vec2 p : starPoints(3, std::sqrt(8) / 3, std::sqrt(8) / 3))
    tetrahedron.emplace_back(p.x, -1.0 / 3, p.y);
  const Distance link = nearest({toLine({0.5, -0.4, 0}, {0.5, 0.4, 0}),
                                 toLine({-0.5, -0.4, 0}, {-0.5, 0.4, 0}), [arc = toArc(0.5, pi)](Vec3 p) {
                                   return arc({p.x, std::abs(p.y) - 0.4, p.z});
                                 }});
  return {
      {"sphere", {n(0.8)}, grown(toLine({}, {}), 0.8)},
      {"box", {v({1, 0.5, 0.7}), n(0)}, cuboid({1, 0.5, 0.7})},
      {"box", {v({1, 0.5, 0.7}), n(0.2)}, grown(cuboid({0.8, 0.3, 0.5}), 0.2)},
      {"box", {v({1, 0.5, 0.5}), n(3)}, grown(toLine({-0.5, 0, 0}, {0.5, 0, 0}), 0.5)},
      frame({1, 0.6, 0.8}, 0.3),
      {"plane", {v({0.6, 0.8, 0}), n(0.5)}, outline({{80.3, -59.6}, {-79.7, 60.4}, {-60, -80}})},
      {"torus", {n(1), n(0.3)}, grown(toRing(1, 7), 0.3)},
      {"capped_torus", {n(1), n(0.3), n(4)}, grown(toRing(1, 4), 0.3)},
      {"link", {n(0.5), n(0.2), n(0.4)}, grown(link, 0.2)},
      {"cylinder", {n(0.6), n(0.9), n(0)}, turned(rectangle(0.6, 0.9))},
      {"cylinder", {n(0.6), n(0.9), n(0.2)}, grown(turned(rectangle(0.4, 0.7)), 0.2)},
      cone(1, 0.7, 0),
      cone(0.3, 0.5, 1.2),
      cone(1.4, 0.1, 0.2),
      capsule({-1, 0, 0.2}, {1, 0.5, 0}, 0.4, 0.4),
      capsule({-1, 0, 0.2}, {0.5, 0.5, 0}, 0.9, 0.1),
      capsule({0, 0, 0}, {0, 0.2, 0}, 0.1, 0.9),
      capsule({0, 1, 0}, {0, 1, 0}, 0.5, 0.5),
      ellipsoid({1, 1, 1}),
      ellipsoid({1.4, 0.5, 0.9}),
      ellipsoid({1.5, 0.02, 0.7}),
      ellipsoid({0.1, 1.5, 0.1}),
      prism(3, 1, 0.5),
      prism(6, 1.2, 0.9),
      pyramid(1, 0.7),
      pyramid(1.4, 0.15),
      {"tetrahedron", {n(1)}, hullOf(tetrahedron)},
      {"octahedron", {n(1.3)}, hullOf(mirrored({{1.3, 0, 0}}, true))},
      {"dodecahedron", {n(std::sqrt(3))}, hullOf(mirrored({{1, 1, 1}, {0, 1 / phi, phi}}, true))},
      {"icosahedron", {n(std::hypot(1, phi))}, hullOf(mirrored({{1, 0, phi}}, true))},
      helix(0.7, 0.4, 4.3),
      helix(0.2, 2, 1.5),
      helix(1, 0.5, 0.4),
      helix(1, 0, 0.7),
      helix(0.5, 3, 0.9),
      bezier({-1, 0, 0}, {0, 2, 0.5}, {1, 0, 0}),
      bezier({-1, 0, 0}, {0, 0, 0}, {1, 0, 0}),
      bezier({-1, 0, 0}, {3, 0, 0}, {0, 0, 0}),
      bezier({-1, 0, 0}, {0, 0.001, 0}, {1, 0, 0}),
      bezier({0, 1, 0}, {0, 1, 0}, {1, 0, 0}),
      bezier({-0.1, -1, 0}, {0, 3, 0}, {0.1, -1, 0}),
      {"circle", {n(0.8)}, grown(toLine({}, {}), 0.8)},
      {"rect", {v({1, 0.6, 0}), n(0.2)}, grown(rectangle(0.8, 0.4), 0.2)},
      {"polygon",
       {v({-1, -1, 0}), v({1, -1, 0}), v({0, 0, 0}), v({1, 1, 0}), v({-1, 0, 0})},
       outline({{-1, -1}, {1, -1}, {0, 0}, {1, 1}, {-1, 0}})},
      ellipse({1.4, 0.6}),
      ellipse({0.05, 1.4}),
      {"segment", {v({-1, 0, 0}), v({1, 1, 0}), n(0.3)}, grown(toLine({-1, 0, 0}, {1, 1, 0}), 0.3)},
      {"ngon", {n(5), n(1)}, outline(starPoints(5, 1, 1))},
      {"star", {n(5), n(1.3), n(0.5)}, outline(starPoints(10, 1.3, 0.5))},
      {"star", {n(2), n(0.4), n(1.3)}, outline(starPoints(4, 0.4, 1.3))},
      {"arc", {n(1), n(4), n(0.4)}, grown(toArc(1, 4), 0.2)},
      {"arc", {n(1), n(0), n(0.4)}, grown(toArc(1, 0), 0.2)},
      pie(0),
      pie(1),
      pie(5),
  };
}

} // namespace

TEST_CASE("each primitive's field is the distance to its surface") {
  std::set<std::string> covered{"gyroid"};
  Dice dice;
  for (const Case& shape : cases()) {
    const sdfc::Primitive& primitive = sdfc::primitiveNamed(shape.name);
    covered.insert(shape.name);
    const double share = shape.name.starts_with("ellips") ? 0.002 : 0;
    for (int i = 0; i < 400; ++i) {
      const Vec3 p = dice.point(i % 3 ? 1.2 : 4, shape.name == "plane" ? 2 : primitive.dimensions);
      const double field = primitive.evaluate(p, shape.arguments), truth = shape.truth(p);
      CAPTURE(shape.name, shape.arguments[0].x, p.x, p.y, p.z, field, truth);
      if (truth < 0 && !shape.exactInside)
        REQUIRE(field < 0);
      else
        REQUIRE(std::abs(field - truth) <= 1e-5 + share * std::abs(truth));
    }
  }
  CHECK(covered.size() == sdfc::primitives().size());
}

TEST_CASE("a gyroid repeats with its period and is as thick as asked where it is steepest") {
  const auto gyroid = [](Vec3 p) {
    return sdfc::primitiveNamed("gyroid").evaluate(p, std::vector{n(2), n(0.02)});
  };
  CHECK(gyroid(Vec3(0)) == Approx(-0.01));
  CHECK(gyroid(0.01 * glm::normalize(Vec3(1))) == Approx(0).margin(1e-5));
  CHECK(gyroid({0.3, 0.2, 0.9}) == Approx(gyroid({2.3, -1.8, 4.9})));
  CHECK(gyroid({0.5, 0, 0}) > 0.1);
}
