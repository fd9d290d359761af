#include "compiler/editor/call_site.hpp"

#include <algorithm>

namespace sdfc::editor {
namespace {

Signature builtinSignature(const Builtin& builtin) {
  Signature signature{builtin.signature};
  const std::string& label = signature.label;
  std::size_t at = builtin.name.size();
  for (const BuiltinParameter& parameter : builtin.parameters) {
    const std::size_t begin = at = label.find(parameter.name, at);
    for (; label[at] != ',' && label[at] != ';' && label[at] != ')'; ++at)
      if (label[at] == '[') at = label.find(']', at);
    signature.parameters.push_back(
        {parameter.name, begin, at, parameter.byName, parameter.rest, parameter.spreads});
  }
  return signature;
}

/// The start of the top-level statement at the cursor. Those before it may have left brackets open.
std::uint32_t statementStart(const Analysis& analysis, std::uint32_t offset) {
  if (!analysis.program) return 0;
  for (const Node* statement : analysis.program->moduleOf(Analysis::mainFile).tree.root->children)
    if (offset <= statement->span.end) return statement->span.begin;
  return offset;
}

/// The index of each bracket that is open at the cursor.
std::vector<std::size_t> openBrackets(const Analysis& analysis, std::uint32_t offset) {
  const std::uint32_t start = statementStart(analysis, offset);
  const std::vector<SourceToken>& tokens = analysis.tokens;
  std::vector<std::size_t> open;
  for (auto token = std::ranges::lower_bound(tokens, start, {}, &SourceToken::begin);
       token != tokens.end() && token->begin < offset; ++token) {
    if (token->startsDefinition() || token->is("}"))
      while (!open.empty() && !tokens[open.back()].is("{")) open.pop_back();
    if (token->kind == TokenKind::Open) open.push_back(static_cast<std::size_t>(token - tokens.begin()));
    if (token->kind == TokenKind::Close && !open.empty()) open.pop_back();
  }
  return open;
}

void readArguments(CallSite& site, std::span<const SourceToken> tokens, std::uint32_t offset) {
  std::string_view name;
  bool isCursorPassed = false;
  const auto endArgument = [&](std::uint32_t end) {
    if (!isCursorPassed && offset <= end) {
      site.currentName = name;
      isCursorPassed = true;
    } else if (!name.empty()) {
      site.names.push_back(name);
      site.followsNamed |= !isCursorPassed;
    } else if (!isCursorPassed) {
      ++site.positionals;
    }
    name = {};
  };
  int depth = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const SourceToken& token = tokens[i];
    if (depth == 0 && (token.kind == TokenKind::Close || token.startsDefinition())) break;
    depth +=
        static_cast<int>(token.kind == TokenKind::Open) - static_cast<int>(token.kind == TokenKind::Close);
    if (depth == 0 && token.is("=") && i > 0) name = tokens[i - 1].text;
    if (depth == 0 && token.is(",")) endArgument(token.begin);
  }
  endArgument(UINT32_MAX);
}

} // namespace

std::optional<Signature> signatureOf(const Analysis& analysis, const Binding& binding) {
  if (binding.builtin && !binding.builtin->isConstant) return builtinSignature(*binding.builtin);
  const Node* lambda = Analysis::lambdaOf(binding);
  if (!lambda || lambda->children.back()->kind == NodeKind::Broken) return std::nullopt;
  Signature signature{std::string(binding.name) + "("};
  for (const Node* parameter : lambda->children.first(lambda->children.size() - 1)) {
    if (!signature.parameters.empty()) signature.label += ", ";
    const std::size_t begin = signature.label.size();
    signature.label += (*parameter)[0].text;
    if (parameter->children.size() > 1)
      signature.label.append("=").append(analysis.sources.textOf((*parameter)[1].span));
    signature.parameters.push_back({(*parameter)[0].text, begin, signature.label.size()});
  }
  signature.label += ')';
  return signature;
}

std::size_t CallSite::activeParameter() const {
  const std::vector<Signature::Part>& parameters = signature.parameters;
  const auto indexOf = [&](const auto& wanted) {
    return static_cast<std::size_t>(std::ranges::find_if(parameters, wanted) - parameters.begin());
  };
  if (!currentName.empty())
    return indexOf([&](const Signature::Part& part) { return part.name == currentName; });
  if (followsNamed) return parameters.size();
  const std::size_t places = indexOf([](const Signature::Part& part) { return part.byName; });
  if (positionals < places) return positionals;
  const Signature::Part* last = places > 0 ? &parameters[places - 1] : nullptr;
  // A vector may be given as up to three numbers.
  return last && (last->isRest || (last->spreads && positionals < places + 2)) ? places - 1
                                                                               : parameters.size();
}

std::optional<CallSite> callSiteAt(const Analysis& analysis, std::uint32_t offset) {
  const std::vector<SourceToken>& tokens = analysis.tokens;
  const std::vector<std::size_t> open = openBrackets(analysis, offset);
  for (std::size_t i = open.size(); i-- > 0 && !tokens[open[i]].is("{");) {
    const std::size_t bracket = open[i];
    if (!tokens[bracket].is("(") || bracket == 0 || tokens[bracket - 1].kind != TokenKind::Name) continue;
    if (bracket > 1 && tokens[bracket - 2].is("fn")) break;
    const bool followsDot = bracket > 2 && tokens[bracket - 2].is(".");
    const Binding* import = followsDot ? analysis.importNamed(tokens[bracket - 3]) : nullptr;
    const Binding* callee = analysis.calleeOf(tokens[bracket - 1], import);
    std::optional<Signature> signature = callee ? signatureOf(analysis, *callee) : std::nullopt;
    if (!signature) break;
    CallSite site{callee, std::move(*signature), followsDot && !import ? 1U : 0U};
    site.isInnermost = i + 1 == open.size();
    readArguments(site, std::span(tokens).subspan(bracket + 1), offset);
    return site;
  }
  return std::nullopt;
}

} // namespace sdfc::editor
