#include "compiler/operators/moving.hpp"

#include "compiler/scene/rotation.hpp"

#include <fmt/format.h>

namespace sdfc::moving {
namespace {

/// The first argument, as it is moved.
class Subject {
public:
  explicit Subject(Call& moving) : call(moving), context(moving.context), value(moving[0].value) {
    const int width = context.widthOf(value);
    isPoint = width == 2 || width == 3;
    dimensions = isPoint ? width : context.graph[call[0].shape()].dimensions;
    if (isPoint) value = context.fromExpr(call[0].inSpace(width));
  }

  /// The empty shape fits both, so it takes them from a vector that goes with it.
  int dimensionsFor(const Value& hint) const {
    return dimensions != 0 ? dimensions : context.widthOf(hint) == 2 ? 2 : 3;
  }

  void move(const Operator& op, Op ofPoint, const std::vector<ExprId>& args) {
    std::vector operands{value};
    for (const ExprId arg : args) operands.push_back(context.fromExpr(arg));
    value = isPoint ? context.apply(ofPoint, operands, call.span) : call.wrap(op, *value.as<ShapeId>(), args);
  }

  void turn(ExprId axis, const Arg& angle) {
    const ExprId by = angle.inRadians().number();
    if (!context.graph.isConstant(by, 0)) move(ops::rotate, Op::Turn, {axis, by});
  }
  void turn(int axis, const Arg& angle) { turn(context.graph.constant(unitAxis(axis)), angle); }

  void requireSolid() const {
    if (dimensions == 2)
      call[0].reject(isPoint ? "a 3D point" : "a 3D shape",
                     isPoint ? "`rotate(angle)` turns it in its plane"
                             : "`rotate(angle)` turns it in its plane, and `extrude` makes it solid");
  }

  Value result() const {
    return isPoint && dimensions == 2 ? context.swizzle(value, std::array{0, 1}) : value;
  }

  Call& call;
  Context& context;
  Value value;
  bool isPoint;
  int dimensions;
};

/// The second argument, or else a vector of those named `x`, `y` and `z`.
Arg byAxes(const Call& call, double unnamed, int dimensions) {
  std::vector<Value> parts(3, unnamed);
  std::optional<Span> named;
  for (int i = 0; i < 3; ++i) {
    const Arg part = call[2 + i];
    if (!part) continue;
    if (call[1])
      throw CompileError(part.span, fmt::format("give `{}` or the axes by name, not both", call[1].name));
    if (i >= dimensions) throw CompileError(part.span, "what is 2D has no `z`");
    parts[i] = part.ofWidth(1);
    named = {part.span.file, std::min(named.value_or(part.span).begin, part.span.begin),
             std::max(named.value_or(part.span).end, part.span.end)};
  }
  if (call[1]) return call[1];
  if (!named)
    throw CompileError(call.span, fmt::format("`{}` needs its `{}`", call.builtin.name, call[1].name),
                       fmt::format("its form is `{}`", call.builtin.signature));
  return {call, call[1].name, call.context.join(std::span(parts).first(dimensions), dimensions, *named),
          *named};
}

std::vector<ExprId> normalsOf(const Subject& subject) {
  const Arg given = subject.call[1];
  const int dimensions = subject.dimensionsFor(given.value);
  if (!given.value.as<std::string_view>()) return {given.direction(dimensions).inSpace(dimensions)};
  const std::string_view axes = std::string_view("xyz").substr(0, dimensions), letters = given.text();
  if (letters.empty() || letters.size() > axes.size() ||
      letters.find_first_not_of(axes) != std::string_view::npos)
    throw CompileError(
        given.span, fmt::format("the axes of `{}` must be some of \"{}\"", subject.call.builtin.name, axes));
  std::vector<ExprId> normals;
  for (const char letter : letters) normals.push_back(subject.context.graph.constant(unitAxis(letter - 'x')));
  return normals;
}

Value reflected(Call& call, const Operator& op, Op ofPoint, bool keepsShape) {
  Subject subject(call);
  for (const ExprId normal : normalsOf(subject)) {
    const Value before = subject.value;
    subject.move(op, ofPoint, {normal});
    if (keepsShape && !subject.isPoint)
      subject.value = call.context.add(
          {.op = &ops::unite, .children = {*before.as<ShapeId>(), *subject.value.as<ShapeId>()}}, call.span);
  }
  return subject.result();
}

} // namespace

Value translate(Call& call) {
  Subject subject(call);
  const int dimensions = subject.dimensionsFor(call[1].value);
  subject.move(ops::translate, Op::Add, {byAxes(call, 0, dimensions).inSpace(dimensions)});
  return subject.result();
}

Value rotate(Call& call) {
  Subject subject(call);
  const Arg angles = byAxes(call, 0, 3);
  const int width = call.context.widthOf(angles.value);
  if (call[1] && (subject.dimensions == 2 || (subject.dimensions == 0 && width == 1))) {
    subject.turn(2, angles);
    return subject.result();
  }
  if (width != 3) angles.reject("three angles", "`rotate_x`, `rotate_y` and `rotate_z` take one");
  if (call[2] || call[3]) subject.requireSolid();
  for (int axis = 0; axis < 3; ++axis)
    subject.turn(axis, angles.with(call.context.component(angles.value, axis)));
  return subject.result();
}

Value rotateAbout(Call& call, std::optional<int> axis) {
  Subject subject(call);
  if (axis != 2) subject.requireSolid();
  if (axis)
    subject.turn(*axis, call[1]);
  else
    subject.turn(call[1].direction(3).vector(3), call[2]);
  return subject.result();
}

Value scale(Call& call) {
  Subject subject(call);
  const int width = subject.dimensionsFor(call[1].value);
  Arg factor = byAxes(call, 1, width);
  if (!subject.isPoint)
    factor.require([](double x) { return std::abs(x) >= std::numeric_limits<float>::min(); },
                   "other than zero");
  const bool isEven = call.context.widthOf(factor.value) == 1;
  if (!isEven)
    factor.value = call.context.swizzle(factor.spread(width).value, std::array{0, 1, width == 2 ? 0 : 2});
  subject.move(ops::scale, Op::Multiply, {factor.vector(isEven ? 1 : 3)});
  return subject.result();
}

Value flip(Call& call) { return reflected(call, ops::flip, Op::Flip, false); }
Value mirror(Call& call) { return reflected(call, ops::flip, Op::Flip, true); }
Value symmetry(Call& call) { return reflected(call, ops::symmetry, Op::Fold, false); }

Value twist(Call& call, const Operator& op) {
  Subject subject(call);
  if (subject.dimensions == 2) call[0].reject("a 3D shape", "make it solid with `extrude` first");
  if (!subject.isPoint) return call.wrap(op, call[0].shape(), {call[1].number()});
  return call.maths(Op::Turn, subject.value, Numbers{{0, 1, 0, 0}, 3},
                    call.maths(Op::Multiply, call[1].ofWidth(1), call.context.component(subject.value, 1)));
}

} // namespace sdfc::moving
