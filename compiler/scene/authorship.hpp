#pragma once
// How the user wrote what is in the graph, so that the shader can read like the scene. None of it changes a
// value.

#include "compiler/scene/shape.hpp"
#include "compiler/source/span.hpp"

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>

namespace sdfc {

/// The lines above a definition, without their slashes. It may be null.
using DocComment = std::shared_ptr<const std::string>;

/// Constants among a node's arguments, each as it was written.
using Spellings = std::vector<std::pair<ExprId, Numbers>>;

/// Where the user wrote a shape or an expression, and what they called it.
struct Origin {
  /// A function's result has the function's name, until a `let` gives it another.
  enum class Naming : std::uint8_t { Result, Local, Global };

  Span span;
  std::string name;
  Naming naming = Naming::Result;
  DocComment comment;
  Spellings spellings;

  bool isLet() const { return naming != Naming::Result; }
};

/// A constant that has a name, or that is arithmetic on such.
struct Spelling {
  /// With a name, `parts` holds what that was set to.
  std::string name;
  DocComment comment;
  Op op = Op::Constant;
  /// For a swizzle.
  std::vector<int> components;
  std::vector<Numbers> parts;
  /// Its value, and what a shader's floats make of it.
  Vec4 value{0}, single{0};
  int width = 1, operations = 0;
};

/// A `fn`, with an `Op::Argument` for each parameter that does not decide its structure.
struct UserFunction {
  std::string name;
  DocComment comment;
  std::vector<ExprId> parameters;
  /// It gives one of the two.
  ExprId value{};
  std::optional<ShapeId> shape;
  int calls = 0;
  /// Whether it does little work on its arguments alone, so that they need not be known while compiling.
  bool isLight = false;
};

struct UserCall {
  /// A place in `Authorship::functions`.
  std::size_t function;
  std::vector<ExprId> args;
  Spellings spellings;
};

struct Authorship {
  /// Null unless it has one, and has not been changed since.
  const Spelling* spellingOf(const Numbers& numbers) const {
    const Spelling* own = numbers.spelling > 0 ? &spellings[numbers.spelling - 1] : nullptr;
    return own && own->value == numbers.value && own->width == numbers.width ? own : nullptr;
  }
  /// A call that is proved to give this node, or null.
  const UserCall* callOf(ExprId id) const { return valueCalls.contains(id) ? &valueCalls.at(id) : nullptr; }
  const UserCall* callOf(ShapeId id) const { return shapeCalls.contains(id) ? &shapeCalls.at(id) : nullptr; }
  /// For a pass that has rewritten a shape, and left its field and its paint as they were.
  void keepCall(ShapeId before, ShapeId after) {
    if (const UserCall* call = callOf(before)) shapeCalls.emplace(after, *call);
  }

  std::deque<Spelling> spellings;
  std::deque<UserFunction> functions;
  std::unordered_map<ExprId, UserCall> valueCalls;
  std::unordered_map<ShapeId, UserCall> shapeCalls;
  /// The materials that have names, by their channels.
  std::map<std::vector<ExprId>, Origin> materials;
};

} // namespace sdfc
