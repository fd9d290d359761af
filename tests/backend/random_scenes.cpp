// What the analyses and the passes promise, on scenes that nobody chose.

#include "compiler/analysis/symmetry.hpp"
#include "compiler/library/builtin.hpp"
#include "compiler/scene/rotation.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/probing.hpp"
#include "tests/support/random_scene.hpp"

#include <set>

using namespace sdfc;

namespace {

constexpr unsigned sceneCount = 2200, firstFormulaScene = 2000;

std::string sceneFor(unsigned seed, SceneMaker& maker) {
  return seed < firstFormulaScene ? maker.scene() : maker.formulaScene();
}

/// Gives a fault's description, or nothing.
using Promise = std::function<std::string(const std::string& source, const Instant&, oracle::Dice&)>;

void holdsForRandomScenes(const Promise& promise) {
  int faults = 0;
  for (unsigned seed = 0; seed < sceneCount && faults < 5; ++seed) {
    SceneMaker maker(seed);
    const std::string source = sceneFor(seed, maker);
    oracle::Dice& dice = maker.dice;
    Instant instant{dice.between(0, seed % 4 ? 7 : 300), {dice.between(0, 1), dice.between(0, 1)}};
    instant.params[0] = Vec4(dice.between(-1, 2), 0, 0, 0);
    CAPTURE(seed, source, instant.time, instant.mouse.x, instant.params[0].x);
    const std::string fault = promise(source, instant, dice);
    faults += !fault.empty();
    INFO(fault);
    CHECK(fault.empty());
  }
}

/// The length of the step that a bound allows where the field is `d`.
double allowedStep(const StepBound& bound, double d, Vec3 p, double time) {
  const double capped = std::min(std::abs(d), bound.cap);
  const double slope = bound.slope + bound.perSecond * time + bound.perDistance * glm::length(p);
  double step = 2 * capped / (slope + std::sqrt(slope * slope + 4 * bound.perDistance * capped));
  if (bound.inner) step = std::max(step, std::min(capped, bound.inner->cap) / bound.inner->slope);
  if (bound.outer)
    step = std::max(step, std::min(capped / bound.outer->value, bound.outer->steepParts.distanceTo(p)));
  return std::max(step, bound.box.distanceTo(p));
}

} // namespace

TEST_CASE("the random scenes use every builtin that makes or changes a shape, and all the maths") {
  std::set<std::string> words;
  for (unsigned seed = 0; seed < sceneCount; ++seed) {
    std::string word;
    SceneMaker maker(seed);
    for (const char c : sceneFor(seed, maker))
      if (std::isalnum(c) || c == '_')
        word += c;
      else
        words.insert(std::exchange(word, ""));
  }
  const std::set<std::string> notAboutFields{
      "mesh",     "camera", "sun",      "lamp", "background", "fog",    "volume", "studio",
      "daylight", "post",   "quality",  "len",  "concat",     "fold",   "assert", "print",
      "glsl",     "str",    "waveform", "key",  "resolution", "channel"};
  for (const Builtin& builtin : builtins()) {
    CAPTURE(builtin.name);
    CHECK(words.contains(builtin.name) != notAboutFields.contains(builtin.name));
  }
}

TEST_CASE("bounds contain the shape and its level sets, now and for all time") {
  holdsForRandomScenes([](const std::string& source, const Instant& instant,
                          oracle::Dice& dice) -> std::string {
    const Scene scene = plainSceneOf(source);
    FieldEvaluator field(scene, instant);
    Bounds always(scene, {}), now(scene, Horizon::at(instant)), close(scene, {}, Bounds::Fit::Close);
    for (const Vec3 p : samplePoints(field, scene.root, dice, 16)) {
      const double d = field.field(p), level = std::max(d, 0.0) + 1e-7;
      if (std::isnan(d)) return "NaN at " + textOf(p);
      if (level == infinity) continue;
      for (const auto& [bounds, name] :
           {std::pair{&always, "always"}, {&now, "now"}, {&close, "fitted closely"}})
        if (!(bounds->of(scene.root, level).distanceTo(p) < 1e-6))
          return fmt::format("{} is {} but outside the bounds {}", textOf(p), d, name);
      for (int axis = 0; axis < 3; ++axis)
        if (std::hypot(p[(axis + 1) % 3], p[(axis + 2) % 3]) > close.radius(scene.root, axis, level) + 1e-6)
          return fmt::format("{} is {} but outside the radius about axis {}", textOf(p), d, axis);
      if (glm::length(p) > close.radius(scene.root, noAxis, level) + 1e-6)
        return fmt::format("{} is {} but outside the ball", textOf(p), d);
    }
    return "";
  });
}

