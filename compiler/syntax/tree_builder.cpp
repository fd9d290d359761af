#include "compiler/syntax/tree_builder.hpp"

#include "compiler/source/limits.hpp"
#include "compiler/source/wording.hpp"
#include "compiler/syntax/lexer.hpp"
#include "compiler/syntax/recovery.hpp"
#include "compiler/syntax/syntax_error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <numbers>
#include <set>

namespace sdfc {

TreeBuilder::TreeBuilder(std::string_view source, std::uint32_t fileIndex, FaultList& found)
    : text(source), file(fileIndex), faults(found) {
  tree.memory = std::make_unique<std::pmr::monotonic_buffer_resource>();
}

Span TreeBuilder::spanOf(std::string_view code) const {
  const auto begin = static_cast<std::uint32_t>(code.data() - text.data());
  return {file, begin, begin + static_cast<std::uint32_t>(code.size())};
}

std::size_t TreeBuilder::firstInside(std::string_view code) const {
  std::size_t first = stack.size();
  while (first > 0 && stack[first - 1]->span.begin >= spanOf(code).begin) --first;
  return first;
}

Node& TreeBuilder::reduce(NodeKind kind, std::size_t first, Span span) {
  std::pmr::polymorphic_allocator<> allocator(tree.memory.get());
  Node& node = *allocator.new_object<Node>(Node{.kind = kind, .span = span, .id = tree.nodeCount++});
  if (const std::size_t count = stack.size() - first) {
    const Node** children = allocator.allocate_object<const Node*>(count);
    std::copy_n(&stack[first], count, children);
    node.children = {children, count};
  }
  for (const Node* child : node.children) node.depth = std::max(node.depth, child->depth + 1);
  limits::chain.check(node.depth, span);
  stack.resize(first);
  return *stack.emplace_back(&node);
}

void TreeBuilder::leaf(NodeKind kind, std::string_view code) {
  Node& node = reduce(kind, stack.size(), spanOf(code));
  node.text = code;
  node.number = code == "true";
  lastEnd = node.span.end;
}

void TreeBuilder::number(std::string_view code) {
  leaf(NodeKind::Number, code);
  double& value = stack.back()->number;
  if (std::from_chars(code.data(), code.data() + code.size(), value).ec != std::errc())
    refuse({spanOf(code), "this number is too large or too small to hold"});
  if (code.ends_with("deg")) value = value / 180 * std::numbers::pi;
}

void TreeBuilder::color(std::string_view code) {
  leaf(NodeKind::Color, code);
  int rgb = 0;
  std::from_chars(code.data() + 1, code.data() + code.size(), rgb, 16);
  if (code.size() == 4) rgb = ((rgb & 0xf00) << 8 | (rgb & 0xf0) << 4 | (rgb & 0xf)) * 0x11;
  stack.back()->number = rgb;
}

void TreeBuilder::string(std::string_view code) {
  leaf(NodeKind::String, code);
  auto* value = static_cast<char*>(tree.memory->allocate(code.size(), 1));
  std::size_t size = 0;
  for (std::size_t i = 1; i + 1 < code.size(); ++i)
    value[size++] = code[i] != '\\' ? code[i] : code[++i] == 'n' ? '\n' : code[i];
  stack.back()->text = {value, size};
}

void TreeBuilder::whole(NodeKind kind, std::string_view code) {
  Node& node = reduce(kind, firstInside(code), {file, spanOf(code).begin, lastEnd});
  if (kind == NodeKind::Prefix) node.op = operatorAt(code);
}

void TreeBuilder::suffix(NodeKind kind, std::string_view code) {
  const std::size_t first = firstInside(code) - 1;
  Node& node = reduce(kind, first, {file, stack[first]->span.begin, lastEnd});
  if (kind == NodeKind::Infix) node.op = operatorAt(code);
  if (kind == NodeKind::Call) checkArguments(node);
}

void TreeBuilder::dotSuffix(std::string_view code) {
  if (!code.ends_with(')')) return suffix(NodeKind::Swizzle, code);
  const std::size_t first = firstInside(code) - 1;
  const Span span{file, stack[first]->span.begin, lastEnd};
  std::swap(stack[first], stack[first + 1]);
  checkArguments(reduce(NodeKind::Call, first, span));
}

void TreeBuilder::checkArguments(const Node& call) const {
  for (std::size_t i = 2; i < call.children.size(); ++i)
    if (call[i - 1].kind == NodeKind::Named && call[i].kind != NodeKind::Named)
      refuse({call[i].span, "a positional argument follows a named one", "put the named arguments last"});
}

void TreeBuilder::setOperation(std::string_view code) {
  suffix(NodeKind::Infix, code);
  const Node& node = *stack.back();
  const auto refuseMix = [&](Span span, Punctuator other) {
    refuse({span, fmt::format("`{}` and `{}` are mixed without brackets", symbolOf(node.op), symbolOf(other)),
            "put brackets around the part that comes first"});
  };
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    const Node& operand = node[i];
    if (operand.kind == NodeKind::Infix && operand.op == Punctuator::Minus && !operand.bracketed)
      refuseMix(operand.span, Punctuator::Minus);
  }
  for (; !setSymbols.empty() && setSymbols.back().begin >= spanOf(code).begin; setSymbols.pop_back()) {
    const Punctuator op = operatorAt(text.substr(setSymbols.back().begin));
    if (op != node.op) refuseMix(setSymbols.back(), op);
  }
}

