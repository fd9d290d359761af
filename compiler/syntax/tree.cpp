#include "compiler/syntax/tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sdfc {
namespace {

constexpr std::array<std::string_view, 17> symbols{"<=", ">=", "==", "!=", "<", ">",   "+",  "-",  "*",
                                                   "/",  "%",  "^",  "|",  "&", "and", "or", "not"};

std::string_view labelOf(const Node& node) {
  switch (node.kind) {
  case NodeKind::List: return "list";
  case NodeKind::Comprehension: return "collect";
  case NodeKind::Record: return "record";
  case NodeKind::Item: return "item";
  case NodeKind::For: return "for";
  case NodeKind::Filter: return "where";
  case NodeKind::Block: return "block";
  case NodeKind::Call: return "call";
  case NodeKind::Named:
  case NodeKind::Parameter: return "=";
  case NodeKind::Index: return "index";
  case NodeKind::Swizzle: return ".";
  case NodeKind::If: return "if";
  case NodeKind::Lambda: return "=>";
  case NodeKind::Broken: return "broken";
  case NodeKind::Let: return "let";
  case NodeKind::Param: return "param";
  case NodeKind::Function: return "fn";
  case NodeKind::Import: return "import";
  default: return symbolOf(node.op);
  }
}

void print(const Node& node, std::string& out) {
  const auto sink = std::back_inserter(out);
  if (node.kind == NodeKind::Number)
    fmt::format_to(sink, "{}", node.number);
  else if (node.kind == NodeKind::Boolean)
    fmt::format_to(sink, "{}", node.number != 0);
  else if (node.kind == NodeKind::Color)
    fmt::format_to(sink, "#{:06x}", static_cast<int>(node.number));
  else if (node.kind == NodeKind::String)
    fmt::format_to(sink, "{:?}", node.text);
  else if (node.kind == NodeKind::Name)
    out += node.text;
  else if (node.kind == NodeKind::Parameter && node.children.size() == 1)
    out += node[0].text;
  else {
    out += '(';
    out += labelOf(node);
    for (const Node* child : node.children) {
      out += ' ';
      print(*child, out);
    }
    out += ')';
  }
}

} // namespace

std::string_view symbolOf(Punctuator op) { return symbols.at(static_cast<std::size_t>(op)); }

Punctuator operatorAt(std::string_view code) {
  const auto starts = [&](std::string_view symbol) { return code.starts_with(symbol); };
  return static_cast<Punctuator>(std::ranges::find_if(symbols, starts) - symbols.begin());
}

std::string printTree(const SyntaxTree& tree) {
  std::string out;
  for (const Node* statement : tree.root->children) {
    print(*statement, out);
    out += '\n';
  }
  return out;
}

} // namespace sdfc
