#include "compiler/primitives/formulas.hpp"
#include "tests/primitives/oracle.hpp"
#include "tests/support/catch.hpp"

using namespace oracle;
using sdfc::Blend, sdfc::smoothMin;

TEST_CASE("blends follow the language's formulas") {
  Dice dice;
  for (int i = 0; i < 500; ++i) {
    const double a = dice.between(-1, 1), b = dice.between(-1, 1), k = dice.between(0.01, 1.5);
    const double m = std::min(a, b), h = std::max(k - std::abs(a - b), 0.0) / k;
    const int steps = 1 + i % 5;
    double stairs = m;
    for (int step = 1; step <= steps; ++step)
      stairs = std::min(stairs, std::max(a - k * step / steps, b - k * (steps + 1 - step) / steps));
    const std::pair<Blend, double> expected[]{
        {Blend::Chamfer, m - k * h / 2},
        {Blend::Quadratic, m - k * std::pow(h, 2) / 4},
        {Blend::Cubic, m - k * std::pow(h, 3) / 6},
        {Blend::Quartic, m - k * std::pow(h, 4) / 8},
        {Blend::Exp, m - k * std::log2(1 + std::exp2(-std::abs(a - b) / k))},
        {Blend::Root, (a + b - std::hypot(a - b, k)) / 2},
        {Blend::Fillet, m - k * (1 + h - std::sqrt(1 + h * (2 - h))) / 2},
        {Blend::Stairs, stairs}};
    for (const auto& [blend, value] : expected) {
      CAPTURE(sdfc::blendNames[int(blend)], a, b, k);
      REQUIRE(smoothMin(blend, a, b, k, steps) == Approx(value).margin(1e-12));
      REQUIRE(smoothMin(blend, a, b, 0, steps) == m);
      REQUIRE(smoothMin(blend, a, a, 0, steps) == a);
      REQUIRE(smoothMin(blend, a, b, -k, steps) == m);
      REQUIRE(smoothMin(blend, a, 1e30, k, steps) == Approx(a));
      REQUIRE(smoothMin(blend, sdfc::infinity, sdfc::infinity, k, steps) == sdfc::infinity);
    }
  }
}

TEST_CASE("noise fills its range and keeps to its slope") {
  Dice dice;
  double highest = 0, steepest = 0;
  for (int i = 0; i < 100000; ++i) {
    const Vec3 p = dice.point(500, 3), q = p + glm::normalize(dice.point(1, 3) + 1e-3) * 0.01;
    highest = std::max(highest, std::abs(sdfc::noiseAt(p)));
    steepest = std::max(steepest, std::abs(sdfc::noiseAt(p) - sdfc::noiseAt(q)) / 0.01);
  }
  CHECK((highest > 0.8 && highest <= 1));
  CHECK((steepest > 0.7 * sdfc::noiseSlope() && steepest <= sdfc::noiseSlope()));
}

TEST_CASE("the slope of noise is that of the worst gradients at the worst point") {
  // The derivative of one corner's term is linear in its gradient, whose components are each 1 or -1.
  const auto worst = [](Vec3 p, Vec3 direction) {
    double sum = 0;
    for (int i = 0; i < 8; ++i) {
      const auto term = [corner = Vec3(i & 1, i >> 1 & 1, i >> 2)](Vec3 at) {
        const Vec3 f = 1.0 - glm::abs(at - corner), w = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
        return w.x * w.y * w.z * (at - corner) / 1.5;
      };
      sum += glm::dot(glm::abs(term(p + 1e-5 * direction) - term(p - 1e-5 * direction)), Vec3(1)) / 2e-5;
    }
    return sum;
  };
  CHECK(worst(Vec3(0.5), {1, 0, 0}) == Approx(sdfc::noiseSlope()));
  Dice dice;
  double found = 0;
  for (int i = 0; i < 100000; ++i)
    found = std::max(found, worst(0.5 + dice.point(0.499, 3), glm::normalize(dice.point(1, 3) + 1e-9)));
  CHECK(found <= sdfc::noiseSlope() + 1e-6);
}

TEST_CASE("random numbers are even, and the same in every release") {
  const auto random = [](const std::vector<double>& seeds) { return sdfc::randomOf(seeds); };
  CHECK(random({0}) * (1 << 24) == 130277);
  CHECK(random({1}) * (1 << 24) == 12107949);
  CHECK(random({3, -0.5}) * (1 << 24) == 9758225);
  CHECK(sdfc::noiseAt({0.1, -2.2, 3.3}) == Approx(0.2197592931).margin(1e-9));
  CHECK(random({-0.0}) == random({0}));
  CHECK(random({1, 2}) != random({2, 1}));
  std::array<int, 10> bins{};
  for (int x = 0; x < 100; ++x)
    for (int y = 0; y < 100; ++y) ++bins.at(std::size_t(10 * random({double(x), double(y)})));
  for (const int count : bins) CHECK(std::abs(count - 1000) < 120);
}