void TreeBuilder::group(std::string_view code) {
  stack.back()->bracketed = true;
  stack.back()->span = spanOf(code);
}

void TreeBuilder::list(std::string_view code) {
  const std::size_t first = firstInside(code);
  const bool hasClauses = stack.size() > first + 1 && stack[first + 1]->kind == NodeKind::For;
  // Each clause is inside the one before.
  (hasClauses ? limits::nesting : limits::listLength)
      .check(static_cast<double>(stack.size() - first), spanOf(code));
  reduce(hasClauses ? NodeKind::Comprehension : NodeKind::List, first, spanOf(code));
}

void TreeBuilder::record(std::string_view code) {
  const Node& node = reduce(NodeKind::Record, firstInside(code), spanOf(code));
  std::set<std::string_view> names;
  for (const Node* field : node.children)
    if (!names.insert((*field)[0].text).second)
      refuse({(*field)[0].span, fmt::format("the field {} is given twice", ticked((*field)[0].text))});
}

void TreeBuilder::pattern(std::string_view code) {
  Node& names = reduce(NodeKind::List, firstInside(code), spanOf(code));
  std::string spelling(1, code.front());
  for (const Node* name : names.children) spelling.append(spelling.size() > 1 ? ", " : "").append(name->text);
  spelling += code.back();
  auto* kept = static_cast<char*>(tree.memory->allocate(spelling.size(), 1));
  names.text = {kept, spelling.copy(kept, spelling.size())};
}

void TreeBuilder::pushName(Span span, std::string_view name) {
  reduce(NodeKind::Name, stack.size(), span).text = name;
}

void TreeBuilder::unpack(std::string_view code) {
  const std::size_t first = firstInside(code);
  const Span span{file, spanOf(code).begin, lastEnd};
  const Node& names = *stack[first];
  Node* value = stack[first + 1];
  const auto push = [&](const Node& name) { pushName(name.span, name.text); };
  stack.resize(first);
  push(names);
  stack.push_back(value);
  reduce(NodeKind::Let, first, span);
  for (std::size_t i = 0; i < names.children.size(); ++i) {
    push(names[i]);
    push(names);
    push(names[i]);
    if (names.text[0] == '{') {
      reduce(NodeKind::Swizzle, stack.size() - 2, names[i].span);
    } else {
      stack.back()->number = static_cast<double>(i);
      reduce(NodeKind::Item, stack.size() - 2, names.span).number =
          static_cast<double>(names.children.size());
    }
    reduce(NodeKind::Let, stack.size() - 2, span);
  }
}

void TreeBuilder::function(std::string_view code) {
  const std::size_t first = firstInside(code);
  const Node& name = *stack[first];
  reduce(NodeKind::Lambda, first + 1, {file, name.span.begin, lastEnd}).text = name.text;
  whole(NodeKind::Function, code);
}

