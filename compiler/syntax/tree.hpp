#pragma once

#include "compiler/source/span.hpp"

#include <memory>
#include <memory_resource>
#include <set>
#include <span>
#include <string>
#include <string_view>

namespace sdfc {

/// Each kind's children are in brackets.
enum class NodeKind : std::uint8_t {
  Number,
  Boolean,
  Color, ///< `number` is 0xrrggbb.
  String,
  Name,
  List,          ///< (items...)
  Record,        ///< (named...)
  Item,          ///< (list, name): the item at the name's `number`, of a list that must be `number` long
  Comprehension, ///< (item, clauses...)
  For,           ///< (name, list)
  Filter,        ///< (condition)
  Block,         ///< (statements...)
  Call,          ///< (function, arguments...). `x.f(a)` is stored as `f(x, a)`.
  Named,         ///< (name, value)
  Index,         ///< (list, index)
  Swizzle,       ///< (vector or record, name)
  Prefix,        ///< (operand)
  Infix,         ///< (left, right), or any number of operands for `|` and `&`
  If,            ///< (condition, then, else)
  Lambda,        ///< (parameters..., body)
  Parameter,     ///< (name[, default])
  /// (pieces...): what was read of a statement before its fault. In a definition whose name was read, it is
  /// the value or the lambda's body.
  Broken,
  Let,      ///< (name, value)
  Param,    ///< (name, value[, range[, step]])
  Function, ///< (name, lambda)
  Import,   ///< (string[, name])
  File,     ///< (statements...)
};

// clang-format off
enum class Punctuator : std::uint8_t {
  LessEqual, GreaterEqual, Equal, NotEqual, Less, Greater,
  Plus, Minus, Times, Divide, Mod, Power, Union, Intersect, And, Or, Not,
};
// clang-format on

std::string_view symbolOf(Punctuator op);
/// The operator that `code` starts with.
Punctuator operatorAt(std::string_view code);

struct Node {
  NodeKind kind = NodeKind::Number;
  Punctuator op = Punctuator::Plus;
  bool bracketed = false;
  Span span;
  /// Its number within its file, for side tables, and the longest chain down to a leaf.
  std::uint32_t id = 0, depth = 0;
  double number = 0;
  /// A name, a string's value, or a function's name.
  std::string_view text;
  std::span<const Node* const> children;

  const Node& operator[](std::size_t index) const { return *children[index]; }
  /// Whether it is a call that is written `x.f()`.
  bool isDotCall() const {
    return kind == NodeKind::Call && children.size() > 1 && children[1]->span.begin < children[0]->span.begin;
  }
  /// Whether it is the name that is made up for the whole value in `let [a, b] = x`.
  bool isPattern() const { return kind == NodeKind::Name && (text[0] == '[' || text[0] == '{'); }
};

/// One parsed file. Its names point into the source's text.
struct SyntaxTree {
  std::unique_ptr<std::pmr::monotonic_buffer_resource> memory;
  const Node* root = nullptr;
  std::uint32_t nodeCount = 0;
  /// The names in broken statements, any of which may have been meant as a definition.
  std::set<std::string_view> unreadNames;
};

/// One S-expression a statement.
std::string printTree(const SyntaxTree& tree);

} // namespace sdfc
