#pragma once

#include "compiler/interpret/examine.hpp"
#include "compiler/syntax/lexer.hpp"

namespace sdfc::editor {

using TextProvider = decltype(Sources::provider);

/// A name in the text, and what it means.
struct Mention {
  Span span;
  /// Null for a name that means nothing. For a named argument, the parameter, or the builtin that has it.
  const Binding* binding = nullptr;
  enum class Kind : std::uint8_t { Use, Definition, Argument, Field } kind = Kind::Use;
};

/// All that is known of one version of a document, however broken. Make it and use it `onBigStack`.
class Analysis {
public:
  static constexpr std::uint32_t mainFile = 0;
  /// Enough for a few thousand shapes, and little enough to keep up with typing.
  static constexpr std::size_t mostSteps = 500'000;

  Analysis(const std::filesystem::path& path, std::string text, TextProvider provider);
  Analysis(const Analysis&) = delete;
  Analysis& operator=(const Analysis&) = delete;

  std::string_view text() const { return sources[mainFile].text; }
  /// The one that the cursor is in or just after, in the main file.
  const Mention* mentionAt(std::uint32_t offset) const;
  /// Where the name at the cursor is defined, or the start of the file that an `import` there names.
  std::optional<Span> definitionAt(std::uint32_t offset) const;
  /// The scene's own names and its imports', with the innermost of each name.
  std::vector<const Binding*> visibleAt(std::uint32_t offset) const;
  /// What a call of this name in the main file would reach, or null.
  const Binding* calleeOf(const SourceToken& name, const Binding* import) const;
  /// Null unless the token is the name of an import.
  const Binding* importNamed(const SourceToken& name) const;
  /// Null unless the binding is a `fn`, or a `let` of a lambda.
  static const Node* lambdaOf(const Binding& binding);

  Sources sources;
  FaultList faults;
  /// Unset if the text is past a limit, or is no text.
  std::optional<Program> program;
  Examination examination;
  /// The main file's.
  std::vector<SourceToken> tokens;
  /// Those of every file.
  std::vector<Mention> mentions;

private:
  void gatherMentions(const SceneModule& module, const Node& node);
  void gatherCall(const SceneModule& module, const Node& call);
  void mention(const Node& name, const Binding* binding, Mention::Kind kind);
  const Binding* likelyCallee(const Binding* nearest) const;

  /// A binding for each builtin that `calleeOf` has found.
  mutable std::map<const Builtin*, Binding> builtinBindings;
};

} // namespace sdfc::editor
