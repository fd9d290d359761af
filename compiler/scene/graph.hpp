#pragma once

#include "compiler/scene/authorship.hpp"
#include "compiler/scene/id_index.hpp"
#include "compiler/scene/sampler.hpp"

namespace sdfc {

/// A file of the user's own GLSL, with its comments taken out.
struct ForeignFile {
  std::string code;
  /// What it defines at its top level, and which of those are macros.
  std::vector<std::string> names, macros;
};

struct ForeignFunction {
  std::shared_ptr<const ForeignFile> file;
  std::string name, type;
  std::vector<std::string> parameterTypes;
  /// Bits from `reads`, for the inputs that the file mentions.
  std::uint32_t reads = 0;
  /// Whether the file mentions each of Shadertoy's channels.
  std::array<bool, 4> channels{};
  Span span;
};

/// Two append-only arenas, children before parents. Equal nodes get one id, and references stay valid.
/// The builders trust their callers to have checked types and widths.
class Graph {
public:
  ExprId constant(Numbers numbers);
  ExprId constant(double x) { return constant(Numbers{{x, 0, 0, 0}, 1}); }
  ExprId constant(Vec3 v) { return constant(Numbers{{v, 0}, 3}); }
  ExprId boolean(bool value);
  /// `Time`, `Mouse`, `Resolution`, `Param`, `Point`, `Normal` or `Cell`.
  ExprId variable(Op op, int width, int index = 0, bool isBoolean = false);
  ExprId column(int index, const ArgumentRange& range);
  ExprId argument(int index, int width, bool isBoolean, const ArgumentRange& range);
  ExprId vector(std::vector<ExprId> parts, int width);
  ExprId swizzle(ExprId vector, std::span<const int> components);
  ExprId component(ExprId vector, int index) { return swizzle(vector, {&index, 1}); }
  /// An operation from `Choose` on. Constants are folded and identities such as `x * 1` dropped.
  ExprId apply(Op op, std::vector<ExprId> args);
  /// A loop's variable, which takes its name from `name`.
  ExprId state(int level, int number, std::string_view name, int width, bool isBoolean);
  /// Variable `number` after a `Loop` with these arguments.
  ExprId loop(std::vector<ExprId> args, int number, double mostRounds);
  ExprId field(ShapeId shape, ExprId point);
  ExprId sample(int sampler, std::vector<ExprId> args);
  ExprId foreignCall(int function, std::vector<ExprId> args, int width, bool isBoolean);
  /// The same operation as `id` on other arguments.
  ExprId withArgs(ExprId id, std::vector<ExprId> args);

  /// Fills in the derived fields. Empty operands are dropped or absorb the shape, and a combination of one
  /// operand is that operand. A choice or a morph keeps its empty children.
  ShapeId add(Shape shape);
  ShapeId empty() { return add({}); }
  ShapeId wrap(const Operator& op, ShapeId child, std::vector<ExprId> args);
  /// The same operation as `id`, and its origin, on other children.
  ShapeId withChildren(ShapeId id, std::vector<ShapeId> children);
  /// Keeps a primitive that was made while compiling alive.
  const Primitive* own(Primitive primitive);

  const Expr& operator[](ExprId id) const { return exprs[static_cast<std::size_t>(id)]; }
  const Shape& operator[](ShapeId id) const { return shapes[static_cast<std::size_t>(id)]; }
  std::size_t exprCount() const { return exprs.size(); }
  std::size_t shapeCount() const { return shapes.size(); }
  bool isConstant(ExprId id) const { return (*this)[id].op == Op::Constant; }
  /// Whether it is a constant with `value` in every component.
  bool isConstant(ExprId id, double value) const;

  /// Fills in what its origin lacks.
  void annotate(ShapeId id, const Origin& origin);
  void annotate(ExprId id, const Origin& origin);
  /// Replaces its name, unless the top level gave it that.
  void rename(ShapeId id, const Origin& origin);
  void rename(ExprId id, const Origin& origin);
  const Origin& origin(ShapeId id) const;
  const Origin& origin(ExprId id) const;

  std::deque<Sampler> samplers;
  std::deque<ForeignFunction> foreign;
  Authorship written;

private:
  ExprId intern(Expr expr);
  std::vector<ExprId> unroll(const Loop& loop, int rounds);

  std::deque<Expr> exprs;
  std::deque<Shape> shapes;
  IdIndex<ExprId> exprsByHash;
  IdIndex<ShapeId> shapesByHash;
  std::unordered_map<ShapeId, Origin> shapeOrigins;
  std::unordered_map<ExprId, Origin> exprOrigins;
  /// By a loop's arguments: each of its variables with the rounds written out, or none.
  std::map<std::vector<ExprId>, std::vector<ExprId>> unrolledLoops;
  std::vector<std::shared_ptr<const Primitive>> ownedPrimitives;
};

/// The first of the user's names on the way down to its first primitive, or else that one's.
std::string_view nameWithin(const Graph& graph, ShapeId id);

/// What a shape's field reads, which leaves out its paints.
std::uint32_t fieldReads(const Graph& graph, ShapeId id);

} // namespace sdfc
