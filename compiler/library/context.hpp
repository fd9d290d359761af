#pragma once

#include "compiler/library/value.hpp"
#include "compiler/mesh/volume/store.hpp"
#include "compiler/source/limits.hpp"
#include "compiler/source/sources.hpp"

namespace sdfc {

/// A value and the place where it was written.
struct Argument {
  Value value;
  Span span;
  /// Empty unless it was given by name.
  std::string_view name;
};

/// One run of a program, as the builtins see it: operations on values that check types and limits.
/// Each blames its faults on `span`.
class Context {
public:
  Context(Scene& built, Sources& files, MeshStore& store)
      : scene(built), graph(built.graph), sources(files), meshes(store) {}
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  virtual ~Context() = default;

  virtual Value call(const Value& function, std::vector<Argument> arguments, Span span) = 0;
  /// How many arguments a function needs, and how many it can take.
  struct Arity {
    std::size_t least, most;
  };
  virtual Arity arity(const Value& function) const = 0;
  /// The value of something that decides the scene's structure. The params that it reads stop being live.
  /// `what` names it in the error if it reads anything else.
  virtual Value settle(const Value& value, std::string_view what, Span span) = 0;
  /// The same, but the params stay live.
  virtual Value presentValue(const Value& value, std::string_view what, Span span) = 0;

  void spend(std::size_t count, Span span) {
    steps += count;
    if (steps > stepLimit.most) stepLimit.refuse(span);
  }

  /// Once for each place.
  void warn(Problem problem);

  // Numbers, vectors and booleans: numbers.cpp
  Value fromExpr(ExprId id) const;
  /// A loop or a distance that reads nothing becomes a constant.
  ExprId workedOut(ExprId id);
  /// Throws unless every constant in it fits a shader's floats.
  ExprId toExpr(const Value& value, Span span);
  /// The operands' types have been checked. Constants are worked out without touching the graph.
  Value apply(Op op, std::span<const Value> operands, Span span);
  Value component(const Value& vector, int index);
  Value swizzle(const Value& vector, std::span<const int> components);
  /// Joins numbers and vectors whose widths add up to `width`, or spreads one number.
  Value join(std::span<const Value> parts, int width, Span span);

  // How constants were written: spellings.cpp
  Numbers namedConstant(const Numbers& value, std::string_view name, DocComment comment);
  /// The spellings of the constants among these.
  Spellings spellingsOf(std::span<const Value> values);

  // Lists and choices: choices.cpp
  Value makeList(std::vector<Value> items, Span span);
  /// The items of a list or a vector; null for any other value.
  std::shared_ptr<const Cells> itemsOf(const Value& value, Span span);
  Value equal(const Value& a, const Value& b, Span span);
  Value choose(ExprId condition, const Value& a, const Value& b, Span span);
  Value pick(ExprId index, std::span<const Value> items, Span span);
  Value makeString(std::string text, Span span);
  /// A material, from one or from a colour.
  std::optional<Material> toMaterial(const Value& value, Span span);

  // Shapes: context.cpp
  ShapeId add(Shape shape, Span span);
  ShapeId wrap(const Operator& op, ShapeId child, std::vector<ExprId> args, Span span);
  /// Appends the shapes in a shape or in lists of them, which must have the dimensions of those before.
  void gatherShapes(const Value& value, Span span, std::string_view who, std::vector<ShapeId>& shapes,
                    int& dimensions);

  std::string describe(const Value& value) const { return sdfc::describe(graph, value); }
  int widthOf(const Value& value) const { return sdfc::widthOf(graph, value); }

  Scene& scene;
  Graph& graph;
  Sources& sources;
  MeshStore& meshes;
  /// The graph's own copy of each mesh.
  std::map<const MeshStore::Baked*, const Primitive*> meshPrimitives;
  Heap heap;
  Limit stepLimit = limits::steps;
  std::size_t steps = 0;
  /// How many per-cell functions and loops are running, and the bits of `reads` that are the loops'.
  int cellLevel = 0;
  std::uint32_t loopLevels = 0;
  /// The places in `Graph::foreign` of each file's functions, and the values that `glsl` has made of them.
  std::map<std::filesystem::path, std::vector<int>> foreignFiles;
  std::map<int, std::shared_ptr<const Builtin>> madeBuiltins;
  /// The images that have been read, and the values that `image` and `channel` have made, by their samplers.
  std::map<std::pair<std::filesystem::path, Bitmap::Content>, std::shared_ptr<const Bitmap>> bitmaps;
  std::map<int, std::shared_ptr<const Builtin>> samplerBuiltins;
  /// The shapes of `text`, `path` and `svg`, by what they were made from.
  std::map<std::string, const Primitive*> outlines;
  std::map<std::filesystem::path, ShapeId> drawings;
  /// The data of each filled `path`, and a warning for each that shows nothing unless it is given to
  /// `stroke`.
  std::map<const Primitive*, std::string> pathData;
  std::map<const Primitive*, Problem> unstroked;

private:
  void checkGraphSize(Span span) const;

  /// Gives `result` a spelling, if an operand has one and the whole is short.
  Numbers spelled(Numbers result, Op op, std::span<const Value> operands,
                  std::span<const int> components = {});

  int choiceDepth = 0;
  std::deque<std::string> strings;
  /// Those of the constants that are on their way into a shape.
  std::unordered_map<ExprId, Numbers> pendingSpellings;
};

/// Writes formulas over checked values: `maths(Op::Add, a, 1.0)`.
struct Maths {
  Context& context;
  Span span;

  Value operator()(Op op, const auto&... operands) const {
    const std::array<Value, sizeof...(operands)> values{operands...};
    return context.apply(op, values, span);
  }
};

} // namespace sdfc
