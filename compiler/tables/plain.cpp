#include "compiler/tables/plain.hpp"

#include "compiler/analysis/rounding.hpp"

#include <algorithm>

namespace sdfc {
namespace {

/// Each number's digits depend on nothing but itself.
double shortened(double x, Role role, bool mayRound) {
  if (std::isnan(x)) return 0;
  if (!mayRound || (role != Role::Paint && role != Role::Rotation)) return x;
  const double levels = role == Role::Paint ? 1e4 : 1e5;
  return std::round(x * levels) / levels;
}

} // namespace

void sortKinds(const Graph& graph, std::span<const ShapeId> rows, std::span<int> kinds) {
  std::vector<std::tuple<std::string, double, int>> order;
  for (std::size_t row = 0; row < rows.size(); ++row)
    if (kinds[row] == std::ssize(order))
      order.emplace_back(nameWithin(graph, rows[row]), graph[rows[row]].nodes, kinds[row]);
  std::ranges::sort(order);
  for (int& kind : kinds)
    kind = static_cast<int>(std::ranges::find(order, kind, [](const auto& own) { return std::get<2>(own); }) -
                            order.begin());
}

PlainRows plainRowsOf(const Graph& graph, const Patterns& patterns, std::span<const int> kinds,
                      const std::vector<Box>* boxes) {
  PlainRows plain{.hasKinds = patterns.shapes.size() > 1 || patterns.columns.empty(),
                  .hasBoxes = boxes != nullptr};
  plain.rows.resize(kinds.size());
  for (const ShapeId pattern : patterns.shapes) plain.kindNames.emplace_back(nameWithin(graph, pattern));
  for (const auto& [slot, column] : patterns.columns) {
    const double first = *std::ranges::find_if(column.values, [](double x) { return !std::isnan(x); });
    const auto isSame = [&](double x) { return std::isnan(x) || x == first; };
    // The first offset keeps all its parts, since any of them is likely to be edited.
    if (slot.first > 0 && std::ranges::all_of(column.values, isSame)) {
      plain.constants[slot] = first;
      continue;
    }
    plain.slots.push_back(slot);
    for (std::size_t row = 0; row < kinds.size(); ++row)
      plain.rows[row].push_back(
          shortened(column.values[row], static_cast<Role>(slot.first % roleCount), column.step > 0));
  }
  for (std::size_t row = 0; row < kinds.size(); ++row) {
    std::vector<double>& numbers = plain.rows[row];
    if (boxes) {
      const Box box = roundedOutward((*boxes)[row].grown(1e-4 * maxOf((*boxes)[row].half())));
      numbers.resize(plain.placeOfBox());
      numbers.insert(numbers.end(), {box.low.x, box.low.y, box.low.z, 0, box.high.x, box.high.y, box.high.z});
    } else if (plain.hasKinds) {
      numbers.emplace_back();
    }
    if (plain.hasKinds) numbers[plain.placeOfKind()] = kinds[row];
  }
  return plain;
}

} // namespace sdfc