void TreeBuilder::close(std::string_view bracket) {
  brackets.pop_back();
  lastEnd = spanOf(bracket).end;
}

void TreeBuilder::enter(const char* at) {
  // A statement's own expression is not nested in anything.
  limits::nesting.check(nesting++, spanOf({at, at < text.data() + text.size() ? 1U : 0U}));
}

void TreeBuilder::fail(const char* at, std::string_view expected) const {
  const auto offset = static_cast<std::uint32_t>(at - text.data());
  throw SyntaxFault(explainSyntaxError(text, Span{file, offset, offset}, expected,
                                       brackets.empty() ? Span{} : brackets.back()),
                    offset);
}

TreeBuilder::Mark TreeBuilder::mark(const char* at) const {
  return {static_cast<std::uint32_t>(at - text.data()),
          stack.size(),
          brackets.size(),
          setSymbols.size(),
          faults.found.size(),
          nesting};
}

const char* TreeBuilder::recover(const Mark& start, const SyntaxFault& fault) {
  SourceToken token = tokenFrom(text, start.offset);
  while (token.kind == TokenKind::Comment || token.is(";")) token = tokenFrom(text, token.end());
  const auto textEnd = static_cast<std::uint32_t>(text.size());
  const bool isInBlock = start.brackets > 0;
  // A fault in one of its blocks may have put the braces out of step.
  if (faults.found.size() == start.faults) faults.add(fault.problem);
  const Span span{file, token.begin,
                  faults.isFull() || fault.readTo == textEnd
                      ? textEnd
                      : endOfBrokenStatement(text, token.begin, fault.readTo, isInBlock)};
  if (isInBlock && span.end == textEnd) throw SyntaxFault(fault.problem, textEnd);

  for (; token.begin < span.end; token = tokenFrom(text, token.end()))
    if (token.kind == TokenKind::Name) tree.unreadNames.insert(token.text);
  brackets.resize(start.brackets);
  setSymbols.resize(start.setSymbols);
  nesting = start.nesting;
  lastEnd = span.end;
  reduceBroken(start.nodes, span);
  return text.data() + span.end;
}

void TreeBuilder::reduceBroken(std::size_t first, Span span) {
  const SourceToken keyword = tokenFrom(text, span.begin);
  SourceToken name = tokenFrom(text, keyword.end());
  const Node* head = first < stack.size() ? stack[first] : nullptr;
  if (keyword.is("import")) {
    stack.resize(first);
    reduce(NodeKind::Broken, first, span);
    reduce(NodeKind::Import, first, span);
  } else if (keyword.is("let") && name.kind == TokenKind::Open) {
    reduce(NodeKind::Broken, first, span);
    for (name = tokenFrom(text, name.end()); name.begin < span.end; name = tokenFrom(text, name.end())) {
      if (name.is(",")) continue;
      if (name.kind != TokenKind::Name) break;
      pushName(spanOf(name.text), name.text);
      reduce(NodeKind::Broken, stack.size(), spanOf(name.text));
      reduce(NodeKind::Let, stack.size() - 2, spanOf(name.text));
    }
  } else if (keyword.startsDefinition() && head && head->kind == NodeKind::Name) {
    const Span rest{file, head->span.end, span.end};
    reduce(NodeKind::Broken, first + 1, rest);
    if (keyword.is("fn")) reduce(NodeKind::Lambda, first + 1, rest).text = head->text;
    reduce(keyword.is("fn")    ? NodeKind::Function
           : keyword.is("let") ? NodeKind::Let
                               : NodeKind::Param,
           first, span);
  } else if (head && head->kind >= NodeKind::Let && keyword.startsDefinition()) {
    // The definition was whole, but something follows it.
    stack.resize(first);
    pushName((*head)[0].span, (*head)[0].text);
    for (const Node* piece : head->children.subspan(1)) stack.push_back(const_cast<Node*>(piece));
    reduceBroken(first, span);
  } else {
    reduce(NodeKind::Broken, first, span);
  }
}

SyntaxTree TreeBuilder::finish() {
  tree.root = &reduce(NodeKind::File, 0, spanOf(text));
  return std::move(tree);
}

} // namespace sdfc
