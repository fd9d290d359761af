// The editors' grammar, run by their own regular expression library, against what the parser finds.
#include "compiler/library/builtin.hpp"
#include "compiler/syntax/parser.hpp"
#include "tests/language/helpers.hpp"
#include "tests/support/shell.hpp"

#include <nlohmann/json.hpp>
#include <oniguruma.h>

namespace sdfc {
namespace {

class Pattern {
public:
  explicit Pattern(const std::string& text) {
    OnigErrorInfo error;
    REQUIRE(onig_new(&regex, bytes(text), bytes(text) + text.size(), ONIG_OPTION_NONE, ONIG_ENCODING_UTF8,
                     ONIG_SYNTAX_ONIGURUMA, &error) == ONIG_NORMAL);
  }
  Pattern(const Pattern&) = delete;
  ~Pattern() { onig_free(regex); }

  /// The length of a match that starts at `at`, or 0.
  std::size_t match(std::string_view line, std::size_t at) const {
    return std::max(onig_match(regex, bytes(line), bytes(line) + line.size(), bytes(line) + at, nullptr,
                               ONIG_OPTION_NONE),
                    0);
  }

private:
  static const OnigUChar* bytes(std::string_view text) {
    return reinterpret_cast<const OnigUChar*>(text.data());
  }

  OnigRegex regex = nullptr;
};

/// As in TextMate, patterns see one line at a time, and the first that matches wins.
class Highlighter {
public:
  Highlighter() {
    OnigEncoding encoding = ONIG_ENCODING_UTF8;
    onig_initialize(&encoding, 1);
    const auto grammar = nlohmann::json::parse(contentsOf(SDFC_SOURCE_DIR "/grammar/sdf.tmLanguage.json"));
    for (const auto& rule : grammar["patterns"])
      rules.push_back({rule["name"],
                       std::make_unique<Pattern>(rule[rule.contains("end") ? "begin" : "match"]),
                       rule.contains("end") ? std::make_unique<Pattern>(rule["end"]) : nullptr});
  }

  /// The scope of each byte.
  std::vector<std::string_view> scopesOf(std::string_view text) const {
    std::vector<std::string_view> scopes;
    const Rule* open = nullptr;
    while (scopes.size() < text.size()) {
      const std::string_view rest = text.substr(scopes.size()),
                             line = rest.substr(0, std::min(rest.find('\n'), rest.size()) + 1);
      for (std::size_t at = 0, length = 0; at < line.size(); at += length) {
        const Rule* rule = open;
        length = open ? open->end->match(line, at) : 0;
        if (length > 0) open = nullptr;
        for (auto next = rules.begin(); !rule && next != rules.end(); ++next) {
          length = next->start->match(line, at);
          if (length > 0) rule = &*next;
          if (length > 0 && next->end) open = rule;
        }
        length = std::max<std::size_t>(length, 1);
        scopes.insert(scopes.end(), length, rule ? std::string_view(rule->scope) : "");
      }
    }
    return scopes;
  }

private:
  struct Rule {
    std::string scope;
    std::unique_ptr<Pattern> start, end;
  };
  std::vector<Rule> rules;
};

bool isNameScope(std::string_view scope) {
  return scope.starts_with("variable") || scope.starts_with("entity") || scope.starts_with("support");
}

/// Checks each leaf's scope, and blanks it.
void checkLeaves(const Node& node, std::string_view text, std::vector<std::string_view>& scopes) {
  // The tree spells a pattern as one name, and takes each part from it.
  const auto isPattern = [](const Node& name) {
    return name.kind == NodeKind::Name && (name.text[0] == '[' || name.text[0] == '{');
  };
  if (isPattern(node) || (node.kind != NodeKind::Let && !node.children.empty() && isPattern(node[0]))) return;
  for (const Node* child : node.children) checkLeaves(*child, text, scopes);
  if (node.kind > NodeKind::Name) return;
  constexpr std::array starts{"constant.numeric", "constant.language", "constant.other.color", "string"};
  const std::size_t begin =
      node.kind == NodeKind::String ? text.find('"', node.span.begin) : node.text.data() - text.data();
  const std::size_t end =
      node.kind == NodeKind::String ? text.rfind('"', node.span.end - 1) + 1 : begin + node.text.size();
  for (std::size_t i = begin; i < end; ++i) {
    const bool fits = node.kind == NodeKind::Name
                          ? isNameScope(scopes[i])
                          : scopes[i].starts_with(starts.at(static_cast<int>(node.kind)));
    if (!fits) FAIL_CHECK(node.text << " is highlighted as " << scopes[i]);
    scopes[i] = "";
  }
}

} // namespace

TEST_CASE("the editors' grammar agrees with the parser on every example") {
  std::vector<std::string> texts{R"(1.; .5e-3; 2.abs(); 3.deg; a1.x; iffy; "a\"//b" /* "x)"
                                 "\n"
                                 R"(y */ #fff // 색 #1)"};
  for (const char* folder : {SDFC_SOURCE_DIR "/examples", SDFC_SOURCE_DIR "/tests/fuzz/cases"})
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
      if (entry.path().extension() == ".sdf" && dumped({entry.path()}, Dump::Ast).ok)
        texts.push_back(contentsOf(entry.path()));
  REQUIRE(texts.size() > 12);
  for (const Builtin& builtin : builtins()) texts.push_back(builtin.example);

  const Highlighter highlighter;
  for (const std::string& text : texts) {
    INFO(text);
    Sources sources;
    const SyntaxTree tree = parse(sources, sources.add("test.sdf", text));
    std::vector<std::string_view> scopes = highlighter.scopesOf(text);
    checkLeaves(*tree.root, sources[0].text, scopes);
    CHECK(std::ranges::all_of(scopes, [](std::string_view scope) {
      return scope.empty() || scope.starts_with("comment") || scope.starts_with("keyword") ||
             scope.starts_with("storage") || scope.starts_with("punctuation");
    }));
  }
  for (const Builtin& builtin : builtins())
    CHECK((highlighter.scopesOf(builtin.name)[0] == "support.constant.sdf") == builtin.isConstant);
  CHECK(highlighter.scopesOf("a\u00a0b")[1] == "invalid.illegal.sdf");
}

} // namespace sdfc
