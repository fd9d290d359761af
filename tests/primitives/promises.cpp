// What the optimizer relies on, for all arguments: also zero, equal and negative ones.

#include "compiler/primitives/primitive.hpp"
#include "tests/primitives/oracle.hpp"
#include "tests/support/catch.hpp"

using namespace oracle;
using sdfc::Primitive;
using Type = sdfc::PrimitiveParameter::Type;

namespace {

std::vector<Vec4> randomArguments(const Primitive& primitive, Dice& dice, bool negative) {
  const auto length = [&] {
    if (dice.chance(0.3)) return dice.chance(0.5) ? 0.0 : 1.0;
    return dice.between(negative ? -0.5 : 0, 2);
  };
  const auto point = [&] {
    return Vec4(dice.chance(0.3) ? Vec3(0) : dice.point(2, primitive.dimensions), 0);
  };
  std::vector<Vec4> arguments;
  for (const auto& parameter : primitive.parameters) switch (parameter.type) {
    case Type::Number: arguments.emplace_back(dice.between(-2, 2)); break;
    case Type::Length: arguments.emplace_back(length() * (parameter.name == "angle" ? 4 : 1)); break;
    case Type::Positive: arguments.emplace_back(dice.between(0.1, 2)); break;
    case Type::Count: arguments.emplace_back(parameter.least + std::floor(dice.between(0, 6))); break;
    case Type::Size: arguments.push_back({length(), length(), length(), 0}); break;
    case Type::Point: arguments.push_back(point()); break;
    case Type::Direction:
      arguments.push_back(glm::normalize(point() + Vec4(0, dice.between(-1, 1), 0, 0)));
      break;
    case Type::Points: arguments = {point(), point(), point(), point(), point()}; break;
    }
  return arguments;
}

using Promise = std::function<bool(const Primitive&, const std::vector<Vec4>&, Vec3, Dice&)>;

void holdsEverywhere(const Promise& promise, bool negative = true) {
  for (const Primitive& primitive : sdfc::primitives()) {
    Dice dice;
    std::string failure;
    for (int i = 0; i < 20000 && failure.empty(); ++i) {
      const auto arguments = randomArguments(primitive, dice, negative);
      const Vec3 p = dice.point(i % 2 ? 1 : 4, primitive.dimensions);
      if (promise(primitive, arguments, p, dice)) continue;
      const auto text = [](Vec3 x) {
        return Catch::StringMaker<std::vector<double>>::convert({x.x, x.y, x.z});
      };
      failure = primitive.name + " at " + text(p) + " with";
      for (const Vec4& argument : arguments) failure += " " + text(argument);
    }
    CHECK(failure == std::string());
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
        auto scaled = arguments;
        for (std::size_t i = 0; i < scaled.size(); ++i) {
          const auto& parameter = shape.parameters[std::min(i, shape.parameters.size() - 1)];
          const bool pure = parameter.type == Type::Count || parameter.type == Type::Direction ||
                            parameter.name == "angle" || parameter.name == "turns";
          if (!pure) scaled[i] *= scale;
        }
        return std::abs(shape.evaluate(p * scale, scaled) / scale - shape.evaluate(p, arguments)) < 1e-7;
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
