// The public queries, against distances that are found in another way.

#include "compiler/sdfc.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_scene.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <numeric>

using namespace sdfc;

namespace {

Solid::Point plain(Vec3 p) { return {p.x, p.y, p.z}; }
Vec3 vectorOf(const Solid::Point& p) { return glm::make_vec3(p.data()); }

Solid loaded(const std::string& source) {
  Solid solid = load({"scene.sdf", source});
  CAPTURE(source);
  REQUIRE(solid.ok);
  return solid;
}

/// Where the field changes its sign between two points, by bisection.
std::optional<Vec3> crossing(Solid& solid, Vec3 a, Vec3 b, const Moment& moment) {
  const bool isInside = solid.field(plain(a), moment) < 0;
  if (isInside == (solid.field(plain(b), moment) < 0)) return std::nullopt;
  for (int i = 0; i < 24; ++i)
    ((solid.field(plain((a + b) / 2.0), moment) < 0) == isInside ? a : b) = (a + b) / 2.0;
  return a;
}

/// Points of the surface, on the lines of a grid.
std::vector<Vec3> samplesOf(Solid& solid, const Moment& moment) {
  constexpr int cells = 28;
  constexpr double reach = 2.5, side = 2 * reach / cells;
  std::vector<Vec3> samples;
  for (int i = 0; i < cells * cells * cells; ++i) {
    const Vec3 corner =
        Vec3(glm::ivec3(i, i / cells, i / cells / cells) % cells) * side - reach + Vec3(0.011, 0.023, 0.037);
    for (const Vec3 way : {Vec3(side, 0, 0), Vec3(0, side, 0), Vec3(0, 0, side)})
      if (const std::optional<Vec3> p = crossing(solid, corner, corner + way, moment)) samples.push_back(*p);
  }
  return samples;
}

/// By how much the answer is farther than a known point of the surface, as a share of the distance.
double excessOf(Solid& solid, const std::vector<Vec3>& samples, Vec3 p, const Moment& moment) {
  const std::optional<SurfacePoint> found = solid.closest(plain(p), moment);
  if (!found) return samples.empty() ? 0 : infinity;
  CAPTURE(p.x, p.y, p.z);
  CHECK(std::abs(solid.field(found->point, moment)) < 1e-4);
  CHECK(glm::distance(vectorOf(found->point) + found->distance * vectorOf(found->normal), p) < 1e-3);
  if (std::abs(found->distance) > 1e-5) CHECK((found->distance < 0) == (solid.field(plain(p), moment) < 0));
  double nearest = infinity;
  for (const Vec3 sample : samples) nearest = std::min(nearest, glm::distance(sample, p));
  return std::max(std::abs(found->distance) - nearest, 0.0) / std::max(nearest, 0.01);
}

} // namespace

TEST_CASE("the distance to an unevenly scaled ball is that to an ellipsoid") {
  const Vec3 radii(2, 0.25, 0.7);
  Solid solid = loaded("sphere(1).scale([2, 0.25, 0.7])");
  oracle::Dice dice;
  for (int i = 0; i < 500; ++i) {
    // Along its normal, a convex surface's point is the nearest for ever outside, and inside short of a
    // mirror plane.
    const Vec3 onBall = glm::normalize(dice.point(1, 3) + Vec3(0.01)), point = onBall * radii,
               normal = glm::normalize(onBall / radii);
    const double distance =
        i % 2 ? std::pow(10, dice.between(-3, 2)) : -dice.between(0, 0.9) * point.y / normal.y;
    const SurfacePoint found = solid.closest(plain(point + distance * normal)).value();
    CAPTURE(i, distance);
    CHECK(std::abs(found.distance - distance) < 1e-4 * std::abs(distance) + 1e-6);
    CHECK(glm::distance(vectorOf(found.normal), normal) < 0.02);
  }
}

TEST_CASE("distances have their closed forms at edges, in creases and at centres") {
  const auto distanceTo = [](const char* source, Vec3 p) {
    return loaded(source).closest(plain(p)).value().distance;
  };
  const auto near = [](double value) { return Approx(value).margin(2e-5); };
  const char* lens = "sphere(1).translate(x=0.6) & sphere(1).translate(x=-0.6)";
  CHECK(distanceTo(lens, {0, 3, 4}) == near(5 - 0.8));
  CHECK(distanceTo("sphere(1).translate(x=0.6) | sphere(1).translate(x=-0.6)", {0, 0.1, 0}) == near(-0.7));
  CHECK(distanceTo("box(1) - cylinder(0.5, 2)", {0.1, 3, 0}) == near(std::hypot(0.4, 2)));
  CHECK(distanceTo("box(1).scale([1, 2, 3])", {2, 4, 5}) == near(3));
  CHECK(distanceTo("sphere(2)", {0, 0, 0}) == near(-2));
  CHECK(distanceTo("torus(2, 0.5)", {0, 0, 0}) == near(1.5));
  CHECK(distanceTo("sphere(0.2).scale([1, 2, 1]).repeat([1, 0, 1])", {100, 3, -50}) == near(2.6));
  CHECK(distanceTo("circle(1).scale([3, 1])", {5, 0, 7}) == near(2));
}

