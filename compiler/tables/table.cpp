#include "compiler/tables/table.hpp"

#include <set>

namespace sdfc {
namespace {

/// Rows with no use for a column take a value that costs no range.
void fillUnused(std::pair<int, int> slot, ColumnValues& column, const std::vector<Box>& boxes) {
  const auto used = std::ranges::find_if(column.values, [](double x) { return !std::isnan(x); });
  const double usual = *used;
  for (std::size_t row = 0; row < boxes.size(); ++row)
    if (std::isnan(column.values[row]))
      column.values[row] = slot.first == 0 ? boxes[row].centre()[slot.second] : usual;
}

/// Keeps each distinct paint once, if that saves room, and returns each row's number among them.
std::optional<ColumnValues> sharePaints(std::vector<ColumnValues>& paints, std::size_t rows) {
  std::map<std::vector<double>, std::size_t> numbers;
  ColumnValues numberOfRow{.whole = true};
  for (std::size_t row = 0; row < rows; ++row) {
    std::vector<double> paint;
    paint.reserve(paints.size());
    for (const ColumnValues& channel : paints) paint.push_back(channel.values[row]);
    numberOfRow.values.push_back(
        static_cast<double>(numbers.try_emplace(paint, numbers.size()).first->second));
  }
  if (paints.empty() || numbers.size() > rows / 4) return std::nullopt;
  for (std::size_t i = 0; i < paints.size(); ++i) {
    paints[i].values.resize(numbers.size());
    for (const auto& [paint, number] : numbers) paints[i].values[number] = paint[i];
  }
  return numberOfRow;
}

/// A centre and half-extents for each row, coarse and never too small.
void addBoxColumns(const Patterns& patterns, const std::vector<Box>& boxes, bool savesRoom,
                   std::vector<ColumnValues>& columns) {
  double smallest = infinity, largest = 0, waste = 0;
  for (const Box& box : boxes) {
    const Vec3 half = box.half();
    smallest = std::min(smallest, maxOf(half));
    largest = std::max(largest, maxOf(half));
    waste += 3 * maxOf(half) * maxOf(half) / glm::dot(half, Vec3(half.y, half.z, half.x));
  }
  const bool cubesWillDo = waste < 2.5 * static_cast<double>(boxes.size());
  const bool oneCubeWillDo = savesRoom && largest < 4 * smallest;
  const double step = smallest / 6;
  std::array<ColumnValues, 6> parts;
  for (int i = 0; i < 3; ++i) {
    const auto offset = patterns.columns.find({0, i});
    for (std::size_t row = 0; row < boxes.size(); ++row) {
      const double centre =
          boxes[row].centre()[i] - (offset == patterns.columns.end() ? 0 : offset->second.values[row]);
      parts[i].values.push_back(std::abs(centre) < step / 64 ? 0 : centre);
    }
  }
  const bool centred = std::all_of(parts.begin(), parts.begin() + 3, [](const ColumnValues& part) {
    return std::ranges::min(part.values) == std::ranges::max(part.values);
  });
  for (int i = 0; i < 3; ++i)
    for (const Box& box : boxes)
      parts[3 + i].values.push_back((oneCubeWillDo ? largest
                                     : cubesWillDo ? maxOf(box.half())
                                                   : box.half()[i]) +
                                    step * (centred ? 0.6 : 1.1));
  for (ColumnValues& part : parts) columns.push_back({std::move(part.values), step});
}

bool holdsPaint(std::pair<int, int> slot) { return slot.first % roleCount == static_cast<int>(Role::Paint); }

/// Stores the rows' `boxes` too, if given.
void packColumns(Table& table, const Patterns& patterns, const std::vector<Box>* boxes, bool savesRoom,
                 bool paintsApart) {
  std::vector<ColumnValues> shapes, paints;
  for (const auto& [slot, column] : patterns.columns) {
    const bool isApart = paintsApart && holdsPaint(slot);
    (isApart ? table.paints : table.shapes).slots.push_back(slot);
    (isApart ? paints : shapes).push_back(column);
  }
  const auto nextField = [&] { return static_cast<int>(shapes.size()); };
  table.kindField = nextField();
  shapes.push_back({.values = {table.kindOfRow.begin(), table.kindOfRow.end()}, .whole = true});
  if (auto numbers = sharePaints(paints, table.rows.size())) {
    table.paintField = nextField();
    shapes.push_back(std::move(*numbers));
  }
  if (boxes) {
    table.boxField = nextField();
    addBoxColumns(patterns, *boxes, savesRoom, shapes);
  }
  table.shapes.packed = pack(shapes);
  table.paints.packed = pack(paints);
}

/// Adds the largest parts of a formula that are the same all over a row.
void addPosed(const Graph& graph, ExprId id, std::vector<ExprId>& pose, std::set<ExprId>& seen) {
  const Expr& expr = graph[id];
  if (!(expr.reads & reads::column) || !seen.insert(id).second) return;
  if (!expr.boolean && !(expr.reads & (reads::point | reads::normal | reads::anyCell)))
    return pose.push_back(id);
  for (const ExprId arg : expr.args) addPosed(graph, arg, pose, seen);
}

void addPosed(const Graph& graph, ShapeId id, std::vector<ExprId>& pose, std::set<ExprId>& seen) {
  const Shape& shape = graph[id];
  if (!isPaint(shape))
    for (const ExprId arg : shape.args) addPosed(graph, arg, pose, seen);
  for (const ShapeId child : shape.children) addPosed(graph, child, pose, seen);
}

} // namespace

std::vector<Box> boxesOf(Bounds& bounds, const std::vector<ShapeId>& rows, double level) {
  std::vector<Box> boxes;
  boxes.reserve(rows.size());
  for (const ShapeId row : rows) boxes.push_back(bounds.of(row, level));
  return boxes;
}

Table tabulate(Graph& graph, std::vector<ShapeId> rows, const std::vector<Box>& boxes, bool withBoxes,
               double step) {
  Table table{.rows = std::move(rows)};
  table.kindOfRow = sortIntoKinds(graph, table.rows);
  if (table.rows.size() <= mostPlainRows) sortKinds(graph, table.rows, table.kindOfRow);
  Patterns patterns = extractPatterns(graph, table.rows, table.kindOfRow, boxes, step);
  table.patterns = patterns.shapes;
  if (table.rows.size() <= mostPlainRows) {
    table.plain = plainRowsOf(graph, patterns, table.kindOfRow, withBoxes ? &boxes : nullptr);
    return table;
  }
  for (const auto& [slot, column] : patterns.columns)
    if (const auto role = static_cast<Role>(slot.first % roleCount);
        role == Role::Offset || role == Role::Size)
      table.rounding = std::max(table.rounding, 2 * column.step);
  for (auto& [slot, column] : patterns.columns) {
    fillUnused(slot, column, boxes);
    if (holdsPaint(slot))
      for (double& x : column.values) x = std::copysign(std::sqrt(std::abs(x)), x);
  }
  const bool savesRoom = step > precision::fine;
  Table joined = table;
  packColumns(table, patterns, withBoxes ? &boxes : nullptr, savesRoom, true);
  if (!savesRoom) return table;
  // Paint may fit in the bits that would otherwise go to precision.
  packColumns(joined, patterns, withBoxes ? &boxes : nullptr, savesRoom, false);
  return joined.shapes.packed.width == table.shapes.packed.width ? joined : table;
}

void findPoses(const Graph& graph, Table& table) {
  for (const ShapeId pattern : table.patterns) {
    std::set<ExprId> seen;
    addPosed(graph, pattern, table.poses.emplace_back(), seen);
    int numbers = table.patterns.size() > 1 ? 1 : 0;
    for (const ExprId id : table.poses.back()) numbers += graph[id].width;
    table.poseTexels = std::max(table.poseTexels, (numbers + 3) / 4);
  }
}

} // namespace sdfc
