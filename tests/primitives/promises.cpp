// What the optimizer relies on, for all arguments: also zero, equal and negative ones.

#include "tests/primitives/arguments.hpp"
#include "tests/support/catch.hpp"

using namespace oracle;

namespace {

using Promise = std::function<bool(const Primitive&, const std::vector<Vec4>&, Vec3, Dice&)>;

void holdsEverywhere(const Promise& promise, bool negative = true) {
  for (const Primitive& primitive : sdfc::primitives()) {
    Dice dice;
    std::string failure;
    for (int i = 0; i < 20000 && failure.empty(); ++i) {
      const auto arguments = randomArguments(primitive, dice, negative);
      const Vec3 p = dice.point(i % 2 ? 1 : 4, primitive.dimensions);
      if (promise(primitive, arguments, p, dice)) continue;
      failure = primitive.name + " " + textOf(p, arguments);
    }
    INFO(failure);
    CHECK(failure.empty());
  }
}

} // namespace

TEST_CASE("no field is NaN or steeper than its slope") {
  holdsEverywhere([](const Primitive& shape, const auto& arguments, Vec3 p, Dice& dice) {
    const Vec3 q = p + dice.point(dice.chance(0.5) ? 0.02 : 1, shape.dimensions);
    const double change = std::abs(shape.evaluate(p, arguments) - shape.evaluate(q, arguments));
    return change <= shape.slope * glm::distance(p, q) + 2e-5;
  });
}

TEST_CASE("bounds contain each level set, for every argument in its range") {
  holdsEverywhere([](const Primitive& shape, const auto& arguments, Vec3 p, Dice& dice) {
    std::vector<sdfc::ArgumentRange> ranges;
    ranges.reserve(arguments.size());
    const auto slack = [&] {
      return Vec4(dice.chance(0.8) ? 0 : dice.chance(0.8) ? dice.between(0, 1) : sdfc::infinity);
    };
    for (const Vec4& argument : arguments) ranges.push_back({argument - slack(), argument + slack()});
    const sdfc::Box box = shape.bounds(ranges, std::max(shape.evaluate(p, arguments), 0.0)).grown(1e-5);
    return glm::all(glm::lessThanEqual(box.low, p)) && glm::all(glm::lessThanEqual(p, box.high));
  });
}

TEST_CASE("a field that grows outward does") {
  holdsEverywhere([](const Primitive& shape, const auto& arguments, Vec3 p, Dice& dice) {
    const Vec3 farther = glm::abs(p) + glm::abs(dice.point(0.3, shape.dimensions));
    return !shape.growsOutward || shape.evaluate(farther, arguments) >= shape.evaluate(p, arguments) - 2e-5;
  });
}

TEST_CASE("fields scale with their lengths") {
  holdsEverywhere(
      [](const Primitive& shape, const auto& arguments, Vec3 p, Dice& dice) {
        const double scale = dice.chance(0.5) ? 1.0 / 1024 : 1024;
        return std::abs(shape.evaluate(p * scale, scaled(shape, arguments, scale)) / scale -
                        shape.evaluate(p, arguments)) < 1e-7;
      },
      false);
}

TEST_CASE("a plane across an axis is bounded on one side") {
  const Vec4 down(0, -1, 0, 0);
  const auto box = sdfc::primitiveNamed("plane").bounds(
      std::vector<sdfc::ArgumentRange>{{down, down}, {Vec4(1), Vec4(2)}}, 0.5);
  CHECK(box.low == Vec3(-sdfc::infinity, -2.5, -sdfc::infinity));
  CHECK(box.high == Vec3(sdfc::infinity));
}
