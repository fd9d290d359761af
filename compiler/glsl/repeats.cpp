// ShapeWriter's repeats.
#include "compiler/glsl/shapes.hpp"
#include "compiler/plan/window.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

/// One axis of a grid repeat.
struct Axis {
  char letter;
  Text spacing;
  /// The number of the last copy, unless there is no end.
  std::optional<Text> last;
  /// The point's coordinate, measured from copy 0.
  Text along;
};

std::vector<Axis> axesOf(const Graph& graph, const Shape& repeat, const std::vector<Text>& args,
                         const Text& point) {
  std::vector<Axis> axes;
  for (int i = 0; i < 3; ++i) {
    if (!repeatsAlong(graph, repeat, i)) continue;
    const std::string letter(1, "xyz"[i]);
    const auto spacing = constantComponent(graph, repeat.args[0], i),
               count = constantComponent(graph, repeat.args[1], i);
    Axis axis{letter[0], spacing ? literal(*spacing) : member(args[0], letter), std::nullopt,
              member(point, letter)};
    if (count != infinity) {
      const double last = std::max(std::floor(count.value_or(1)), 1.0) - 1;
      axis.last = count ? literal(last)
                        : Text{fmt::format("max(floor({}) - 1.0, 0.0)", member(args[1], letter).code)};
      const Text half = count ? literal(last / 2) : infix(literal(0.5), "*", *axis.last);
      axis.along = infix(axis.along, "+",
                         count && spacing ? literal(last / 2 * *spacing) : infix(half, "*", axis.spacing));
    }
    axes.push_back(axis);
  }
  return axes;
}

/// Steps into the copy whose number on each of `axes` is in `numbers`.
void enterCopy(const Shape& repeat, const std::vector<Axis>& axes, const std::vector<Text>& numbers,
               ShapeWriter::Place& place) {
  std::vector<Text> cell(3, literal(0)),
      point{member(place.point, "x"), member(place.point, "y"), member(place.point, "z")};
  for (std::size_t i = 0; i < axes.size(); ++i) cell[axes[i].letter - 'x'] = numbers[i];
  const Text copy = place.body->hold("vec3", "cell", call("vec3", cell));
  for (const Axis& axis : axes)
    point[axis.letter - 'x'] =
        infix(axis.along, "-", infix(axis.spacing, "*", member(copy, {&axis.letter, 1})));
  place.point = place.body->hold("vec3", "q", call("vec3", point));
  if (repeat.level >= 0) place.cells[repeat.level] = copy;
}

} // namespace

Text ShapeWriter::repeated(const PlanNode& node, Place place) {
  const Shape& repeat = graph[node.shape];
  namePoint(place);
  const std::vector<Text> args = exprs.write(repeat.args, place);
  if (repeat.kind == ShapeKind::RepeatRadial) return radialCopies(node, place, args[0]);
  const std::vector<Axis> axes = axesOf(graph, repeat, args, place.point);
  if (!node.window->single && !axes.empty()) return gridCopies(node, place, args);

  std::vector<Text> numbers;
  for (const Axis& axis : axes) {
    Text number = call("round", {infix(axis.along, "/", axis.spacing)});
    if (axis.last) number = call("clamp", {number, literal(0), *axis.last});
    if (!graph.isConstant(repeat.args[0]))
      number = {fmt::format("{} == 0.0 ? 0.0 : {}", axis.spacing.code, number.code), Precedence::Choice};
    numbers.push_back(number);
  }
  enterCopy(repeat, axes, numbers, place);
  return value(node.children[0], place);
}

/// A lower bound on the copies that the window leaves out.
Text ShapeWriter::beyondWindow(const Window& window, const Text& gap, const Place& place) {
  const Text toAll = call("boxDistance", {place.point, literal(window.all.low), literal(window.all.high)});
  return holdValue(surface(infix(literal(window.level), "+", call("max", {gap, toAll})), place), place);
}

void ShapeWriter::foldCopy(const PlanNode& node, const Place& place, const Text& total) {
  place.body->assign(total, call(place.base ? "closest" : "min", {total, value(node.children[0], place)}));
}

Text ShapeWriter::gridCopies(const PlanNode& node, Place place, const std::vector<Text>& args) {
  const Shape& repeat = graph[node.shape];
  const Box& copy = node.window->copy;
  Body& body = *place.body;
  const std::vector<Axis> axes = axesOf(graph, repeat, args, place.point);
  std::vector<Text> windows;
  Text gap;
  for (const Axis& axis : axes) {
    const int i = axis.letter - 'x';
    windows.push_back(
        body.hold("vec3", "copies",
                  call("copiesNear", {axis.along, axis.spacing, literal(copy.low[i]), literal(copy.high[i]),
                                      axis.last ? literal(0) : negative({"NOTHING"}),
                                      axis.last.value_or(Text{"NOTHING"})})));
    gap = windows.size() == 1 ? member(windows.back(), "z") : call("min", {gap, member(windows.back(), "z")});
  }
  Text total = beyondWindow(*node.window, gap, place);
  const std::size_t mark = body.mark();
  std::vector<Text> numbers;
  for (const Text& window : windows) {
    const std::string i = body.reserve("i");
    body.open(fmt::format("for (float {0} = 0.0; {0} < {1}.y; {0}++)", i, window.code));
    numbers.push_back(infix(member(window, "x"), "+", {i}));
  }
  enterCopy(repeat, axes, numbers, place);
  foldCopy(node, place, total);
  for (std::size_t i = 0; i < windows.size(); ++i) body.close();
  body.release(mark);
  return total;
}

Text ShapeWriter::radialCopies(const PlanNode& node, Place place, const Text& given) {
  const Shape& repeat = graph[node.shape];
  const Window& window = *node.window;
  Body& body = *place.body;
  const bool isFlat = repeat.dimensions == 2;
  const Text count = graph.isConstant(repeat.args[0])
                         ? literal(std::max(std::floor(graph[repeat.args[0]].value.x), 1.0))
                         : body.hold("float", "value", call("max", {call("floor", {given}), literal(1)}));
  Text copies, total;
  if (window.angles) {
    const Text around = isFlat ? member(place.point, "xy")
                               : call("vec2", {member(place.point, "x"), negative(member(place.point, "z"))});
    copies = body.hold(
        "vec3", "copies",
        call("copiesAround", {around, count, literal(window.angles->low), literal(window.angles->high)}));
    total = beyondWindow(window, member(copies, "z"), place);
  } else {
    total = holdValue(surface({"NOTHING"}, place), place);
  }
  const std::size_t mark = body.mark();
  Text number{body.reserve("i")};
  body.open(fmt::format("for (float {0} = 0.0; {0} < {1}; {0}++)", number.code,
                        window.angles ? member(copies, "y").code : count.code));
  if (window.angles) number = infix(member(copies, "x"), "+", number);
  if (repeat.level >= 0) {
    // The half keeps a whole multiple of the count from rounding down to the count itself.
    const Text wrapped = call("floor", {call("mod", {infix(number, "+", literal(0.5)), count})});
    place.cells[repeat.level] = body.hold("vec3", "cell", call("vec3", {wrapped, literal(0), literal(0)}));
  }
  const Text angle = infix(infix({"-6.2831853", Precedence::Unary}, "/", count), "*", number);
  place.point = body.hold("vec3", "q", call(isFlat ? "rotateZ" : "rotateY", {place.point, angle}));
  place.normal = call(isFlat ? "rotateZ" : "rotateY", {place.normal, angle});
  foldCopy(node, place, total);
  body.close();
  body.release(mark);
  return total;
}

} // namespace sdfc