TEST_CASE("the passes keep the field and the paint") {
  holdsForRandomScenes(
      [](const std::string& source, const Instant& instant, oracle::Dice& dice) -> std::string {
        Scene plain = sceneOf(source), optimized = plainSceneOf(source);
        openCuts(plain);
        optimize(optimized);
        FieldEvaluator before(plain, instant), after(optimized, instant);
        for (const Vec3 p : samplePoints(before, plain.root, dice, 8)) {
          if (before.field(p) != Approx(after.field(p)).margin(1e-7))
            return fmt::format("at {}, {} became {}", textOf(p), before.field(p), after.field(p));
          const Vec3 normal(0.36, 0.48, 0.8);
          if (!(materialGap(before.material(p, normal), after.material(p, normal)) < 1e-6))
            return "the paint changed at " + textOf(p);
        }
        return "";
      });
}

TEST_CASE("the interval evaluator holds every value of the field in a turned box") {
  int decided = 0;
  holdsForRandomScenes(
      [&](const std::string& source, const Instant& instant, oracle::Dice& dice) -> std::string {
        const Scene scene = plainSceneOf(source);
        FieldEvaluator field(scene, instant);
        Bounds always(scene, {}), now(scene, Horizon::at(instant));
        for (const Vec3 centre : samplePoints(field, scene.root, dice, 4)) {
          const Vec3 half = glm::abs(dice.point(0.3, 3)) * dice.between(0, 1);
          const OrientedBox region{
              Box::around(half),
              matrixOf(turnAbout(glm::normalize(dice.point(1, 3) + 1e-9), dice.between(0, 3))),
              {centre, centre}};
          const Interval ever = always.field(scene.root, region), present = now.field(scene.root, region);
          decided += !present.contains(0);
          for (int i = 0; i < 4; ++i) {
            const Vec3 p = centre + region.linear * (half * dice.point(1, 3));
            // An ellipsoid's formula is right to 1%.
            const double d = field.field(p),
                         margin = 1e-7 + (source.find("ellips") == std::string::npos ? 0 : 0.02);
            for (const Interval values : {ever, present})
              if (d < values.low - margin || d > values.high + margin)
                return fmt::format("{} is {}, outside {} to {}", textOf(p), d, values.low, values.high);
          }
        }
        return "";
      });
  CHECK(decided > 2 * static_cast<int>(sceneCount));
}

TEST_CASE("what is proved of a mirror plane holds") {
  int symmetric = 0, leaning = 0;
  holdsForRandomScenes([&](const std::string& source, const Instant& instant,
                           oracle::Dice& dice) -> std::string {
    const Scene scene = plainSceneOf(source);
    FieldEvaluator field(scene, instant);
    Bounds bounds(scene, {});
    for (int axis = 0; axis < 3; ++axis) {
      const HalfSpace side{unitAxis(axis), dice.chance(0.5) ? 0 : dice.between(-0.5, 1.5)};
      const bool mirrors = isSymmetric(bounds, scene.root, side), leans = leansInto(bounds, scene.root, side);
      symmetric += mirrors;
      leaning += leans;
      for (int i = 0; i < 8 && (mirrors || leans); ++i) {
        Vec3 inner = dice.point(1.5, 3), outer = inner;
        inner[axis] = side.offset - std::abs(outer[axis]);
        outer[axis] = side.offset + std::abs(outer[axis]);
        const double rise = field.field(outer) - field.field(inner),
                     margin = source.find("ellips") == std::string::npos ? 1e-7 : 0.02;
        if (rise < -margin || (mirrors && rise > margin))
          return fmt::format("it rises by {} from {} to {}", rise, textOf(inner), textOf(outer));
      }
    }
    return "";
  });
  CHECK(symmetric > 200);
  CHECK(leaning > 200);
}

TEST_CASE("no step that the plan allows crosses the surface") {
  int slowed = 0, unproven = 0;
  holdsForRandomScenes(
      [&](const std::string& source, const Instant& instant, oracle::Dice& dice) -> std::string {
        const Planned planned = plannedOf(source, {.optimize = dice.chance(0.7), .target = Target::Map});
        slowed += planned.slowed();
        unproven += !planned.proven();
        std::vector<std::pair<ShapeId, StepBound>> promises;
        for (const PlanNode& node : planned.plan.nodes)
          if (node.stepBound && node.stepBound->proven) promises.emplace_back(node.id, *node.stepBound);
        if (!planned.slowed()) promises.emplace_back(planned.scene.root, StepBound{.box = Box::everything()});

        FieldEvaluator field(planned.scene, instant);
        for (const auto& [shape, bound] : promises)
          for (const Vec3 p : samplePoints(field, shape, dice, 10)) {
            const double d = field.field(shape, p), step = allowedStep(bound, d, p, instant.time);
            if (overstates(field, shape, p, step, dice, 1e-5))
              return fmt::format("a step of {} from {}, where the field is {}", step, textOf(p), d);
          }
        return "";
      });
  CHECK(slowed > 300);
  CHECK(unproven < slowed / 10);
}
