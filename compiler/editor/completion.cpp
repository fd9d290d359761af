#include "compiler/editor/completion.hpp"

#include "compiler/editor/call_site.hpp"

#include <algorithm>

namespace sdfc::editor {
namespace {

using Kind = Suggestion::Kind;

/// Whether a token that starts before the cursor leaves no room for a name there.
bool surrounds(const SourceToken& token, std::uint32_t offset) {
  if (offset > token.end()) return false;
  if (token.kind == TokenKind::Comment)
    return offset < token.end() || !token.text.starts_with("/*") || !token.text.ends_with("*/");
  return token.kind == TokenKind::Number || token.kind == TokenKind::Color || token.kind == TokenKind::String;
}

class Suggester {
public:
  explicit Suggester(const Analysis& analysed) : analysis(analysed) {}

  void addArguments(const CallSite& site) {
    const std::vector<Signature::Part>& parameters = site.signature.parameters;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      const Signature::Part& parameter = parameters[i];
      if (parameter.isRest || (i < site.positionals && !parameter.byName) ||
          std::ranges::count(site.names, parameter.name) > 0)
        continue;
      add({std::string(parameter.name) + (site.currentName.empty() ? "=" : ""), Kind::Argument,
           site.signature.label});
    }
  }

  /// After a dot, only a function with a first parameter will do.
  void addNames(std::vector<const Binding*> own, bool followsDot) {
    std::ranges::sort(own, {},
                      [](const Binding* binding) { return std::pair(-binding->depth, binding->name); });
    for (const Binding* binding : own) {
      if ((*binding->definition)[0].isPattern()) continue;
      const std::optional<Signature> signature = signatureOf(analysis, *binding);
      const auto found = analysis.examination.values.find(binding->definition);
      const ValueSummary value = found != analysis.examination.values.end() ? found->second : ValueSummary();
      const bool isFunction = signature || binding->function || value.isFunction;
      if (followsDot && (!isFunction || (signature && signature->parameters.empty()))) continue;
      add({std::string(binding->name), isFunction ? Kind::Function : Kind::Variable,
           signature                ? signature->label
           : value.spelling.empty() ? value.kind
                                    : value.spelling,
           docOf(analysis, *binding)});
    }
  }

  void addBuiltins(bool followsDot) {
    const auto takesShape = [](const Builtin& builtin) {
      return !builtin.parameters.empty() && builtin.parameters[0].name == "shape";
    };
    for (const bool isFirst : {true, false})
      for (const Builtin& builtin : builtins())
        if (!followsDot ||
            (isFirst ? takesShape(builtin) : !builtin.parameters.empty() && !builtin.parameters[0].byName))
          add({builtin.name,
               builtin.isConstant ? Kind::Constant : Kind::Function,
               builtin.signature,
               {"", builtin.doc}});
  }

  void addFields() {
    for (const Mention& mention : analysis.mentions) {
      const std::string_view text = analysis.sources[mention.span.file].text;
      if (mention.kind == Mention::Kind::Field && tokenFrom(text, mention.span.end).is(":"))
        add({std::string(analysis.sources.textOf(mention.span)), Kind::Field, "a record's field"});
    }
    for (const char* swizzle : {"x", "y", "z", "xy", "xz", "yz"}) add({swizzle, Kind::Field, "of a vector"});
  }

  void addKeywords() {
    for (const char* keyword : {"let", "param", "fn", "import", "if", "then", "else", "for", "in", "and",
                                "or", "not", "true", "false"})
      add({keyword, Kind::Keyword});
  }

  std::vector<Suggestion> suggestions;

private:
  void add(Suggestion suggestion) {
    if (taken.insert(suggestion.text).second) suggestions.push_back(std::move(suggestion));
  }

  const Analysis& analysis;
  std::set<std::string> taken;
};

} // namespace

std::vector<Suggestion> suggestionsAt(const Analysis& analysis, std::uint32_t offset) {
  std::span<const SourceToken> before(
      analysis.tokens.begin(), std::ranges::lower_bound(analysis.tokens, offset, {}, &SourceToken::begin));
  const auto dropLast = [&] { before = before.first(before.size() - 1); };
  if (!before.empty() && offset <= before.back().end()) {
    const TokenKind kind = before.back().kind;
    if (surrounds(before.back(), offset)) return {};
    if (kind == TokenKind::Name || kind == TokenKind::Keyword || kind == TokenKind::Boolean) dropLast();
  }
  while (!before.empty() && before.back().kind == TokenKind::Comment) dropLast();
  const SourceToken previous = before.empty() ? SourceToken() : before.back();
  if (previous.startsDefinition() || previous.is("for")) return {};

  Suggester suggester(analysis);
  if (previous.isAmong({"(", ","}))
    if (const std::optional<CallSite> site = callSiteAt(analysis, offset); site && site->isInnermost) {
      suggester.addArguments(*site);
      if (site->followsNamed) return std::move(suggester.suggestions);
    }
  if (const Binding* import =
          previous.is(".") && before.size() > 1 ? analysis.importNamed(before[before.size() - 2]) : nullptr) {
    suggester.addNames(import->module->exports, false);
    return std::move(suggester.suggestions);
  }
  suggester.addNames(analysis.visibleAt(offset), previous.is("."));
  suggester.addBuiltins(previous.is("."));
  if (previous.is("."))
    suggester.addFields();
  else
    suggester.addKeywords();
  return std::move(suggester.suggestions);
}

} // namespace sdfc::editor
