#include "compiler/estimate/list_lengths.hpp"

#include "compiler/cpu/field.hpp"

namespace sdfc {

std::vector<double> sampledListLengths(const Scene& scene, const std::vector<ShapeId>& rows, double radius,
                                       double level, double blendWidth) {
  constexpr int samples = 48;
  FieldEvaluator cpu(scene, {.time = 1});
  // The same on every machine.
  double drawn = 0;
  const auto dice = [&] { return randomOf(std::array{++drawn}); };
  std::vector<Vec3> points;
  points.reserve(samples);
  for (int i = 0; i < samples; ++i) {
    const Box box = cpu.bounds.of(rows[static_cast<std::size_t>(dice() * static_cast<double>(rows.size()))]);
    points.push_back(glm::mix(box.low, box.high, Vec3{dice(), dice(), dice()}));
  }
  std::vector<std::vector<double>> fields(samples);
  for (const ShapeId row : rows)
    for (int i = 0; const double d : cpu.fields(row, points)) fields[i++].push_back(d);
  std::vector<double> lengths;
  for (const std::vector<double>& near : fields) {
    const double beaten = std::ranges::min(near) + blendWidth + radius;
    const double limit = std::min(level, beaten) + radius;
    lengths.push_back(static_cast<double>(std::ranges::count_if(near, [&](double d) { return d <= limit; })));
  }
  std::ranges::sort(lengths);
  return lengths;
}

} // namespace sdfc
