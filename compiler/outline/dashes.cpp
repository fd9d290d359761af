#include "compiler/outline/dashes.hpp"

#include "compiler/source/limits.hpp"

#include <algorithm>
#include <numeric>

namespace sdfc {
namespace {

/// By Simpson's rule.
double lengthOf(const Curve& curve) {
  return (glm::length(curve.speedAt(0)) + 4 * glm::length(curve.speedAt(0.5)) +
          glm::length(curve.speedAt(1))) /
         3;
}

Run partOf(const Run& run, double from, double to) {
  Run part;
  for (auto own = std::ranges::upper_bound(run.stretches, from, {}, &Stretch::to);
       own != run.stretches.end() && own->from < to; ++own) {
    const double first = std::max(from, own->from), last = std::min(to, own->to);
    const Curve curve = own->curve.part(own->parameterAt(first), own->parameterAt(last));
    part.stretches.push_back({own->curve.isStraight() ? straight(curve.a, curve.c) : curve, first, last});
  }
  return part;
}

} // namespace

double Stretch::parameterAt(double distance) const {
  const double share = (distance - from) / (to - from), first = glm::length(curve.speedAt(0)),
               last = glm::length(curve.speedAt(1));
  return share >= 1
             ? 1
             : share * (first + last) / (first + std::sqrt(std::lerp(first * first, last * last, share)));
}

std::vector<Run> measured(const std::vector<Line>& lines, double tiny) {
  std::vector<Run> runs;
  double distance = 0;
  for (const Line& line : lines) {
    Run& run = runs.emplace_back(Run{.isClosed = line.isClosed});
    const auto add = [&](const Curve& curve) {
      const double from = std::exchange(distance, distance + lengthOf(curve));
      run.stretches.push_back({curve, from, distance});
    };
    for (const Curve& curve : line.curves)
      for (const Curve& piece : gentle(curve, 10 * tiny, 0.8))
        if (glm::distance(piece.a, piece.c) > tiny / 10) add(piece);
    if (!run.stretches.empty()) continue;
    run.isClosed = false;
    add(straight(line.start, line.start + Vec2(tiny, 0)));
  }
  return runs;
}

std::vector<Run> dashed(const std::vector<Run>& runs, std::vector<double> pattern, double offset, double tiny,
                        Span request) {
  const std::size_t given = pattern.size();
  for (std::size_t i = 0; i < given && given % 2 == 1; ++i) pattern.push_back(pattern[i]);
  const double period = std::accumulate(pattern.begin(), pattern.end(), 0.0);
  if (!(period > tiny)) return runs;
  std::vector<Run> dashes;
  for (const Run& run : runs) {
    const double start = run.stretches.front().from, end = run.stretches.back().to;
    limits::curves.check((end - start) / period + static_cast<double>(dashes.size()), request);
    const std::size_t first = dashes.size();
    double at = start - glm::mod(offset, period);
    for (std::size_t i = 0; at < end - tiny / 2; at += pattern[i++ % pattern.size()]) {
      const double to = std::min(at + std::max(pattern[i % pattern.size()], tiny), end);
      if (i % 2 == 0 && to > start + tiny / 2) dashes.push_back(partOf(run, std::max(at, start), to));
    }
    if (dashes.size() == first + 1 && dashes.back().stretches.front().from == start &&
        dashes.back().stretches.back().to == end)
      dashes.back().isClosed = run.isClosed;
  }
  return dashes;
}

} // namespace sdfc
