#include "compiler/look/sky_spots.hpp"

#include "compiler/analysis/rounding.hpp"
#include "compiler/cpu/exprs.hpp"
#include "compiler/look/formula.hpp"

#include <numbers>
#include <set>

namespace sdfc {
namespace {

/// The angles from a spot's middle to its rim, in radians.
constexpr double narrowest = 0.001, widest = 0.7;
constexpr double goldenTurn = 2 * std::numbers::pi * (std::numbers::phi - 1);

Vec3 aside(Vec3 axis, double angle, double turn) {
  const Vec3 x = glm::normalize(glm::cross(axis, std::abs(axis.y) < 0.9 ? Vec3(0, 1, 0) : Vec3(1, 0, 0)));
  return std::cos(angle) * axis +
         std::sin(angle) * (std::cos(turn) * x + std::sin(turn) * glm::cross(axis, x));
}

/// The vectors that the formula compares the ray with. A sun is most often drawn about one of them, and may
/// be too small for a search to find, or may move.
std::vector<ExprId> anchorsIn(const Graph& graph, ExprId background) {
  std::vector<ExprId> anchors;
  std::set<ExprId> seen;
  for (std::vector pending{background}; !pending.empty();) {
    const Expr& expr = graph[pending.back()];
    const bool isNew = seen.insert(pending.back()).second && expr.reads & reads::point;
    pending.pop_back();
    if (!isNew) continue;
    for (const ExprId arg : expr.args) {
      const bool compares = expr.op == Op::Dot || expr.op == Op::Subtract;
      if (compares && graph[arg].width == 3 && !(graph[arg].reads & ~frameInputs)) anchors.push_back(arg);
      pending.push_back(arg);
    }
  }
  return anchors;
}

class SpotFinder {
public:
  SpotFinder(Scene& scene, ExprId sky) : graph(scene.graph), value(scene, {}), background(sky) {
    constexpr int count = 8192;
    for (int i = 0; i < count; ++i) {
      const Vec3 way = aside({0, 1, 0}, std::acos(1 - (2 * i + 1.0) / count), goldenTurn * i);
      seeds.push_back({way, at(way)});
    }
    std::ranges::stable_sort(seeds, std::greater(), &Seed::brightness);
    for (const Seed& seed : seeds) usual += std::min(seed.brightness, seeds[count / 10].brightness) / count;
    for (const ExprId anchor : anchorsIn(graph, background))
      if (const Vec3 way(value(anchor)); glm::length(way) > 0)
        seeds.insert(seeds.begin(), {glm::normalize(way), at(glm::normalize(way)), anchor});
  }

  std::vector<SkySpot> find() {
    constexpr std::size_t mostSeeds = 12, mostSpots = 8;
    std::vector<std::pair<Vec3, double>> taken;
    for (const Seed& seed : seeds) {
      const auto covers = [&](const auto& cap) {
        return glm::dot(cap.first, seed.way) > std::cos(cap.second);
      };
      if (taken.size() == mostSeeds || seed.brightness <= 4 * usual || std::ranges::any_of(taken, covers))
        continue;
      const Vec3 axis = seed.anchor ? seed.way : middleOf(seed);
      taken.emplace_back(axis, addSpots(axis, seed.anchor.value_or(graph.constant(roundedFor(axis, 0.01)))));
    }
    std::ranges::stable_sort(spots, std::greater(), &SkySpot::brightness);
    double total = usual;
    for (const SkySpot& spot : spots) total += spot.brightness;
    std::erase_if(spots, [&](const SkySpot& spot) { return spot.brightness < 0.01 * total; });
    spots.resize(std::min(spots.size(), mostSpots));
    return spots;
  }

private:
  struct Seed {
    Vec3 way;
    double brightness = 0;
    std::optional<ExprId> anchor;
  };

  double at(Vec3 way) {
    const double mean = glm::dot(Vec3(value.at(background, way)), Vec3(1)) / 3;
    return std::isfinite(mean) ? std::max(mean, 0.0) : 0;
  }

  /// The angle from the axis at which the mean round it falls below `level`.
  double rimOf(Vec3 axis, double level, double angle = narrowest) {
    constexpr int count = 16;
    for (; angle < widest; angle *= 1.15) {
      double mean = 0;
      for (int i = 0; i < count; ++i)
        mean += at(aside(axis, angle, 2 * std::numbers::pi * i / count)) / count;
      if (mean < level) break;
    }
    return angle;
  }

  /// By mean shift.
  Vec3 middleOf(const Seed& seed) {
    constexpr int count = 128;
    Vec3 axis = seed.way;
    for (int round = 0; round < 5; ++round) {
      const double reach = 1.3 * rimOf(axis, at(axis) / 4);
      Vec3 sum = 1e-9 * axis;
      for (int i = 0; i < count; ++i) {
        const Vec3 way = aside(axis, reach * std::sqrt((i + 0.5) / count), goldenTurn * i);
        sum += at(way) * way;
      }
      axis = glm::normalize(sum);
    }
    return axis;
  }

  /// One within another, each a quarter as bright as the last. Gives the angle that they cover.
  double addSpots(Vec3 axis, ExprId direction) {
    const double peak = at(axis);
    double angle = narrowest, last = 0;
    for (double level = peak; level > std::max(4 * usual, 1e-5 * peak); level /= 4) {
      angle = rimOf(axis, level / 4, angle);
      if (angle >= widest) break;
      const double sine = std::sin(1.05 * angle), light = 0.5 * level * sine * sine;
      if (angle < 1.4 * last) {
        spots.back().softness = roundedUp(2 * sine);
        spots.back().brightness = significant(spots.back().brightness + light, 2);
      } else {
        spots.push_back({direction, significant(light, 2), roundedUp(2 * sine)});
        last = angle;
      }
    }
    return 1.05 * angle;
  }

  Graph& graph;
  ExprEvaluator value;
  ExprId background;
  std::vector<Seed> seeds;
  /// The mean brightness, were there no spots.
  double usual = 0;
  std::vector<SkySpot> spots;
};

} // namespace

std::vector<SkySpot> spotsOf(Scene& scene, ExprId background) {
  const Expr& formula = scene.graph[background];
  if (formula.isForeign || !(formula.reads & reads::point)) return {};
  return SpotFinder(scene, background).find();
}

} // namespace sdfc