TEST_CASE("there is no surface where shapes touch") {
  const auto near = [](double value) { return Approx(value).margin(2e-5); };
  const std::string halves = "(box(1).translate(x=-1) | box(1).translate(x=1))";
  for (const std::string& bar :
       {halves, halves + ".rotate_x(90deg)", std::string("box(1).translate(x=1).mirror([1, 0, 0])"),
        std::string("[box(0.5, 1, 0.5).translate(i % 4 - 1.5, 0, floor(i / 4) - 0.5) for i in range(8)]")}) {
    CAPTURE(bar);
    Solid solid = loaded(bar);
    for (const double x : {0.0, 0.1, -0.7}) {
      CAPTURE(x);
      CHECK(solid.closest({x, 0.2, 0}).value().distance == near(-0.8));
      CHECK(solid.closest({x, 1, 0}).value().distance == near(0));
      CHECK(solid.closest({x, 3, 0}).value().distance == near(2));
      CHECK(solid.raycast({x, 0, 0}, {1, 0, 0}).value().distance == near(2 - x));
      CHECK(solid.raycast({x, 0.2, 0}, {0, 1, 0}).value().distance == near(0.8));
      CHECK(solid.raycast({x, 3, 0}, {0, -1, 0}).value().distance == near(2));
      CHECK(solid.raycast({x, 1, 0}, {0, -1, 0}).value().distance == near(0));
    }
  }
  // The compiler cannot prove this cut flush, so its field is 0 across the opening.
  Solid cup = loaded("box(1) - field(p => max(length(p.xz) - 0.5, abs(p.y - 0.5) - 0.5), slope=1)");
  REQUIRE(cup.field({0, 1, 0}) == 0);
  CHECK(cup.closest({0, 2, 0}).value().distance == near(std::hypot(0.5, 1)));
  CHECK(cup.closest({0, 1, 0}).value().distance == near(0.5));
  CHECK(cup.raycast({0, 2, 0}, {0, -1, 0}).value().distance == near(2));
}

TEST_CASE("no point of a random scene's surface is nearer than the closest") {
  const char* wanted = std::getenv("SDFC_SEEDS");
  std::vector<unsigned> seeds(wanted ? std::stoul(wanted) : 40);
  std::iota(seeds.begin(), seeds.end(), 0);
  // These are endless rows of thin parts, which a coarse search misses.
  seeds.insert(seeds.end(), {100, 185});
  for (const unsigned seed : seeds) {
    SceneMaker maker(seed);
    const std::string source = maker.scene();
    const Moment moment{.time = maker.dice.between(0, 7)};
    Solid solid = loaded(source);
    const std::vector<Vec3> samples = samplesOf(solid, moment);
    for (int i = 0; i < 25; ++i) {
      const Vec3 p = maker.dice.point(2, 3);
      CAPTURE(seed, source);
      CHECK(excessOf(solid, samples, p, moment) < 1e-3);
    }
  }
}

TEST_CASE("of two bulges of a blend that are nearly as near, the nearer is found") {
  Solid solid =
      loaded("smin([(if i % 2 == 0 then box(0.25) else sphere(0.3)).rotate(i, 2 * i, 0)"
             ".translate(2 * [random(i, 1), random(i, 2), random(i, 3)] - 1) for i in range(20)], k=0.2)");
  const std::vector<Vec3> samples = samplesOf(solid, {});
  oracle::Dice dice;
  for (int i = 0; i < 2000; ++i) CHECK(excessOf(solid, samples, dice.point(2, 3), {}) < 2e-3);
}

TEST_CASE("a ray stops at the first crossing of a random scene") {
  for (unsigned seed = 0; seed < 150; ++seed) {
    SceneMaker maker(seed);
    const std::string source = maker.scene();
    const Moment moment{.time = maker.dice.between(0, 7)};
    Solid solid = loaded(source);
    for (int i = 0; i < 6; ++i) {
      const Vec3 origin = maker.dice.point(2, 3) + Vec3(0.013, 0.007, 0.003),
                 way = maker.dice.point(0.5, 3) - origin;
      std::optional<Vec3> first;
      for (int step = 0; step < 600 && !first; ++step)
        first = crossing(solid, origin + step / 300.0 * way, origin + (step + 1) / 300.0 * way, moment);
      const std::optional<SurfacePoint> hit = solid.raycast(plain(origin), plain(way), moment);
      CAPTURE(seed, source, i);
      if (first)
        CHECK(hit.value_or(SurfacePoint{.distance = infinity}).distance <
              glm::distance(origin, *first) + 1e-4);
      if (hit) CHECK(std::abs(solid.field(hit->point, moment)) < 1e-4 * (1 + hit->distance));
    }
  }
}

TEST_CASE("queries follow time and params, and a fault leaves empty space") {
  Solid solid = loaded("param r = 1 in [0.5, 2]\nsphere(r).translate(x=time)");
  const Moment later{.time = 10, .params = {{"r", {5}}}};
  CHECK(solid.field({10, 3, 0}, later) == Approx(1));
  CHECK(solid.bounds(later)[1][0] == Approx(12));
  CHECK(solid.raycast({0, 0, 0}, {7, 0, 0}, later).value().distance == Approx(8));
  CHECK(solid.raycast({0, 0, 0}, {7, 0, 0}).value().normal[0] == Approx(1));
  CHECK_FALSE(solid.raycast({0, 5, 0}, {1, 0, 0}));
  CHECK_FALSE(loaded("plane()").raycast({0, 1e-3, 0}, {1, 0, 0}));

  Solid broken = load({"scene.sdf", "spere(1)"});
  CHECK_FALSE(broken.ok);
  CHECK(broken.diagnostics.at(0).message == "unknown name `spere`");
  CHECK_FALSE(broken.closest({0, 0, 0}));
}
