// Context's operations on lists, and choices that are made at run time.
#include "compiler/library/context.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sdfc {
namespace {

bool areAlike(const Record* a, const Record* b) { return a && b && *a->names == *b->names; }

} // namespace

Value Context::makeList(std::vector<Value> items, Span span) {
  limits::listLength.check(static_cast<double>(items.size()), span);
  const auto isNumber = [&](const Value& item) { return widthOf(item) == 1; };
  if (items.size() >= 2 && items.size() <= 4 && std::ranges::all_of(items, isNumber))
    return join(items, static_cast<int>(items.size()), span);
  return List{heap.make(std::move(items), span)};
}

std::shared_ptr<const Cells> Context::itemsOf(const Value& value, Span span) {
  if (const auto* list = value.as<List>()) return list->cells;
  const int width = widthOf(value);
  if (width < 2) return nullptr;
  std::vector<Value> items(width);
  for (int i = 0; i < width; ++i) items[i] = component(value, i);
  return heap.make(std::move(items), span);
}

Value Context::equal(const Value& a, const Value& b, Span span) {
  const Maths maths{*this, span};
  std::vector<std::pair<Value, Value>> pending{{a, b}};
  Value same = true;
  while (!pending.empty()) {
    const auto [left, right] = std::move(pending.back());
    pending.pop_back();
    spend(4, span);
    const auto *leftText = left.as<std::string_view>(), *rightText = right.as<std::string_view>();
    const auto leftItems = itemsOf(left, span), rightItems = itemsOf(right, span);
    if ((widthOf(left) == 1 && widthOf(right) == 1) || (isBoolean(graph, left) && isBoolean(graph, right))) {
      const Value here = maths(Op::Equal, left, right);
      if (!here.as<bool>())
        same = same.as<bool>() ? here : maths(Op::And, here, same);
      else if (!*here.as<bool>())
        return false;
    } else if (leftText && rightText) {
      spend(leftText->size() / 256, span);
      if (*leftText != *rightText) return false;
    } else if (areAlike(left.as<Record>(), right.as<Record>())) {
      pending.emplace_back(List{left.as<Record>()->cells}, List{right.as<Record>()->cells});
    } else if (leftItems && rightItems) {
      if (leftItems->items.size() != rightItems->items.size()) return false;
      spend(leftItems->items.size(), span);
      for (std::size_t i = 0; i < leftItems->items.size(); ++i)
        pending.emplace_back(leftItems->items[i], rightItems->items[i]);
    } else {
      throw CompileError(span, fmt::format("cannot compare {} with {}", describe(left), describe(right)));
    }
  }
  return same;
}

std::optional<Material> Context::toMaterial(const Value& value, Span span) {
  if (const auto* material = value.as<Material>()) return *material;
  if (widthOf(value) < 3) return std::nullopt;
  Material material = plainMaterial(graph);
  material[0] = toExpr(widthOf(value) == 3 ? value : swizzle(value, std::array{0, 1, 2}), span);
  if (widthOf(value) == 4) material[indexOf(Channel::Opacity)] = toExpr(component(value, 3), span);
  return material;
}

Value Context::choose(ExprId condition, const Value& a, const Value& b, Span span) {
  const Maths maths{*this, span};
  if ((widthOf(a) > 0 && widthOf(a) == widthOf(b)) || (isBoolean(graph, a) && isBoolean(graph, b)))
    return maths(Op::Choose, condition, a, b);
  if (a.as<ShapeId>() && b.as<ShapeId>()) {
    Shape choice{.op = &ops::choice, .args = {condition}};
    int dimensions = 0;
    for (const Value* side : {&a, &b}) gatherShapes(*side, span, "if", choice.children, dimensions);
    return choice.children[0] == choice.children[1] ? choice.child() : add(std::move(choice), span);
  }
  if (auto first = toMaterial(a, span), second = toMaterial(b, span); first && second) {
    for (int i = 0; i < channelCount; ++i)
      first->at(i) = toExpr(maths(Op::Choose, condition, first->at(i), second->at(i)), span);
    return *first;
  }
  const auto *first = a.as<List>(), *second = b.as<List>();
  if (first && second && first->cells->items.size() == second->cells->items.size()) {
    limits::nesting.check(++choiceDepth, span);
    std::vector<Value> items(first->cells->items.size());
    spend(items.size(), span);
    for (std::size_t i = 0; i < items.size(); ++i)
      items[i] = choose(condition, first->cells->items[i], second->cells->items[i], span);
    --choiceDepth;
    return makeList(std::move(items), span);
  }
  if (const auto* record = a.as<Record>(); areAlike(record, b.as<Record>())) {
    const Value both = choose(condition, List{record->cells}, List{b.as<Record>()->cells}, span);
    return Record{record->names, itemsOf(both, span)};
  }
  if (a.as<Nothing>() && b.as<Nothing>()) return a;
  throw CompileError(span,
                     fmt::format("cannot choose between {} and {} at run time", describe(a), describe(b)),
                     "both must be numbers, like vectors, booleans, materials or shapes; `union` makes one "
                     "shape of a list");
}

Value Context::pick(ExprId index, std::span<const Value> items, Span span) {
  spend(items.size(), span);
  const int width = widthOf(items[0]);
  if (items.size() > 1 && width > 0 &&
      std::ranges::all_of(items, [&](const Value& item) { return widthOf(item) == width; })) {
    std::vector<Value> operands{index};
    operands.insert(operands.end(), items.begin(), items.end());
    return apply(Op::Pick, operands, span);
  }
  const auto search = [&](const auto& self, std::size_t low, std::size_t high) -> Value {
    if (high - low == 1) return items[low];
    const std::size_t middle = (low + high) / 2;
    const Value isLow = Maths{*this, span}(Op::Less, index, static_cast<double>(middle));
    const Value lower = self(self, low, middle);
    return choose(toExpr(isLow, span), lower, self(self, middle, high), span);
  };
  return search(search, 0, items.size());
}

} // namespace sdfc
