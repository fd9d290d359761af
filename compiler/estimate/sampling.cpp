#include "compiler/estimate/sampling.hpp"

#include "compiler/scene/rotation.hpp"

namespace sdfc {

std::vector<Instant> variedInstants(const Scene& scene, std::uint32_t read) {
  std::vector<Instant> instants(1);
  if (read & reads::time)
    for (const double time : {0.7, 2.3, 5.9, 13.0}) instants.push_back({time});
  if (!(read & (reads::mouse | reads::param))) return instants;
  for (const double end : {0.0, 1.0}) {
    Instant& instant = instants.emplace_back(Instant{.mouse = Vec2(end)});
    for (int i = 0; i < std::ssize(scene.params); ++i) {
      const SceneParam& param = scene.params[i];
      if (param.type == SceneParam::Type::Boolean)
        instant.params[i] = Vec4(end, 0, 0, 0);
      else if (param.range)
        instant.params[i] = end == 0 ? param.range->low : param.range->high;
    }
  }
  return instants;
}

std::vector<Instant> manyInstants(const Scene& scene, std::uint32_t read) {
  constexpr int atRandom = 6;
  constexpr double latest = 300;
  std::vector<Instant> instants = variedInstants(scene, read);
  Dice dice;
  for (int made = 0; made < atRandom && read & (reads::time | reads::mouse | reads::param); ++made) {
    Instant& instant = instants.emplace_back(Instant{latest * std::pow(dice(), 2), Vec2(dice.vector())});
    for (int i = 0; i < std::ssize(scene.params); ++i) {
      const SceneParam& param = scene.params[i];
      if (param.type == SceneParam::Type::Boolean)
        instant.params[i] = Vec4(std::round(dice()), 0, 0, 0);
      else if (param.range)
        instant.params[i] = glm::mix(param.range->low, param.range->high, Vec4(dice.vector(), 0.5));
    }
  }
  return instants;
}

double Dice::operator()() {
  const std::array seed{static_cast<double>(++drawn)};
  return randomOf(seed);
}

Vec3 gradientOf(FieldEvaluator& cpu, ShapeId id, Vec3 p, double d, double step) {
  Vec3 rise(0);
  for (int i = 0; i < cpu.graph[id].dimensions; ++i)
    rise[i] = (cpu.field(id, p + step * unitAxis(i)) - d) / step;
  return rise;
}

double CpuWork::of(ShapeId id) {
  const Shape& shape = bounds.graph[id];
  if (shape.isForeign) return infinity;
  if (shape.children.empty()) return 1;
  if (const auto found = known.find(id); found != known.end()) return found->second;
  // A grid visits the copies around the point, and a ring all of its own.
  const double copies = shape.is(ops::repeat)         ? 9
                        : shape.is(ops::repeatRadial) ? bounds.ranges.of(shape.args[0])[0].high
                                                      : 1;
  const ExprRanges::CellScope cells(bounds.ranges, shape);
  double work = 0;
  for (const ShapeId child : shape.children) work += std::max(copies, 1.0) * of(child);
  return known[id] = work;
}

} // namespace sdfc
