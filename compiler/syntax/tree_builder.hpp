#pragma once

#include "compiler/source/faults.hpp"
#include "compiler/syntax/tree.hpp"

#include <vector>

namespace sdfc {

/// Leaves the statement that is being parsed.
struct SyntaxFault : CompileError {
  SyntaxFault(Problem what, std::uint32_t offset) : CompileError(std::move(what)), readTo(offset) {}

  std::uint32_t readTo;
};

/// Builds a tree from the text of each rule as it matches. Finished nodes wait on a stack, and a rule's
/// children are those that start inside its text.
class TreeBuilder {
public:
  TreeBuilder(std::string_view source, std::uint32_t fileIndex, FaultList& found);

  void number(std::string_view code);
  void color(std::string_view code);
  void string(std::string_view code);
  void leaf(NodeKind kind, std::string_view code);
  /// A node whose children are all inside `code`.
  void whole(NodeKind kind, std::string_view code);
  /// A node whose first child came before `code`.
  void suffix(NodeKind kind, std::string_view code);
  void dotSuffix(std::string_view code);
  void setSymbol(std::string_view code) { setSymbols.push_back(spanOf(code)); }
  void setOperation(std::string_view code);
  void group(std::string_view code);
  void list(std::string_view code);
  void record(std::string_view code);
  void pattern(std::string_view code);
  /// `let [a, b] = x` becomes one `let` of the whole, named after the pattern, and one for each part.
  void unpack(std::string_view code);
  void function(std::string_view code);

  void open(std::string_view bracket) { brackets.push_back(spanOf(bracket)); }
  void close(std::string_view bracket);
  void enter(const char* at);
  void leave() { --nesting; }
  [[noreturn]] void fail(const char* at, std::string_view expected) const;
  SyntaxTree finish();

  /// How things stood before a statement.
  struct Mark {
    std::uint32_t offset;
    std::size_t nodes, brackets, setSymbols, faults;
    int nesting;
  };
  Mark mark(const char* at) const;
  /// Notes the fault, makes a `Broken` node of the statement, and gives the place to go on from. If a
  /// statement in a block takes the rest of the file with it, this throws, so that the outermost is broken.
  const char* recover(const Mark& start, const SyntaxFault& fault);

private:
  Span spanOf(std::string_view code) const;
  std::size_t firstInside(std::string_view code) const;
  /// Replaces the stack from `first` on with one node.
  Node& reduce(NodeKind kind, std::size_t first, Span span);
  void checkArguments(const Node& call) const;
  [[noreturn]] void refuse(Problem problem) const { throw SyntaxFault(std::move(problem), lastEnd); }
  void pushName(Span span, std::string_view name);
  /// Replaces the stack from `first` on with a broken statement that still defines its names.
  void reduceBroken(std::size_t first, Span span);

  std::string_view text;
  std::uint32_t file;
  FaultList& faults;
  SyntaxTree tree;
  std::vector<Node*> stack;
  std::vector<Span> brackets, setSymbols;
  /// Where the latest operand or closing bracket ended, since a rule's text runs on over the space after it.
  std::uint32_t lastEnd = 0;
  int nesting = 0;
};

} // namespace sdfc
