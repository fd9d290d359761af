#include "compiler/library/value.hpp"

#include "compiler/source/limits.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

/// What a `Cells` itself takes, in values.
constexpr std::ptrdiff_t cellsOverhead = 2;
constexpr int deepestRelease = 100;

} // namespace

Cells::Cells(Heap& owner, std::vector<Value> values)
    : items(std::move(values)), heap(owner), older(owner.newest) {
  if (older) older->newer = this;
  heap.newest = this;
}

std::shared_ptr<Cells> Heap::make(std::vector<Value> items, Span span) {
  hold(std::ssize(items) + cellsOverhead, span);
  return std::make_shared<Cells>(*this, std::move(items));
}

void Heap::hold(std::ptrdiff_t count, Span span) {
  held += count;
  limits::heldValues.check(static_cast<double>(held), span);
}

void Heap::release(Cells& cells) {
  held -= std::ssize(cells.items) + cellsOverhead;
  if (cells.older) cells.older->newer = cells.newer;
  (cells.newer ? cells.newer->older : newest) = cells.older;

  if (++releaseDepth > deepestRelease) {
    std::ranges::move(cells.items, std::back_inserter(postponed));
    postponed.emplace_back(Closure{nullptr, std::move(cells.parent)});
  }
  cells.items.clear();
  cells.parent.reset();
  while (releaseDepth == 1 && !postponed.empty()) {
    const Value last = std::move(postponed.back());
    postponed.pop_back();
  }
  --releaseDepth;
}

Heap::~Heap() {
  std::vector<std::vector<Value>> cycles;
  for (Cells* cells = newest; cells; cells = cells->older) cycles.push_back(std::move(cells->items));
}

int widthOf(const Graph& graph, const Value& value) {
  if (const auto* numbers = value.as<Numbers>()) return numbers->width;
  const auto* expr = value.as<ExprId>();
  return expr && !graph[*expr].boolean ? graph[*expr].width : 0;
}

bool isBoolean(const Graph& graph, const Value& value) {
  const auto* expr = value.as<ExprId>();
  return expr ? graph[*expr].boolean : value.as<bool>() != nullptr;
}

Material plainMaterial(Graph& graph) {
  Material plain;
  for (int i = 0; i < channelCount; ++i) plain.at(i) = graph.constant(defaultMaterial.at(i));
  return plain;
}

std::string describe(const Graph& graph, const Value& value) {
  if (const int width = widthOf(graph, value))
    return width == 1 ? "a number" : fmt::format("a vector of {} numbers", width);
  if (isBoolean(graph, value)) return "a boolean";
  if (const auto* shape = value.as<ShapeId>())
    return graph[*shape].dimensions == 2 ? "a 2D shape" : "a shape";
  if (const auto* list = value.as<List>()) return "a list of " + counted(list->cells->items.size(), "item");
  if (const auto* record = value.as<Record>())
    return "a record of " + ticked(fmt::format("{}", fmt::join(*record->names, ", ")), 100);
  if (const auto* setting = value.as<Setting>()) return fmt::format("a `{}` setting", (*setting)->name);
  if (value.as<std::string_view>()) return "a string";
  if (value.as<Material>()) return "a material";
  return value.isFunction() ? "a function" : "nothing";
}

std::string spell(const Numbers& numbers) {
  if (numbers.width == 1)
    return numbers.value.x == numbers.value.x ? fmt::format("{}", numbers.value.x) : "NaN";
  std::vector<std::string> parts;
  parts.reserve(numbers.width);
  for (int i = 0; i < numbers.width; ++i) parts.push_back(spell({Vec4(numbers.value[i]), 1}));
  return fmt::format("[{}]", fmt::join(parts, ", "));
}

} // namespace sdfc
